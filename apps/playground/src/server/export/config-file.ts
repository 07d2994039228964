import { access, constants, readFile, realpath, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Config, findSecrets, parseConfig } from '@toolyard/config';
import { type ExtensionConfig, isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { hasCode, writeFileAtomic } from '@toolyard/sdk/node';
import { decodeText } from '@toolyard/sdk/text';
import { valuesOf } from '../secrets/values.js';
import type { Editor } from './editor.js';
import { jsonEditor } from './json-editor.js';
import { patchEntry } from './patch-entry.js';
import { yamlEditor } from './yaml-editor.js';

const INSTEAD = 'Nothing was changed. Save as a new file instead.';
/** What the config's reader forgives in text that was copied, and the editors would misread. */
const FROM_A_WEB_PAGE = /^```|^[ \t-]*(?:[^\s#]+ *: *)?\u00a0/m;

/** One entry to add, replace or remove. */
export interface Change {
  /** The entry as the file had it when it was read. Absent for a new one. */
  was?: ExtensionConfig;
  /** Its name in the file, also where it could not be read. Absent for a new one. */
  from?: string;
  /** Absent to remove it. */
  entry?: ExtensionConfig;
}

/** The user's config file as it is now, with changes made in memory until `write`. */
export class ConfigFile {
  readonly #editor: Editor;
  readonly #decoded: { text: string; bom: boolean };
  #text: string;

  private constructor(
    private readonly path: string,
    private readonly bytes: Buffer,
  ) {
    this.#decoded = decodeText(bytes, { fallback: 'windows-1252' });
    this.#text = this.#decoded.text.replace(/\r\n?/g, '\n');
    this.#editor = /^\s*[{/]/.test(this.#text) ? jsonEditor : yamlEditor;
  }

  /** Rejects if the file cannot be parsed, or is not one that the playground may write. */
  static async open(path: string): Promise<ConfigFile> {
    const file = new ConfigFile(path, await readFile(path));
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
      throw invalid('Take its no-break spaces or Markdown fence out first.');
    }
    if (!isOurs || isGoose) {
      throw invalid(
        'It is not YAML or JSON in Toolyard’s own format, and another client could not read what Toolyard writes.',
      );
    }
    if (await isReadOnly(path)) throw invalid('It is read-only, or its folder is.');
    return file;
  }

  get config(): Config {
    return parseConfig(this.#text, { file: this.path });
  }

  /** Whether the file has this word in it, as the name of a variable may be. */
  mentions(word: string): boolean {
    return this.#decoded.text.split(/\W+/).includes(word);
  }

  /** Whether one of the file's values is just this. */
  hasValue(text: string): boolean {
    return valuesOf(this.#editor.read(this.#text)).some(({ value }) => String(value) === text);
  }

  /** Throws if one of the file's entries has changed meanwhile, or cannot be made to say the new one. */
  apply(changes: readonly Change[]): void {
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

  /** Sets fields of the `plugins` section, and removes those that are `undefined`. */
  setPlugins(fields: JsonObject): void {
    const root: JsonObject = Object(this.#editor.read(this.#text));
    const members = Object.entries({ ...Object(root.plugins), ...fields });
    const plugins = Object.fromEntries(members.filter(([, value]) => value !== undefined));
    this.#text = this.#editor.write(this.#text, { ...root, plugins });
  }

  /** Writes the changes as UTF-8, with the line endings that the file had. */
  async write(): Promise<void> {
    if (!this.bytes.equals(await readFile(this.path))) {
      throw new ToolyardError('UNAVAILABLE', 'The file has just been changed. Save again.');
    }
    const { text: before, bom } = this.#decoded;
    const text = before.includes('\r\n') ? this.#text.replaceAll('\n', '\r\n') : this.#text;
    if (text !== before) await writeFileAtomic(this.path, (bom ? '\uFEFF' : '') + text);
  }

  #change({ was, from, entry }: Change): void {
    const { extensions, invalid: unread } = this.config;
    const name = from ?? entry?.name ?? '';
    const now = extensions.find((it) => it.name === name);
    if (now && isDeepStrictEqual(now, entry)) return;
    if (!isDeepStrictEqual(now, was) && (now || entry)) {
      throw invalid(`The entry "${name}" was changed in the file too. ${INSTEAD}`);
    }
    if (entry?.name !== from && [...extensions, ...unread].some((it) => it.name === entry?.name)) {
      throw invalid(`An entry "${entry?.name}" was added to the file too. ${INSTEAD}`);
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
      `The entry "${name}" cannot be changed by itself, as when entries share a YAML anchor or a value comes from an envFile. ${INSTEAD}`,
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
    const { extensions } = parseConfig(text, { file: this.path });
    return isDeepStrictEqual(byName(extensions), byName(wanted));
  }
}

function invalid(message: string): ToolyardError {
  return new ToolyardError('CONFIG_INVALID', message);
}

/** A file is replaced and not written into, which its own permissions would not stop. */
async function isReadOnly(path: string): Promise<boolean> {
  const file = await realpath(path);
  try {
    await Promise.all([file, dirname(file)].map((it) => access(it, constants.W_OK)));
  } catch (error) {
    if (hasCode(error, 'EACCES', 'EPERM', 'EROFS')) return true;
    throw error;
  }
  return ((await stat(file)).mode & 0o222) === 0;
}

/** An entry may have a `name` of its own, which counts in place of its key. */
function keyOf(listed: JsonObject, name: string): string | undefined {
  const nameOf = (key: string): string => String(Object(listed[key]).name || key);
  return Object.keys(listed).find((key) => nameOf(key).trim().normalize() === name);
}
