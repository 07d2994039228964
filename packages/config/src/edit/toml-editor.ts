import { isDeepStrictEqual } from 'node:util';
import { isJsonObject } from '@toolyard/core';
import type { AST } from 'toml-eslint-parser';
import { tomlTree } from '../syntax/toml-tree.js';
import { SyntaxFault, toValue } from '../syntax/tree.js';
import type { Editor } from './editor.js';
import { lineEnd, lineStart, type Span, splice, withoutLines } from './lines.js';
import { startsWith, type TomlMember, TomlMembers, type TomlPath } from './toml-members.js';
import { tomlPair, tomlTables, tomlValue } from './toml-print.js';

/** Edits TOML within the ranges that its parser gives, so that all else keeps its spelling. */
export const tomlEditor: Editor = {
  read(text) {
    try {
      return toValue(tomlTree(text));
    } catch (error) {
      if (error instanceof SyntaxFault) return undefined;
      throw error;
    }
  },

  write(text, value) {
    const pass = (from: string): string =>
      changes(tomlEditor.read(from), value, []).reduce(
        (all, [path, item]) => (item === undefined ? remove(all, path) : set(all, path, item)),
        from,
      );
    // A table without a header goes with its last member, and comes back empty in the second pass.
    return pass(pass(text));
  },
};

/** The places that differ, each with its new value, or with `undefined` if it has none. */
function changes(before: unknown, after: unknown, path: TomlPath): [TomlPath, unknown][] {
  if (isDeepStrictEqual(before, after)) return [];
  // Items that have a header each can only be tables.
  const shape = (items: unknown[]): string => items.map(isJsonObject).join();
  if (Array.isArray(before) && Array.isArray(after) && shape(before) === shape(after))
    return after.flatMap((item, index) => changes(before[index], item, [...path, index]));
  if (!isJsonObject(before) || !isJsonObject(after)) return [[path, after]];
  return Object.keys({ ...after, ...before }).flatMap((key) =>
    changes(before[key], after[key], [...path, key]),
  );
}

function set(text: string, path: TomlPath, value: unknown): string {
  const members = new TomlMembers(text);
  const [old] = members.under(path);
  if (!old) return add(text, members, path, value);
  const { node } = old;
  if (node.type === 'TOMLTable' || old.path.length > path.length)
    return set(remove(text, path), path, value);
  const { range } = node.type === 'TOMLKeyValue' ? node.value : node;
  return replace(text, members, range, tomlValue(value));
}

function add(text: string, members: TomlMembers, path: TomlPath, value: unknown): string {
  const [holder] = members.all
    .filter((member) => startsWith(path, member.path) && tableOf(member) !== undefined)
    .sort((one, other) => other.path.length - one.path.length);
  const table = holder && tableOf(holder);
  const key = path.slice(holder?.path.length ?? 0);
  if (table?.type === 'TOMLInlineTable') {
    const end = table.body.at(-1)?.range[1];
    return end === undefined
      ? replace(text, members, table.range, `{ ${tomlPair(key, value)} }`)
      : splice(text, [end, end], `, ${tomlPair(key, value)}`);
  }
  const parent = path.slice(0, -1);
  const siblings = members.under(parent);
  const isDotted = key.length > 1 && siblings.some(({ node }) => node.type === 'TOMLKeyValue');
  // In an entry that has its fields on lines, a further map gets a line too.
  const isField = key.length === 1 && Boolean(table?.body.length);
  if (!isDotted && !isField && (isJsonObject(value) || key.length > 1)) {
    const tables = isJsonObject(value)
      ? tomlTables(path, value)
      : tomlTables(parent, { [String(path.at(-1))]: value });
    const last = parent.length > 0 ? siblings.at(-1) : undefined;
    if (!last) return text.trim() ? `${text.replace(/\n?$/, '\n')}\n${tables}\n` : `${tables}\n`;
    const end = lineEnd(text, last.node.range[1]);
    return splice(text, [end, end], `\n\n${tables}`);
  }
  const body = table?.body ?? members.program.body[0].body;
  const last = body.findLast(({ type }) => type === 'TOMLKeyValue') ?? table;
  if (!last) return `${tomlPair(key, value)}\n${text}`;
  const indent = text.slice(lineStart(text, last.range[0]), last.range[0]);
  const end = lineEnd(text, last.range[1]);
  return splice(text, [end, end], `\n${indent}${tomlPair(key, value)}`);
}

function remove(text: string, path: TomlPath): string {
  const members = new TomlMembers(text);
  const node = members.under(path).at(-1)?.node;
  if (!node) return text;
  const [start, end] = node.range;
  if (node.parent.type === 'TOMLInlineTable') {
    const { tokens } = members.program;
    const next = tokens.findIndex(({ range }) => range[0] >= end);
    const previous = tokens.findLastIndex(({ range }) => range[1] <= start);
    const span: Span =
      tokens[next]?.value === ','
        ? [start, tokens[next + 1]?.range[0] ?? end]
        : [tokens[previous]?.value === ',' ? (tokens[previous]?.range[0] ?? start) : start, end];
    return remove(replace(text, members, span, ''), path);
  }
  const lines: Span = [lineStart(text, start), lineEnd(text, end)];
  const comments = commentsIn(text, members, lines);
  return remove(
    comments ? splice(text, lines, comments.trimEnd()) : withoutLines(text, lines),
    path,
  );
}

/** The comments within what is replaced go above its line. */
function replace(text: string, members: TomlMembers, span: Span, content: string): string {
  const statement = members.all.find(
    ({ node }) => node.type === 'TOMLKeyValue' && node.range[1] >= span[1],
  );
  const top = lineStart(text, statement?.node.range[0] ?? span[0]);
  return splice(splice(text, span, content), [top, top], commentsIn(text, members, span));
}

function commentsIn(text: string, { program }: TomlMembers, [start, end]: Span): string {
  return program.comments
    .filter(({ range }) => range[0] >= start && range[0] < end)
    .map(({ range }) => `${text.slice(...range)}\n`)
    .join('');
}

function tableOf({ node }: TomlMember): AST.TOMLTable | AST.TOMLInlineTable | undefined {
  const value = node.type === 'TOMLKeyValue' ? node.value : node;
  return value.type === 'TOMLTable' || value.type === 'TOMLInlineTable' ? value : undefined;
}
