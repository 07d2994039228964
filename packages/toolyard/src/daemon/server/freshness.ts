import { isDeepStrictEqual } from 'node:util';
import {
  type Attachment,
  type Caller,
  type ExtensionConfig,
  extensionKey,
  messageOf,
} from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import { readingConfig } from '../../cli/usage-error.js';
import type { ConfiguredManager } from '../../configured-manager.js';
import { signatureWithLocks } from '../../sections/lock-inputs.js';
import { signatureOf } from '../../wiring/watch-files.js';

/** How long clients are held back while running extensions are replaced. */
const SWITCH_MS = 30_000;

/** Keeps a manager up to date with its files and saved state, so that no command sees an earlier one. */
export class Freshness {
  /** Why the config, as it is now, cannot be applied. */
  error: unknown;
  #warnings = new Map<string, string>();
  #applied: string;
  #lastSeen: string;
  #turn: Promise<void> = Promise.resolve();
  #attachment: Attachment | undefined;
  #onCommit = (): void => undefined;

  /** `asRead` is `signatureWithLocks(configs)` from before the manager read them. */
  constructor(
    private readonly manager: ConfiguredManager,
    private readonly configs: readonly string[],
    asRead: string,
    private readonly onReload: () => void,
  ) {
    this.#applied = asRead + signatureOf(manager.config.includes ?? []);
    this.#lastSeen = this.#applied;
    const attach = (attachment: Attachment) => {
      this.#attachment = attachment;
    };
    manager.use({ guards: [{ attach }] });
    manager.follow(async (_, running) => running && (() => this.#onCommit()));
  }

  /** What the last reload has not replaced. */
  get warnings(): string[] {
    return [...this.#warnings.values()];
  }

  /** Resolves when all changes so far have been applied, or `error` says why not. */
  catchUp(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.error || this.#signature() !== this.#applied) await this.#reload();
    });
  }

  /** Applies a change once the files have rested since the last look, so that a save is read whole. */
  look(): void {
    const now = this.#signature();
    if (now === this.#lastSeen && now !== this.#applied)
      void this.#inTurn(async () => {
        if (this.#signature() !== this.#applied) await this.#reload();
      });
    this.#lastSeen = now;
  }

  /** Takes up new secrets and approvals, tries what has failed again, and restarts what has another login. */
  renew({
    login,
    caller,
  }: {
    login?: string | undefined;
    caller?: Caller | undefined;
  } = {}): Promise<void> {
    const { manager } = this;
    return this.#inTurn(async () => {
      this.#attachment?.rulesChanged();
      const loggedIn = manager
        .status()
        .find(({ name }) => login !== undefined && extensionKey(name) === extensionKey(login));
      // A failure shows in the extension's status.
      if (loggedIn?.state === 'ready' || (loggedIn?.per && loggedIn.state === 'idle'))
        void Promise.allSettled([manager.restartExtension(loggedIn.name, caller && { caller })]);
      await this.#reload();
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#turn = this.#turn.then(work);
    return this.#turn;
  }

  async #reload(): Promise<void> {
    const { manager } = this;
    const before = { statuses: manager.status(), entries: manager.config.extensions };
    const asRead = signatureWithLocks(this.configs);
    const committed = new Promise<void>((resolve) => (this.#onCommit = resolve));
    try {
      // The reload itself also waits for new extensions to start, which calls and lists do anyway.
      await Promise.race([readingConfig(manager.reload()), committed]);
      this.error = undefined;
    } catch (error) {
      if (messageOf(error) !== messageOf(this.error))
        this.#attachment?.warn(
          `The config was not applied, and what is running stays: ${messageOf(error)}`,
        );
      this.error = error;
    }
    this.#applied = asRead + signatureOf(manager.config.includes ?? []);
    if (this.error) return;
    this.onReload();
    // A slow start holds nobody up, unless it is that of an entry which has changed since.
    const mayServeOld = (entry: ExtensionConfig): boolean => {
      const state = before.statuses.find(({ name }) => name === entry.name)?.state;
      if (state === 'ready' || state === 'idle') return true;
      const isStarting = state === 'starting' || state === 'restarting';
      return isStarting && !before.entries.some((old) => isDeepStrictEqual(old, entry));
    };
    await this.#untilSwitched(manager.config.extensions.filter(mayServeOld));
  }

  /** An extension whose entry or secret has changed serves as before until its successor is ready. */
  async #untilSwitched(entries: readonly ExtensionConfig[]): Promise<void> {
    const { manager } = this;
    const warnings = new Map<string, string>();
    const switches = entries.map(async (entry) => {
      const { name } = entry;
      const kept = `Extension "${name}" keeps its previous config and secrets`;
      warnings.set(name, `${kept} until it has started with the new ones.`);
      const [outcome] = await Promise.allSettled([manager.addExtension(entry)]);
      const isUp = manager.status().some((one) => one.name === name && one.state === 'ready');
      if (outcome.status === 'rejected' && isUp)
        warnings.set(name, `${kept}: ${messageOf(outcome.reason)}`);
      else warnings.delete(name);
    });
    this.#warnings = warnings;
    await settlesWithin(SWITCH_MS, Promise.all(switches));
  }

  #signature(): string {
    return signatureWithLocks(this.configs) + signatureOf(this.manager.config.includes ?? []);
  }
}
