import { isDeepStrictEqual } from 'node:util';
import { type ExtensionConfig, extensionKey, type JsonObject } from '@toolyard/core';
import { unescapeLiterals } from '@toolyard/core/variables';
import type { Config, ConfigOptions } from '../config.js';
import { type CLIENTS, isClient, NATIVE, UNKNOWN } from '../dialects/clients.js';
import { parseConfig } from '../parse-config.js';
import { child, entriesOf, toValue } from '../syntax/tree.js';
import { referenceSyntaxOf, referencesOf } from '../values/entry-values.js';
import { valuesOf } from '../values/values.js';
import { clientEntry, SPELT_CLIENTS } from './client-entry.js';
import { FROM_A_WEB_PAGE } from './config-file.js';
import { type Layout, type ListedEntry, layoutOf } from './listed-entries.js';
import { MemberEditor } from './member-editor.js';
import { patchEntry } from './patch-entry.js';
import { refusal, TextFile } from './text-file.js';

const IMPORT =
  'Run "toolyard import" to copy its servers into a toolyard.yaml, and make the change there.';
/** The fields without which a server still runs as it should. */
const DISPENSABLE = ['description', 'timeout', 'sse_fallback'];

/**
 * The config of any client, for changing one entry at a time in that client's own spelling. Each
 * change is read back, and `CONFIG_INVALID` is thrown unless the file then says what was meant.
 * Changes are made in memory until `write`.
 */
export class EntryFile {
  readonly #editor: MemberEditor;
  readonly #options: ConfigOptions;
  #text: string;

  private constructor(
    private readonly file: TextFile,
    options: ConfigOptions,
  ) {
    this.#text = file.text;
    this.#options = { ...options, file: file.path };
    this.#editor = new MemberEditor(file.path, file.text);
  }

  /** Rejects with `CONFIG_INVALID` if it cannot be parsed or, unless `create` is set, does not exist. */
  static async open(
    path: string,
    options: Omit<ConfigOptions, 'file'> & { create?: boolean } = {},
  ): Promise<EntryFile> {
    const read = await TextFile.open(path);
    if (!read.bytes && !options.create) throw refusal(path, 'There is no such file.');
    const file = new EntryFile(read, options);
    file.#parse(read.text);
    if (FROM_A_WEB_PAGE.test(read.text) || file.#editor.get(read.text) === undefined) {
      throw refusal(
        path,
        'It has what only Toolyard forgives, such as no-break spaces, curly quotes or a Markdown fence. Take those out first.',
      );
    }
    return file;
  }

  get path(): string {
    return this.file.path;
  }

  /** What the file says, with the changes so far. */
  get config(): Config {
    return this.#parse(this.#text);
  }

  /** The name of the client whose file it is, or `undefined` if it is Toolyard's. */
  get client(): string | undefined {
    const { dialect } = this.#layout;
    return dialect === NATIVE ? undefined : dialect.title;
  }

  /** The names of all entries, also of those that cannot run. */
  get names(): string[] {
    return this.#layout.entries.map(({ name }) => name);
  }

  /** The name of the entry that this one stands for, whatever its case and punctuation. */
  find(name: string): string | undefined {
    return this.#entry(name)?.name;
  }

  /** Whether the file has this word in it, as the name of a variable may be. */
  mentions(word: string): boolean {
    return this.#text.split(/\W+/).includes(word);
  }

  /** Adds an entry, in place of the one of that name if there is one. */
  add(entry: ExtensionConfig): void {
    const layout = this.#layout;
    if (layout.isList) throw this.#inList();
    const { listing, fields } = this.#spelt(entry, layout);
    const old = this.#entry(entry.name);
    const isInPlace = old?.name === entry.name && old.dialect.title === layout.dialect.title;
    if (old && !isInPlace) this.remove(old.name);
    const isNew = layout.dialect === NATIVE && this.#text.trim() === '';
    const start = isNew ? this.#editor.set('', ['version'], 1) : this.#text;
    const path = isInPlace ? this.#pathOf(old) : [...(layout.listing ?? listing), entry.name];
    const text = this.#editor.set(start, path, fields);
    const { extensions, problems } = this.#parse(text);
    const read = extensions.find(({ name }) => name === entry.name);
    if (!read || !isDeepStrictEqual(meaningOf(read), meaningOf(entry))) {
      const why = problems.find(
        (it) => it.extension === entry.name && it.severity === 'error',
      )?.message;
      const reason =
        why ??
        `The entry would mean something else there, as when a value has a "$" in it or another setting switches it off.`;
      throw refusal(this.path, this.client ? `${reason} ${IMPORT}` : reason);
    }
    this.#text = text;
  }

  /** Removes an entry. Its comments stay. */
  remove(name: string): void {
    this.#text = this.#editor.set(this.#text, this.#pathOf(this.#entry(name)), undefined);
  }

  /** Switches an entry on or off, with the key that the entry has or else the one that its client knows. */
  setEnabled(name: string, enabled: boolean): void {
    const entry = this.#entry(name);
    const path = this.#pathOf(entry);
    if (!entry || this.#isEnabled(entry, this.#text) === enabled) return;
    if (entry.tree.kind !== 'map')
      throw refusal(this.path, `"${name}" is not a map of fields. Fix it, or remove it.`);
    const present = entriesOf(entry.tree)
      .map(([key]) => key)
      .filter((key) => /^(?:en|dis)abled$/.test(key));
    const known = switchOf(entry);
    if (!enabled && !known && present.length === 0) {
      throw refusal(
        this.path,
        `${entry.dialect.title} has no way to switch a server off in its entry. Remove the entry, or switch it off in ${entry.dialect.title}. Or else: ${IMPORT}`,
      );
    }
    let text = this.#text;
    for (const key of present.length > 0 || enabled ? present : [known ?? ''])
      text = this.#editor.set(text, [...path, key], key === 'enabled' ? enabled : !enabled);
    if (this.#isEnabled(entry, text) !== enabled) {
      throw refusal(
        this.path,
        `Another setting of the file switches "${name}" off, or it has the name of another entry. Change that in an editor.`,
      );
    }
    this.#text = text;
  }

  /** Rejects with `CONFIG_INVALID` if the file is read-only. */
  checkWritable(): Promise<void> {
    return this.file.checkWritable();
  }

  /** The changes so far as a unified diff with secrets masked, or `''` if there are none. */
  diff(): string {
    return this.file.diff(this.#text);
  }

  /** Writes the changes as `TextFile.write` does. */
  write(beforeWriting?: () => Promise<void>): Promise<void> {
    return this.file.write(this.#text, beforeWriting);
  }

  get #layout(): Layout {
    return layoutOf(this.#text, this.#options);
  }

  #parse(text: string): Config {
    return parseConfig(text, this.#options);
  }

  #entry(name: string, { entries } = this.#layout): ListedEntry | undefined {
    const wanted = name.normalize();
    return (
      entries.find((it) => it.name === wanted) ??
      entries.find((it) => extensionKey(it.name) === extensionKey(wanted))
    );
  }

  #pathOf(entry: ListedEntry | undefined): string[] {
    if (!entry) throw refusal(this.path, 'It has no such entry.');
    if (!entry.path) throw this.#inList();
    return entry.path;
  }

  /** An entry that cannot run has only its own keys to go by. */
  #isEnabled({ name }: ListedEntry, text: string): boolean {
    const sound = this.#parse(text).extensions.find((it) => it.name === name);
    if (sound) return sound.enabled !== false;
    const { tree } = this.#entry(name, layoutOf(text, this.#options)) ?? {};
    const [on, off] = ['enabled', 'disabled']
      .map((key) => child(tree, key))
      .map((it) => it && toValue(it));
    return on !== false && off !== true;
  }

  #spelt(entry: ExtensionConfig, { dialect }: Layout): { listing: string[]; fields: JsonObject } {
    if (dialect === NATIVE)
      return { listing: [NATIVE.listing], fields: patchEntry(undefined, undefined, entry) };
    // Nearly every client with `mcpServers` understands an entry of Claude Code's.
    const client =
      dialect === UNKNOWN ? 'claude-code' : SPELT_CLIENTS.find((it) => isClient(dialect, it));
    if (!client)
      throw refusal(this.path, `Toolyard does not write entries for ${dialect.title}. ${IMPORT}`);
    const isRemote = entry.type !== 'stdio';
    if (isRemote && (entry.type !== 'streamable_http' || client === 'claude-desktop')) {
      throw refusal(
        this.path,
        `Toolyard cannot write a server with this kind of URL for ${dialect.title}. ${IMPORT}`,
      );
    }
    const spelt = clientEntry(client, entry, this.#editor.get(this.#text));
    const lost = spelt.lost.filter((field) => !DISPENSABLE.includes(field));
    // Only VS Code's mcp.json has its servers at the top.
    const isNested = client === 'vscode' && /settings\.json$/.test(this.path);
    if (lost.length === 0) return isNested ? { ...spelt, listing: ['mcp', 'servers'] } : spelt;
    throw refusal(
      this.path,
      `${dialect.title} has no way to say this entry's "${lost.join('" and "')}". ${IMPORT}`,
    );
  }

  #inList(): Error {
    return refusal(
      this.path,
      `It has its servers in a list, and only a map by name is edited. ${IMPORT}`,
    );
  }
}

/** The key with which a client switches an entry, if it has one. */
function switchOf({ dialect, path = [] }: ListedEntry): 'enabled' | 'disabled' | undefined {
  const is = (...clients: (keyof typeof CLIENTS)[]) => clients.some((it) => isClient(dialect, it));
  // opencode 2 has its servers one level down.
  if (dialect === UNKNOWN || is('cline', 'roo', 'windsurf') || (is('opencode') && path.length > 2))
    return 'disabled';
  return dialect === NATIVE || is('goose', 'codex', 'zed', 'opencode') ? 'enabled' : undefined;
}

/** What an entry runs or connects to, however its dollar signs are escaped. */
function meaningOf({
  type,
  enabled,
  cmd,
  args,
  cwd,
  envs,
  env_keys,
  uri,
  headers,
}: ExtensionConfig): unknown {
  const values = valuesOf({
    type,
    isOn: enabled !== false,
    cmd,
    args,
    cwd,
    envs,
    env_keys,
    uri,
    headers,
  });
  const meant = values
    .filter(({ value }) => value !== undefined)
    .map((it): [string, unknown] => [
      JSON.stringify(it.path),
      [
        unescapeLiterals(String(it.value), referenceSyntaxOf(it.path[0])),
        referencesOf(it).map(({ name }) => name),
      ],
    ]);
  return new Map(meant);
}
