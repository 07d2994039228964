import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Config, parseConfig } from '@toolyard/config';
import { type ExtensionConfig, isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { writeFileAtomic } from '@toolyard/sdk/node';
import { decodeText } from '@toolyard/sdk/text';
import type { Editor } from './editor.js';
import { jsonEditor } from './json-editor.js';
import { patchEntry } from './patch-entry.js';
import { yamlEditor } from './yaml-editor.js';

const INSTEAD = 'Nothing was changed. Save as a new file instead.';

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
    const { extensions, invalid } = file.config;
    const root = file.#editor.read(file.#text) ?? {};
    const listed = isJsonObject(root) ? root.extensions || {} : undefined;
    const isGoose =
      /goose[/\\]config(?:[/\\]config)?\.yaml$/i.test(path) || /^GOOSE_/m.test(file.#text);
    const isOurs =
      isJsonObject(listed) &&
      !Object.keys(Object(root)).some((key) => /^mcp|servers$/i.test(key)) &&
      [...extensions, ...invalid].every(({ name }) => keyOf(listed, name) !== undefined);
    if (isOurs && !isGoose) return file;
    throw new ToolyardError(
      'CONFIG_INVALID',
      'It is not YAML or JSON in Toolyard’s own format, and another client could not read what Toolyard writes.',
    );
  }

  get config(): Config {
    return parseConfig(this.#text, { file: this.path });
  }

  /** Whether the file has this text in it already. */
  holds(text: string): boolean {
    return this.#decoded.text.includes(text);
  }

  /** Throws if the file's entry has changed meanwhile, or cannot be made to say the new one. */
  change({ was, from, entry }: Change): void {
    const { extensions } = this.config;
    const name = from ?? entry?.name ?? '';
    const now = extensions.find((it) => it.name === name);
    if (now && isDeepStrictEqual(now, entry)) return;
    if (!isDeepStrictEqual(now, was) && (now || entry)) {
      const message = `The entry "${name}" was changed in the file too. ${INSTEAD}`;
      throw new ToolyardError('CONFIG_INVALID', message);
    }
    const wanted = [...extensions.filter((it) => it !== now), ...(entry ? [entry] : [])];
    // One field can be written in several ways, and an anchor may serve other entries too.
    for (const base of [now, undefined]) {
      const text = this.#rewritten(name, base, entry);
      if (text === undefined || !this.#says(text, wanted)) continue;
      this.#text = text;
      return;
    }
    const message = `The entry "${name}" cannot be changed without changing others, as when they share a YAML anchor. ${INSTEAD}`;
    throw new ToolyardError('CONFIG_INVALID', message);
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

/** An entry may have a `name` of its own, which counts in place of its key. */
function keyOf(listed: JsonObject, name: string): string | undefined {
  const nameOf = (key: string): string => String(Object(listed[key]).name || key);
  return Object.keys(listed).find((key) => nameOf(key).trim().normalize() === name);
}
