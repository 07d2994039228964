import { type Config, loadConfig, maskConfig, parseConfig } from '@toolyard/config';
import {
  type ExtensionConfig,
  type ExtensionManager,
  extensionKey,
  type JsonObject,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import { exportConfig } from '../secrets/export-config.js';
import { likelySecrets, possibleSecrets } from '../secrets/likely-secrets.js';
import { maskEntry } from '../secrets/mask-entry.js';
import { maskLiterals } from '../secrets/mask-literals.js';
import type { Masker } from '../secrets/masker.js';
import { restoreSecrets } from '../secrets/restore-secrets.js';
import { saveExport } from '../secrets/save-export.js';

/** The configs behind the manager's extensions. They stay here; the page gets masked copies. */
export class Entries {
  readonly #entries = new Map<string, ExtensionConfig>();
  /** Each entry as it was last given to an editor, since what is masked grows with time. */
  readonly #shown = new WeakMap<ExtensionConfig, ExtensionConfig>();
  readonly #fromPage = new Set<string>();
  /** What stands for each entry of the file that could not be read. */
  readonly #unread = new WeakSet<ExtensionConfig>();

  constructor(
    private readonly manager: ExtensionManager,
    private readonly config: Config,
    private readonly masker: Masker,
    private readonly workspaceFolder: string,
  ) {
    for (const entry of config.extensions) {
      this.#entries.set(entry.name, entry);
      this.#conceal(possibleSecrets(entry), entry.name);
    }
    for (const { name, type } of config.invalid) {
      const standIn = { name, type: type === 'unknown' ? 'stdio' : type };
      this.#unread.add(standIn);
      if (!this.has(name)) this.#entries.set(name, standIn);
    }
    this.#conceal(likelySecrets(config.sections, maskConfig(config).sections));
  }

  /** Whether the file's entry of this name is gone or replaced, and its warnings with it. */
  hasLeftFile(name: string): boolean {
    const { extensions, invalid } = this.config;
    const wasListed = [...extensions, ...invalid].some((it) => it.name === name);
    return this.isFromPage(name) || (wasListed && !this.has(name));
  }

  /** Whether it is an entry of the file that could not be read, and has not been replaced. */
  isUnread(name: string): boolean {
    const entry = this.#entries.get(name);
    return entry !== undefined && this.#unread.has(entry);
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  /** Whether the user added or changed it in the page. */
  isFromPage(name: string): boolean {
    return this.#fromPage.has(name);
  }

  /** One entry for an editor. */
  show(name: string): ExtensionConfig {
    const entry = this.#get(name);
    const shown = this.#masked(entry);
    this.#shown.set(entry, shown);
    return shown;
  }

  /** Adds an entry, or replaces the one named `replacing`, whose secrets its masks stand for. */
  async save(edited: JsonObject & { name: string }, replacing?: string): Promise<void> {
    const old = replacing === undefined ? undefined : this.#get(replacing);
    const shown = old ? (this.#shown.get(old) ?? this.#masked(old)) : {};
    const fields = { ...restoreSecrets(edited, old ?? {}, shown), enabled: edited.enabled ?? true };
    const { extensions, problems } = this.#parse({ extensions: { [edited.name]: fields } });
    const [entry] = extensions;
    if (!entry) {
      throw new ToolyardError('CONFIG_INVALID', problems.map(({ message }) => message).join('\n'));
    }
    if (old?.name === entry.name) return this.#apply(entry);
    const keepsKey = old && extensionKey(old.name) === extensionKey(entry.name);
    if (keepsKey) await this.remove(old.name);
    this.#claim(entry.name);
    await this.#apply(entry);
    if (old && !keepsKey) await this.remove(old.name);
  }

  /** Begins to start every sound entry of a config in any dialect, and says what it left out. */
  import(text: string): { added: string[]; problems: string[] } {
    const { extensions, problems, sections } = this.#parse(text);
    const report = { added: [] as string[], problems: problems.map(({ message }) => message) };
    for (const entry of extensions) {
      try {
        this.#claim(entry.name);
      } catch (error) {
        report.problems.push(messageOf(error));
        continue;
      }
      this.#admit(entry);
      this.#entries.set(entry.name, entry);
      void this.manager.addExtensions([entry]);
      report.added.push(entry.name);
    }
    for (const name of Object.keys(sections)) {
      report.problems.push(`The section "${name}" was not applied. Start with --config to use it.`);
    }
    return report;
  }

  /** Starts an entry as the file has it now, or throws what is still wrong with it. */
  async reread(name: string, file: string): Promise<void> {
    this.#get(name);
    const { extensions, invalid } = await loadConfig(file, {
      workingDirectory: this.workspaceFolder,
      builtins: [],
    });
    const entry = extensions.find((it) => it.name === name);
    if (entry) return this.#apply(entry);
    const wrong = invalid.find((it) => it.name === name);
    if (wrong) throw wrong.invalid;
    const message = `The file no longer has an entry "${name}". To run one of another name, paste it or start the playground again.`;
    throw new ToolyardError('NOT_FOUND', message);
  }

  async remove(name: string): Promise<void> {
    this.#get(name);
    this.#entries.delete(name);
    await this.manager.removeExtension(name);
    if (this.has(name)) return;
    this.#fromPage.delete(name);
    this.masker.release(name);
  }

  /** The whole set-up as the text of a `toolyard.yaml`, with no more than the page may see. */
  export(): string {
    return this.#format((entry) => this.masker.maskForUse(maskLiterals(entry)));
  }

  /** Saves the set-up, and gives the file's path. It bypasses the page, so it keeps plain values. */
  saveExport(): Promise<string> {
    const text = this.#format((entry) => this.manager.redact(maskEntry(entry), { wordsOf: false }));
    return saveExport(this.workspaceFolder, text);
  }

  #format(mask: (entry: ExtensionConfig) => ExtensionConfig): string {
    const invalid = this.config.invalid.filter(({ name }) => this.isUnread(name));
    const extensions = [...this.#entries.values()]
      .filter((entry) => !this.#unread.has(entry))
      .map((entry) => ({ ...mask(entry), ...this.#identity(entry) }));
    const sections = this.masker.maskForUse(maskConfig(this.config).sections);
    return exportConfig({ ...this.config, extensions, invalid, sections });
  }

  /** An entry that does not start is kept and shows as failed, unless an older one keeps running. */
  async #apply(entry: ExtensionConfig): Promise<void> {
    const { name } = entry;
    const isNew = !this.has(name);
    this.#admit(entry);
    if (isNew) this.#entries.set(name, entry);
    try {
      await this.manager.addExtension(entry);
    } catch (error) {
      const state = this.#stateOf(name);
      if (state === undefined && isNew) this.#entries.delete(name);
      if (state === undefined) throw error;
      if (!isNew && state !== 'failed') {
        const code = error instanceof ToolyardError ? error.code : 'START_FAILED';
        throw new ToolyardError(code, `${messageOf(error)}\n\nThe previous config stays in use.`);
      }
    }
    if (this.has(name)) this.#entries.set(name, entry);
  }

  #admit(entry: ExtensionConfig): void {
    this.#fromPage.add(entry.name);
    this.#conceal(possibleSecrets(entry), entry.name);
  }

  #claim(name: string): void {
    const taken = this.manager.status().find((it) => extensionKey(it.name) === extensionKey(name));
    if (!taken) return;
    const message = `There is already an extension "${taken.name}". Edit it, or use another name.`;
    throw new ToolyardError('NAME_CONFLICT', message);
  }

  #masked(entry: ExtensionConfig): ExtensionConfig {
    return { ...this.masker.mask(maskLiterals(entry)), ...this.#identity(entry) };
  }

  #identity({ name, type }: ExtensionConfig): ExtensionConfig {
    return { name, type, enabled: this.#stateOf(name) !== 'stopped' };
  }

  #conceal(secrets: string[], entry?: string): void {
    for (const secret of secrets) this.masker.conceal(secret, entry);
  }

  #parse(source: string | object): Config {
    return parseConfig(source, { workspaceFolder: this.workspaceFolder, builtins: [] });
  }

  #stateOf(name: string): string | undefined {
    return this.manager.status().find((status) => status.name === name)?.state;
  }

  #get(name: string): ExtensionConfig {
    const entry = this.#entries.get(name);
    if (entry) return entry;
    throw new ToolyardError('NOT_FOUND', `The config has no extension "${name}".`);
  }
}
