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
import { likelySecrets, possibleSecrets } from '../secrets/likely-secrets.js';
import { maskForPage } from '../secrets/mask-entry.js';
import type { Masker } from '../secrets/masker.js';
import { restoreSecrets } from '../secrets/restore-secrets.js';
import { type Access, accessOf, NO_ACCESS } from './entry-access.js';
import { type Fileable, FiledEntries, type Unsaved } from './filed-entries.js';

/** One extension's config. */
interface Row extends Fileable {
  entry: ExtensionConfig;
  /** True for what stands for an entry of the file that could not be read. */
  isUnread?: boolean;
  isFromPage?: boolean;
  /** As it was last given to an editor, since what is masked grows with time. */
  shown?: ExtensionConfig;
  /** The change that is starting. Until it has, `entry` is what runs and what is exported. */
  next?: ExtensionConfig;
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
  readonly filed = new FiledEntries();
  readonly #rows = new Map<string, Row>();
  /** Every page's state needs it several times a second. */
  readonly #access = new WeakMap<ExtensionConfig, Access>();

  constructor(
    private readonly manager: ExtensionManager,
    private readonly config: Config,
    private readonly masker: Masker,
    private readonly options: ConfigOptions,
  ) {
    for (const entry of config.extensions) {
      this.#rows.set(entry.name, { entry, filedAs: entry.name });
      this.filed.markRead(entry.name, entry);
      this.#conceal(entry);
    }
    for (const { name, type } of config.invalid.filter((it) => !this.has(it.name))) {
      const entry = { name, type: type === 'unknown' ? 'stdio' : type };
      this.#rows.set(name, { entry, isUnread: true, filedAs: name });
      this.filed.markRead(name);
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
    return this.#rows.has(name) || this.#becoming(name) !== undefined;
  }

  /** Whether the user added or changed it in the page. */
  isFromPage(name: string): boolean {
    return this.#rows.get(name)?.isFromPage === true || this.#becoming(name) !== undefined;
  }

  /** The extension whose name collides with this one, which may be a plugin's or a demo's. */
  holderOf(name: string): ExtensionStatus | undefined {
    return this.manager.status().find((it) => extensionKey(it.name) === extensionKey(name));
  }

  /** The credentials that an extension takes, and whether it may have a login. */
  accessOf(name: string): Access {
    const entry = this.#rows.get(name)?.entry;
    if (!entry) return NO_ACCESS;
    const access = this.#access.get(entry) ?? accessOf(entry);
    this.#access.set(entry, access);
    return access;
  }

  /** The config that is in use under a name, with its secrets. */
  entryOf(name: string): ExtensionConfig | undefined {
    return this.#rows.get(name)?.entry;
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
    if (old?.next) throw stillStarting(old);
    this.#conceal(entry);
    return old ? this.#replace(old, entry) : this.#add(entry, keepFailed);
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
      this.filed.markRead(name, entry);
      return this.put(entry, { replacing: name });
    }
    const wrong = invalid.find((it) => it.name === name);
    if (wrong) throw wrong.invalid;
    const message = `The file no longer has an entry "${name}". To run one of another name, paste it or start the playground again.`;
    throw new ToolyardError('NOT_FOUND', message);
  }

  async remove(name: string): Promise<void> {
    // Removing the new name of a rename that is starting only calls the rename off.
    if (!this.#rows.has(name) && this.has(name)) return this.manager.removeExtension(name);
    const { next } = this.#get(name);
    this.#rows.delete(name);
    await Promise.all([...new Set([name, next?.name ?? name])].map((it) => this.#stop(it)));
  }

  /** Every entry that could be read, switched on or off as it is now. */
  running(): ExtensionConfig[] {
    return [...this.#rows.values()].flatMap((row) => (row.isUnread ? [] : this.#asRunning(row)));
  }

  /** What the file would need to hold the entries that run now. */
  unsaved(): Unsaved[] {
    const entryOf = (row: Row) => (row.isUnread ? undefined : this.#asRunning(row));
    return this.filed.changesFor(
      [...this.#rows.values()].map((row) => ({ row, entry: entryOf(row) })),
    );
  }

  async #add(entry: ExtensionConfig, keepFailed = false): Promise<void> {
    const row: Row = { entry, isFromPage: true };
    this.#rows.set(entry.name, row);
    try {
      await this.manager.addExtension(entry);
    } catch (error) {
      const isUntouched = this.#isListed(row) && row.entry === entry && !row.next;
      if (!isUntouched) throw error;
      if (keepFailed && this.holderOf(entry.name)) return;
      await this.remove(entry.name);
      throw withOutcome(error, 'Nothing was added.');
    }
  }

  async #replace(row: Row, entry: ExtensionConfig): Promise<void> {
    const before = this.#asRunning(row);
    const isRename = before.name !== entry.name;
    // Names that differ only in case or punctuation cannot run side by side.
    const givesWay = isRename && extensionKey(before.name) === extensionKey(entry.name);
    row.next = entry;
    const start = async (): Promise<void> => {
      if (givesWay) await this.manager.removeExtension(before.name);
      if (this.#isListed(row)) await this.manager.addExtension(entry);
    };
    const [outcome] = await Promise.allSettled([start()]);
    row.next = undefined;
    if (!this.#isListed(row)) throw gone(before.name);
    const isKept = !isRename && this.holderOf(entry.name)?.state === 'failed';
    if (outcome.status === 'fulfilled' || isKept) {
      if (isRename) this.#rows.delete(before.name);
      this.#rows.set(entry.name, Object.assign(row, { entry, isFromPage: true, isUnread: false }));
      row.shown = undefined;
    }
    if (outcome.status === 'fulfilled') {
      if (givesWay) this.masker.release(before.name);
      else if (isRename) await this.#stop(before.name);
      return;
    }
    if (isRename) await this.#stop(entry.name);
    if (givesWay) await this.manager.addExtensions([before]);
    const end = isKept ? 'The change is kept.' : 'The previous config stays in use.';
    throw withOutcome(outcome.reason, end);
  }

  async #stop(name: string): Promise<void> {
    await this.manager.removeExtension(name);
    if (!this.has(name)) this.masker.release(name);
  }

  #isListed(row: Row): boolean {
    return this.#rows.get(row.entry.name) === row;
  }

  /** The row that a change is giving this name to. */
  #becoming(name: string): Row | undefined {
    return [...this.#rows.values()].find(({ next }) => next?.name === name);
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
    const renamed = this.#becoming(name);
    throw renamed ? stillStarting(renamed) : gone(name);
  }
}

function gone(name: string): ToolyardError {
  const message = `The config has no extension "${name}". It may have been removed or renamed meanwhile.`;
  return new ToolyardError('NOT_FOUND', message);
}

function stillStarting({ entry }: Row): ToolyardError {
  const message = `An earlier change to "${entry.name}" is still starting. Try again when it has ended.`;
  return new ToolyardError('UNAVAILABLE', message);
}

/** The outcome comes first, since a long traceback would push it out of sight. */
function withOutcome(error: unknown, outcome: string): ToolyardError {
  const code = error instanceof ToolyardError ? error.code : 'START_FAILED';
  return new ToolyardError(code, `${outcome} ${messageOf(error)}`);
}
