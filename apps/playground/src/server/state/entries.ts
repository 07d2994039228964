import { isDeepStrictEqual } from 'node:util';
import { type Config, type ConfigOptions, loadConfig, parseConfig } from '@toolyard/config';
import {
  type ExtensionConfig,
  type ExtensionManager,
  type ExtensionStatus,
  extensionKey,
  type JsonObject,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import type { Change } from '../export/config-file.js';
import { likelySecrets, possibleSecrets } from '../secrets/likely-secrets.js';
import { maskForPage } from '../secrets/mask-entry.js';
import type { Masker } from '../secrets/masker.js';
import { restoreSecrets } from '../secrets/restore-secrets.js';

/** One extension's config, and what the file has for it. */
interface Row {
  entry: ExtensionConfig;
  /** True for what stands for an entry of the file that could not be read. */
  isUnread?: boolean;
  isFromPage?: boolean;
  /** Its name in the config file, if it is in it. */
  filedAs?: string;
  /** As it was last given to an editor, since what is masked grows with time. */
  shown?: ExtensionConfig;
}

/** An entry of the file: as it was read, and as it ran then, with the secrets that the file lacks. */
interface Filed {
  read?: ExtensionConfig;
  ran?: ExtensionConfig;
}

/** How to save an entry. */
export interface Saving {
  /** The entry that it takes the place of, and whose hidden values its masks stand for. */
  replacing?: string;
  /** Keeps a new entry that does not start, and takes that for no error. Its status says why. */
  keepFailed?: boolean;
}

/** The configs behind the manager's extensions. They stay here; the page gets masked copies. */
export class Entries {
  readonly #rows = new Map<string, Row>();
  readonly #filed = new Map<string, Filed>();

  constructor(
    private readonly manager: ExtensionManager,
    private readonly config: Config,
    private readonly masker: Masker,
    private readonly options: ConfigOptions,
  ) {
    for (const entry of config.extensions) {
      this.#rows.set(entry.name, { entry, filedAs: entry.name });
      this.#filed.set(entry.name, { read: entry, ran: entry });
      this.#conceal(entry);
    }
    for (const { name, type } of config.invalid.filter((it) => !this.has(it.name))) {
      const entry = { name, type: type === 'unknown' ? 'stdio' : type };
      this.#rows.set(name, { entry, isUnread: true, filedAs: name });
      this.#filed.set(name, {});
    }
    for (const secret of likelySecrets({ sections: config.sections })) masker.conceal(secret);
  }

  /** Whether the file's entry of this name is gone or replaced, and its warnings with it. */
  hasLeftFile(name: string): boolean {
    const { extensions, invalid } = this.config;
    const wasListed = [...extensions, ...invalid].some((it) => it.name === name);
    return this.isFromPage(name) || (wasListed && !this.has(name));
  }

  /** Whether it is an entry of the file that could not be read, and has not been replaced. */
  isUnread(name: string): boolean {
    return this.#rows.get(name)?.isUnread === true;
  }

  has(name: string): boolean {
    return this.#rows.has(name);
  }

  /** Whether the user added or changed it in the page. */
  isFromPage(name: string): boolean {
    return this.#rows.get(name)?.isFromPage === true;
  }

  /** The extension whose name collides with this one, which may be a plugin's or a demo's. */
  holderOf(name: string): ExtensionStatus | undefined {
    return this.manager.status().find((it) => extensionKey(it.name) === extensionKey(name));
  }

  /** One entry for an editor. */
  show(name: string): ExtensionConfig {
    const row = this.#get(name);
    row.shown = maskForPage(this.#asRunning(row), (value) => this.masker.mask(value));
    return row.shown;
  }

  /** Adds or changes an entry from an editor. It rejects if the entry does not start. */
  async save(edited: JsonObject & { name: string }, saving: Saving = {}): Promise<void> {
    const { replacing } = saving;
    const old = replacing === undefined ? undefined : this.#get(replacing);
    const restored = old
      ? restoreSecrets(edited, old.entry, old.shown ?? this.show(old.entry.name))
      : edited;
    const { extensions, problems } = this.parse({ extensions: { [edited.name]: restored } });
    const [entry] = extensions;
    if (entry) return this.put(entry, saving);
    throw new ToolyardError('CONFIG_INVALID', problems.map(({ message }) => message).join('\n'));
  }

  /** Starts an entry. If that fails it rejects, and whatever was running goes on as it was. */
  async put(entry: ExtensionConfig, { replacing, keepFailed }: Saving = {}): Promise<void> {
    const { name } = entry;
    const old = replacing === undefined ? undefined : this.#get(replacing);
    const holder = this.holderOf(name);
    if (holder && holder.name !== replacing) {
      const message = `There is already an extension "${holder.name}". Edit it, or use another name.`;
      throw new ToolyardError('NAME_CONFLICT', message);
    }
    // Names that differ only in case or punctuation cannot run side by side.
    const displaced = old && holder && holder.name !== name && this.#asRunning(old);
    const row = { entry, isFromPage: true, filedAs: old?.filedAs };
    this.#conceal(entry);
    this.#rows.set(name, row);
    if (displaced) await this.manager.removeExtension(displaced.name);
    try {
      await this.manager.addExtension(entry);
    } catch (error) {
      if (this.#rows.get(name) !== row) throw error;
      const state = this.holderOf(name)?.state;
      if (old?.entry.name === name) {
        if (state === 'failed') throw withOutcome(error, 'The change is kept.');
        this.#rows.set(name, old);
        throw withOutcome(error, 'The previous config stays in use.');
      }
      if (!old && keepFailed && state) return;
      await this.remove(name);
      if (displaced) await this.manager.addExtensions([displaced]);
      throw withOutcome(error, old ? 'The previous config stays in use.' : 'Nothing was added.');
    }
    if (old && old.entry.name !== name) await this.#drop(old.entry.name, !displaced);
  }

  /** Reads a config in any dialect, as if it lay in the folder where the playground was started. */
  parse(source: string | object): Config {
    return parseConfig(source, { ...this.options, workspaceFolder: this.options.workingDirectory });
  }

  /** Starts an entry as the file has it now, or throws what is still wrong with it. */
  async reread(name: string, file: string): Promise<void> {
    this.#get(name);
    const { extensions, invalid } = await loadConfig(file, this.options);
    const entry = extensions.find((it) => it.name === name);
    if (entry) {
      this.#filed.set(name, { read: entry, ran: entry });
      return this.put(entry, { replacing: name });
    }
    const wrong = invalid.find((it) => it.name === name);
    if (wrong) throw wrong.invalid;
    const message = `The file no longer has an entry "${name}". To run one of another name, paste it or start the playground again.`;
    throw new ToolyardError('NOT_FOUND', message);
  }

  async remove(name: string): Promise<void> {
    this.#get(name);
    await this.#drop(name, true);
  }

  /** Every entry that could be read, switched on or off as it is now. */
  running(): ExtensionConfig[] {
    return this.#soundRows().map((row) => this.#asRunning(row));
  }

  /** What the file would need to hold the entries that run now. Removals come first. */
  unsaved(): Change[] {
    const kept = new Set([...this.#rows.values()].map(({ filedAs }) => filedAs));
    const removed = [...this.#filed].filter(([from]) => !kept.has(from));
    return [
      ...removed.map(([from, { read }]) => ({ from, was: read })),
      ...this.#soundRows().flatMap((row) => {
        const { read, ran } = this.#filed.get(row.filedAs ?? '') ?? {};
        const entry = this.#asRunning(row);
        return isDeepStrictEqual(entry, ran) ? [] : { from: row.filedAs, was: read, entry };
      }),
    ];
  }

  /** Notes that the file has these changes, and now reads as `saved`. */
  markSaved(changes: readonly Change[], saved: Config): void {
    for (const { from } of changes) this.#filed.delete(from ?? '');
    for (const ran of changes.flatMap(({ entry }) => entry ?? [])) {
      const row = this.#rows.get(ran.name);
      if (row) row.filedAs = ran.name;
      this.#filed.set(ran.name, { ran, read: saved.extensions.find((it) => it.name === ran.name) });
    }
  }

  async #drop(name: string, isRunning: boolean): Promise<void> {
    this.#rows.delete(name);
    if (isRunning) await this.manager.removeExtension(name);
    if (!this.has(name)) this.masker.release(name);
  }

  #soundRows(): Row[] {
    return [...this.#rows.values()].filter(({ isUnread }) => !isUnread);
  }

  #asRunning({ entry }: Row): ExtensionConfig {
    const state = this.manager.status().find(({ name }) => name === entry.name)?.state;
    return { ...entry, enabled: state !== 'stopped' };
  }

  #conceal(entry: ExtensionConfig): void {
    for (const secret of possibleSecrets(entry)) this.masker.conceal(secret, entry.name);
  }

  #get(name: string): Row {
    const row = this.#rows.get(name);
    if (row) return row;
    throw new ToolyardError('NOT_FOUND', `The config has no extension "${name}".`);
  }
}

function withOutcome(error: unknown, outcome: string): ToolyardError {
  const code = error instanceof ToolyardError ? error.code : 'START_FAILED';
  return new ToolyardError(code, `${messageOf(error)}\n\n${outcome}`);
}
