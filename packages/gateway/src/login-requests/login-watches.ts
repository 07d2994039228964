import type { ExtensionManager, ExtensionStatus } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import type { ChangeFeed } from '../changes/change-feed.js';
import { type Asker, identityOf } from '../protocol/messages.js';

/** As long as a login that was begun can be finished. */
const WATCH_MS = 600_000;
const FIRST_GAP_MS = 1000;
const LONGEST_GAP_MS = 5000;
const MOST_WATCHES = 10_000;

/** Looks out for the end of one login. */
class LoginWatch {
  readonly done: Promise<boolean>;
  #resolve = (_loggedIn: boolean): void => undefined;
  #cancelLook: (() => void) | undefined;
  #endsAt = 0;
  #ended = false;

  constructor(
    private readonly manager: ExtensionManager,
    private readonly extension: string,
    private readonly asker: Asker,
    private readonly onEnd: () => void,
  ) {
    this.done = new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  /** Counts its time from now, when a client is sent to log in. */
  renew(): void {
    this.#endsAt = performance.now() + WATCH_MS;
    this.#lookAfter(FIRST_GAP_MS);
  }

  /** A login that is finished here leaves the instance idle, to start with it when it is next used. */
  hear({ name, state }: ExtensionStatus): void {
    if (name !== this.extension) return;
    if (state === 'idle' || state === 'ready') this.end(true);
    else if (state === 'stopped') this.end(false);
  }

  end(loggedIn: boolean): void {
    this.#ended = true;
    this.#cancelLook?.();
    this.onEnd();
    this.#resolve(loggedIn);
  }

  #lookAfter(gapMs: number): void {
    this.#cancelLook?.();
    this.#cancelLook = startTimer(gapMs, () => void this.#look(gapMs), { unref: true });
  }

  /** Asking for the status has the manager look for a login that was finished on another replica. */
  async #look(gapMs: number): Promise<void> {
    const all = await this.manager.listExtensions(this.asker);
    if (this.#ended) return;
    this.#lookAfter(Math.min(gapMs * 1.1, LONGEST_GAP_MS));
    const status = all.find(({ name }) => name === this.extension);
    if (!status || performance.now() > this.#endsAt) this.end(false);
    // One that has been running all along was refused a single call.
    else if (status.state !== 'ready') this.hear(status);
  }
}

/** The logins to which clients have been sent, each watched once however many wait for it. */
export class LoginWatches {
  readonly #watches = new Map<string, LoginWatch>();
  #closed = false;

  constructor(
    private readonly manager: ExtensionManager,
    private readonly changes: ChangeFeed,
  ) {}

  /** Resolves with true once the asker's instance has its login, and with false if that takes too long. */
  watch({ name, per }: ExtensionStatus, { caller, session }: Asker): Promise<boolean> {
    if (this.#closed) return Promise.resolve(false);
    const asker = { caller, session: per === 'session' ? session : undefined };
    const key = JSON.stringify([name, identityOf(caller), asker.session]);
    const watch = this.#watches.get(key) ?? this.#begin(key, name, asker);
    watch.renew();
    return watch.done;
  }

  close(): void {
    this.#closed = true;
    for (const watch of this.#watches.values()) watch.end(false);
  }

  #begin(key: string, extension: string, asker: Asker): LoginWatch {
    const [oldest] = this.#watches.values();
    if (this.#watches.size >= MOST_WATCHES) oldest?.end(false);
    const stop = this.changes.listen(asker, (change) => {
      if ('status' in change) watch.hear(change.status);
    });
    const watch = new LoginWatch(this.manager, extension, asker, () => {
      stop();
      this.#watches.delete(key);
    });
    this.#watches.set(key, watch);
    return watch;
  }
}
