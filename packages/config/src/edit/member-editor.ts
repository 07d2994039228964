import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { applyPatch, structuredPatch } from 'diff';
import { parseDocument } from 'yaml';
import { syntaxOf } from '../syntax/syntax-of.js';
import type { Editor } from './editor.js';
import { jsonEditor } from './json-editor.js';
import { lineEnd, lineStart, type Span, splice, withoutLines } from './lines.js';
import { jsonSpans, onlyJsonMap, type SpansOf, tomlSpans, yamlSpans } from './member-spans.js';
import { refusal } from './text-file.js';
import { tomlEditor } from './toml-editor.js';
import { yamlEditor } from './yaml-editor.js';

type Path = readonly string[];

interface Syntax {
  editor: Editor;
  spans: SpansOf;
  /** Matches a line that has only a comment. */
  comment: RegExp;
}

const HASH = /^[ \t]*#/;
const JSON_SYNTAX = {
  editor: jsonEditor,
  spans: jsonSpans,
  comment: /^\s*(?:\/\/|\/\*.*\*\/\s*$)/,
};
const YAML_SYNTAX = { editor: yamlEditor, spans: yamlSpans, comment: HASH };
const TOML_SYNTAX = { editor: tomlEditor, spans: tomlSpans, comment: HASH };

/**
 * Moves whole members of a file's maps, such as a server's entry, in the syntax that the file's name
 * shows. A member's comments are those in it, at the end of its last line and right above it. Each
 * result is read back, and `CONFIG_INVALID` is thrown if anything else would have changed.
 */
export class MemberEditor {
  readonly #syntax: Syntax;

  /** Given the file's `text`, it goes by the syntax that this is in, as the config's reader does. */
  constructor(
    private readonly file: string,
    text = '',
  ) {
    const named = /\.toml$/i.test(file) ? 'toml' : /\.ya?ml$/i.test(file) ? 'yaml' : 'json';
    this.#syntax = { json: JSON_SYNTAX, toml: TOML_SYNTAX, yaml: YAML_SYNTAX }[
      syntaxOf(text) ?? named
    ];
  }

  /** The value at a path, with YAML's numbers and booleans as such, or `undefined` if there is none or the text does not parse. */
  get(text: string, path: Path = []): unknown {
    if (this.#syntax !== YAML_SYNTAX) return at(this.#syntax.editor.read(this.#begun(text)), path);
    const document = parseDocument(text, { uniqueKeys: false, merge: true, logLevel: 'error' });
    const data = document.errors.length > 0 ? undefined : unlessAliasBreaks(() => document.toJS());
    return at(data, path);
  }

  /**
   * A text to edit in place of the whole, for changes under one top-level key. Each change parses its
   * text several times, and a JSON file may have megabytes beside its servers.
   */
  focus(text: string, key: string): { part: string; whole(edited: string): string } {
    const span = this.#syntax === JSON_SYNTAX ? onlyJsonMap(text, key) : undefined;
    if (!span) return { part: text, whole: (edited) => edited };
    const [head, tail] = [`{\n${indentOf(text, span[0])}`, '\n}'];
    return {
      part: head + text.slice(...span) + tail,
      whole: (edited) => splice(text, span, edited.slice(head.length, -tail.length)),
    };
  }

  /** Sets a member, or removes it for `undefined`. All comments stay in the file. */
  set(text: string, path: Path, value: unknown): string {
    const { editor } = this.#syntax;
    const start = this.#begun(text);
    const data = withMember(editor.read(start), path, value);
    const result = unlessAliasBreaks(() => editor.write(start, data));
    const wanted = withMember(this.get(start), path, value);
    if (result !== undefined && this.#says(result, wanted)) return result;
    throw this.#entangled(path);
  }

  /** Removes members together with their comments. Give them in the order of the text. */
  cut(text: string, ...paths: Path[]): string {
    // From the end, so that a YAML alias goes before its anchor.
    return (
      this.#cutAtOnce(text, paths) ??
      paths.reduceRight((rest, path) => this.#cutOne(rest, path), text)
    );
  }

  /** Parses the text a few times for all members, if taking out their lines is all that it needs. */
  #cutAtOnce(text: string, paths: readonly Path[]): string | undefined {
    const spans = paths.flatMap(this.#syntax.spans(text)).sort(([one], [other]) => one - other);
    const lines = spans.map((span) => this.#linesOf(text, span)).filter((it) => it !== undefined);
    const hasComma = ([, end]: Span) => /^[ \t]*,/.test(text.slice(end, lineEnd(text, end)));
    if (lines.length < spans.length) return undefined;
    if (this.#syntax === JSON_SYNTAX && !spans.every(hasComma)) return undefined;
    const wanted = paths.reduce((data, path) => withMember(data, path, undefined), this.get(text));
    const result = lines.reduceRight(withoutLines, text);
    return this.#says(result, wanted) ? result : undefined;
  }

  #cutOne(text: string, path: Path): string {
    const spans = this.#syntax.spans(text)(path);
    const lines = spans.map((span) => this.#linesOf(text, span)).filter((it) => it !== undefined);
    const [own] = lines;
    if (!own || lines.length < spans.length) return this.set(text, path, undefined);
    if (this.#syntax === JSON_SYNTAX) {
      // The editor knows which comma must go with it.
      const comma = /^[ \t]*,/.test(text.slice(spans[0]?.[1], own[1])) ? ',' : '';
      const bare = `${indentOf(text, own[0])}${JSON.stringify(path.at(-1))}: 0${comma}`;
      return this.set(splice(text, own, bare), path, undefined);
    }
    const wanted = withMember(this.get(text), path, undefined);
    const result = lines.reduceRight(withoutLines, text);
    if (this.#says(result, wanted)) return result;
    const holder = path.slice(0, -1);
    const wasLast = holder.length > 0 && isDeepStrictEqual(at(wanted, holder), {});
    return wasLast ? this.set(result, holder, {}) : this.set(text, path, undefined);
  }

  /** Adds a member as `source` has it, with its spelling and comments where they fit into `text`. */
  copy(text: string, path: Path, source: string): string {
    const plain = this.set(text, path, this.get(source, path));
    const from = this.#syntax.spans(source)(path);
    const to = this.#syntax.spans(plain)(path);
    const [first, last] = [to[0], to.at(-1)];
    if (!first || !last) return plain;
    const indent = indentOf(plain, first[0]);
    const parts = from.map((span) => {
      const [start, end] = this.#linesOf(source, span) ?? span;
      const old = indentOf(source, span[0]);
      const moved = (part: string) => part.replaceAll(`\n${old}`, `\n${indent}`);
      // The comma of JSON is the new neighbour's business, and a new member is always the last.
      const after = source.slice(span[1], end).replace(/^\s*,/, '');
      return moved(source.slice(start, span[1]).trimStart()) + after;
    });
    const spelt = splice(plain, [first[0], last[1]], parts.join(`\n\n${indent}`));
    return this.#says(spelt, this.get(plain)) ? spelt : plain;
  }

  /**
   * Repeats the change from `before` to `after` line by line on a text that was edited elsewhere.
   * Gives `undefined` unless the result says the same as `like`.
   */
  replay(text: string, before: string, after: string, like: string): string | undefined {
    const patch = structuredPatch('', '', before, after, '', '', { context: 1 });
    const result = applyPatch(text, patch);
    return result !== false && this.#says(result, this.get(like)) ? result : undefined;
  }

  /** An empty JSON file, or one with only comments, has no map to add to. */
  #begun(text: string): string {
    const isBlank = this.#syntax === JSON_SYNTAX && /^(?:\s|\/\/.*(?:\n|$))*$/.test(text);
    return isBlank ? `${text.trim() ? text.replace(/\n?$/, '\n') : ''}{}\n` : text;
  }

  #says(text: string, wanted: unknown): boolean {
    return wanted !== undefined && isDeepStrictEqual(this.get(text), wanted);
  }

  /** The lines of a member and its comments, unless it shares one with something else. */
  #linesOf(text: string, [from, to]: Span): Span | undefined {
    const { comment } = this.#syntax;
    const [own, end] = [lineStart(text, from), lineEnd(text, to)];
    const after = text.slice(to, end).replace(/^\s*,/, '');
    if (text.slice(own, from).trim() || (after.trim() && !comment.test(after))) return undefined;
    let start = own;
    while (start > 0 && comment.test(text.slice(lineStart(text, start - 1), start - 1)))
      start = lineStart(text, start - 1);
    // Comments at the very top are about the file.
    return [start === 0 ? own : start, end];
  }

  #entangled(path: Path): Error {
    return refusal(
      this.file,
      `"${path.join('.')}" cannot be changed by itself, as when a key is given twice or entries share a YAML anchor. Write it once and in full.`,
    );
  }
}

/** YAML throws where an alias has lost its anchor. */
function unlessAliasBreaks<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && /alias/i.test(error.message)) return undefined;
    throw error;
  }
}

function at(data: unknown, path: Path): unknown {
  return path.reduce(
    (map, key) => (isJsonObject(map) && Object.hasOwn(map, key) ? map[key] : undefined),
    data,
  );
}

function withMember(data: unknown, [key = '', ...rest]: Path, value: unknown): JsonObject {
  const members = new Map(Object.entries(isJsonObject(data) ? data : {}));
  const member = rest.length > 0 ? withMember(members.get(key), rest, value) : value;
  if (member === undefined) members.delete(key);
  else members.set(key, member);
  return Object.fromEntries(members);
}

function indentOf(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), lineEnd(text, offset)))?.[0] ?? '';
}
