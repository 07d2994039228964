import { isDeepStrictEqual } from 'node:util';
import { type ExtensionConfig, isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import type { Config, ConfigOptions } from '../config.js';
import { findSecrets } from '../masking/mask-config.js';
import { parseConfig } from '../parse-config.js';
import { valuesOf } from '../values/values.js';
import type { RenamingEditor } from './editor.js';
import { jsonEditor } from './json-editor.js';
import { patchEntry } from './patch-entry.js';
import { refusal, TextFile } from './text-file.js';
import { yamlEditor } from './yaml-editor.js';

/** What the config's reader forgives in text that was copied, and the editors would misread. */
export const FROM_A_WEB_PAGE = /^```|^[ \t-]*(?:[^\s#]+ *: *)?\u00a0/m;

/** One entry to add, replace or remove. */
export interface EntryChange {
  /** The entry as the file had it when it was read. Absent for a new one. */
  was?: ExtensionConfig;
  /** Its name in the file, also where it could not be read. Absent for a new one. */
  from?: string;
  /** Absent to remove it. */
  entry?: ExtensionConfig;
}

/** How a config is opened and read. */
interface ConfigFileOptions extends Omit<ConfigOptions, 'file'> {
  /** Begins a new config if there is no such file. Default false. */
  create?: boolean;
  /** What an error tells the user to do when a change cannot be made. Default: to edit the file. */
  advice?: string;
}

/** The user's config file as it is now, with changes made in memory until `write`. */
export class ConfigFile {
  readonly #editor: RenamingEditor;
  readonly #instead: string;
  #text: string;
  #words: ReadonlySet<string> | undefined;

  private constructor(
    private readonly file: TextFile,
    private readonly options: ConfigFileOptions,
  ) {
    const blank = /\.jsonc?$/i.test(file.path) ? '{\n  "version": 1\n}\n' : 'version: 1\n';
    this.#text = file.text.trim() ? file.text : blank;
    this.#editor = /^\s*[{/]/.test(this.#text) ? jsonEditor : yamlEditor;
    this.#instead = `Nothing was changed. ${options.advice ?? 'Make the change in an editor.'}`;
  }

  /** Rejects with `CONFIG_INVALID` if the file cannot be parsed, is read-only or is another client's. */
  static async open(path: string, options: ConfigFileOptions = {}): Promise<ConfigFile> {
    const read = await TextFile.open(path);
    if (!read.bytes && !options.create) throw refusal(path, 'There is no such file.');
    const file = new ConfigFile(read, options);
    const { config } = file;
    const root = file.#editor.read(file.#text);
    const listed = root === null || isJsonObject(root) ? root?.extensions || {} : undefined;
    const isGoose =
      /goose[/\\]config(?:[/\\]config)?\.yaml$/i.test(path) || /^GOOSE_/m.test(file.#text);
    const isOurs =
      isJsonObject(listed) &&
      !Object.keys(Object(root)).some((key) => /^mcp|servers$/i.test(key)) &&
      [...config.extensions, ...config.invalid].every(
        ({ name }) => keyOf(listed, name) !== undefined,
      );
    if (FROM_A_WEB_PAGE.test(file.#text)) {
      throw refusal(path, 'Take its no-break spaces or Markdown fence out first.');
    }
    if (!isOurs || isGoose) {
      throw refusal(
        path,
        'It is not YAML or JSON in Toolyard’s own format, and another client could not read what Toolyard writes.',
      );
    }
    await read.checkWritable();
    return file;
  }

  /** What the file says, with the changes so far. */
  get config(): Config {
    return this.#parse(this.#text);
  }

  /** Whether the file has this word in it, as the name of a variable may be. */
  mentions(word: string): boolean {
    this.#words ??= new Set(this.file.text.split(/\W+/));
    return this.#words.has(word);
  }

  /** Whether one of the file's values is just this. */
  hasValue(text: string): boolean {
    return valuesOf(this.#editor.read(this.#text)).some(({ value }) => String(value) === text);
  }

  /** Throws if one of the file's entries has changed meanwhile, or cannot be made to say the new one. */
  apply(changes: readonly EntryChange[]): void {
    const wanted = new Set(changes.map(({ entry }) => entry?.name));
    // An entry whose old name another one takes steps aside first, as two may have swapped theirs.
    const rest = changes.map((change) => {
      const { was, from, entry } = change;
      if (!entry || from === undefined || from === entry.name || !wanted.has(from)) return change;
      const aside = was && { ...was, name: `${from}-renamed` };
      this.#change({ was, from, entry: aside });
      return { was: aside, from: aside?.name, entry };
    });
    for (const change of rest) this.#change(change);
  }

  /**
   * Adds new entries, and gives those that are left out because the file would not say what they
   * do, or has their name. It reads the file back once for all, where `apply` does so for each.
   */
  addAll(entries: readonly ExtensionConfig[]): ExtensionConfig[] {
    if (entries.length === 0) return [];
    const root: JsonObject = Object(this.#editor.read(this.#text));
    const listed: JsonObject = Object(root.extensions || {});
    const added = entries.map((it) => [it.name, patchEntry(undefined, undefined, it)]);
    const extensions = { ...listed, ...Object.fromEntries(added) };
    const isFree = Object.keys(extensions).length === Object.keys(listed).length + entries.length;
    const text = isFree && this.#editor.write(this.#text, { ...root, extensions });
    if (text && this.#says(text, [...this.config.extensions, ...entries])) {
      this.#text = text;
      return [];
    }
    if (entries.length === 1) return [...entries];
    const half = Math.ceil(entries.length / 2);
    return [...this.addAll(entries.slice(0, half)), ...this.addAll(entries.slice(half))];
  }

  /** Sets fields of the `plugins` section, and removes those that are `undefined`. */
  setPlugins(fields: JsonObject): void {
    const root: JsonObject = Object(this.#editor.read(this.#text));
    const members = Object.entries({ ...Object(root.plugins), ...fields });
    const plugins = Object.fromEntries(members.filter(([, value]) => value !== undefined));
    this.#text = this.#editor.write(this.#text, { ...root, plugins });
  }

  /** The changes so far as a unified diff with secrets masked, or `''` if there are none. */
  diff(): string {
    return this.file.diff(this.#text);
  }

  /** Writes the changes as `TextFile.write` does. Store the entries' secrets in `beforeWriting`. */
  write(beforeWriting?: () => Promise<void>): Promise<void> {
    return this.file.write(this.#text, beforeWriting);
  }

  #parse(text: string): Config {
    return parseConfig(text, { ...this.options, file: this.file.path });
  }

  #change({ was, from, entry }: EntryChange): void {
    const { extensions, invalid: unread } = this.config;
    const name = from ?? entry?.name ?? '';
    const now = extensions.find((it) => it.name === name);
    if (now && isDeepStrictEqual(now, entry)) return;
    if (!isDeepStrictEqual(now, was) && (now || entry)) {
      throw invalid(`The entry "${name}" was changed in the file too. ${this.#instead}`);
    }
    if (entry?.name !== from && [...extensions, ...unread].some((it) => it.name === entry?.name)) {
      throw invalid(`An entry "${entry?.name}" was added to the file too. ${this.#instead}`);
    }
    const wanted = [...extensions.filter((it) => it !== now), ...(entry ? [entry] : [])];
    const elsewhere = findSecrets({ extensions: now && [now] })
      .map(({ value }) => value)
      .filter((value) => !this.#text.includes(value) && !this.hasValue(value));
    // A field can be written in several ways, as arguments can within the command. So if changing
    // the fields that differ is not enough, the command is written anew, and then the whole entry.
    for (const base of [now, now && { ...now, cmd: undefined, args: undefined }, undefined]) {
      const text = this.#rewritten(name, base, entry);
      if (text === undefined || elsewhere.some((secret) => text.includes(secret))) continue;
      if (!this.#says(text, wanted)) continue;
      this.#text = text;
      return;
    }
    throw invalid(
      `The entry "${name}" cannot be changed by itself, as when entries share a YAML anchor or a value comes from an envFile. ${this.#instead}`,
    );
  }

  /** With a `base`, only the fields that differ from it are written. */
  #rewritten(from: string, base?: ExtensionConfig, entry?: ExtensionConfig): string | undefined {
    const listed = (text: string): JsonObject => Object(this.#editor.read(text)).extensions || {};
    const oldKey = keyOf(listed(this.#text), from) ?? from;
    const key = entry && entry.name !== from ? entry.name : oldKey;
    try {
      const text =
        key === oldKey ? this.#text : this.#editor.rename(this.#text, ['extensions', oldKey], key);
      const { [key]: written, ...others } = listed(text);
      const extensions = entry
        ? { ...listed(text), [key]: patchEntry(written, base, entry) }
        : others;
      return this.#editor.write(text, { ...Object(this.#editor.read(text)), extensions });
    } catch (error) {
      // An alias whose anchor went with the entry.
      if (error instanceof Error && /alias/i.test(error.message)) return undefined;
      throw error;
    }
  }

  #says(text: string, wanted: readonly ExtensionConfig[]): boolean {
    const byName = (all: readonly ExtensionConfig[]) => new Map(all.map((it) => [it.name, it]));
    const { extensions } = this.#parse(text);
    return isDeepStrictEqual(byName(extensions), byName(wanted));
  }
}

function invalid(message: string): ToolyardError {
  return new ToolyardError('CONFIG_INVALID', message);
}

/** An entry may have a `name` of its own, which counts in place of its key. */
function keyOf(listed: JsonObject, name: string): string | undefined {
  const nameOf = (key: string): string => String(Object(listed[key]).name || key);
  return Object.keys(listed).find((key) => nameOf(key).trim().normalize() === name);
}
