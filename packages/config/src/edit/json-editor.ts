import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import {
  applyEdits,
  type Edit,
  findNodeAtLocation,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  visit,
} from 'jsonc-parser';
import type { RenamingEditor } from './editor.js';

/** Edits JSON, which may have comments. The parser's own `modify` drops those around what it removes. */
export const jsonEditor: RenamingEditor = {
  read(text) {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    return errors.length > 0 ? undefined : dataOf(root);
  },

  rename(text, path, name) {
    const key = nodeAt(text, [...path])?.parent?.children?.[0];
    return key ? applyEdits(text, [over(key, JSON.stringify(name))]) : text;
  },

  write: (text, value) =>
    changes(dataOf(parseTree(text)), value, []).reduce(
      (all, [path, item]) => applyEdits(all, editsFor(all, path, item)),
      text,
    ),
};

/** The parser's own `parse` takes a member named `__proto__` for the prototype. */
function dataOf(node: Node | undefined): unknown {
  const children = node?.children ?? [];
  if (node?.type === 'array') return children.map(dataOf);
  if (node?.type !== 'object') return node?.value;
  return Object.fromEntries(children.map((member) => (member.children ?? []).map(dataOf)));
}

function editsFor(text: string, path: JSONPath, value: unknown): Edit[] {
  const node = nodeAt(text, path);
  if (!node) {
    const holder = nodeAt(text, path.slice(0, -1));
    return holder ? appending(text, holder, path.at(-1), value) : [];
  }
  if (value === undefined)
    return removing(text, node.parent?.type === 'property' ? node.parent : node);
  const printed = print(text, value, indentAt(text, node.offset));
  return [over(node, commentsIn(text, node) + printed)];
}

function removing(text: string, member: Node): Edit[] {
  const siblings = member.parent?.children ?? [];
  const comma =
    commaAfter(text, member) ?? commaAfter(text, siblings[siblings.indexOf(member) - 1]);
  const comments = commentsIn(text, member);
  const isAlone = !comments && /^,?[ \t]*\n/.test(text.slice(endOf(member)));
  const isLastInLine = !comments && /^[}\]]/.test(text.slice(endOf(member)));
  const space = isAlone ? /\n[ \t]*$/ : isLastInLine ? /(?<=,) $/ : undefined;
  const lead = space?.exec(text.slice(0, member.offset))?.[0].length ?? 0;
  return [
    { offset: member.offset - lead, length: member.length + lead, content: comments },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: '' }]),
  ];
}

function appending(text: string, holder: Node, key: unknown, value: unknown): Edit[] {
  const last = holder.children?.at(-1);
  const inside = text.slice(holder.offset, endOf(holder) - 1);
  const outer = indentAt(text, holder.offset);
  const isInline = last !== undefined && !inside.includes('\n');
  const indent = outer + unitOf(text);
  const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
  const content = isInline
    ? ` ${label}${JSON.stringify(value)}`
    : `\n${indent}${label}${print(text, value, indent)}${inside.includes('\n') ? '' : `\n${outer}`}`;
  const needsComma = last !== undefined && commaAfter(text, last) === undefined;
  return [
    ...(needsComma ? [{ offset: endOf(last), length: 0, content: ',' }] : []),
    { offset: holder.offset + inside.trimEnd().length, length: 0, content },
  ];
}

function commaAfter(text: string, member: Node | undefined): number | undefined {
  if (!member) return undefined;
  const gap = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*,/.exec(text.slice(endOf(member)))?.[0];
  return gap === undefined ? undefined : endOf(member) + gap.length - 1;
}

/** Each on a line of its own, to stand where the node stood. */
function commentsIn(text: string, node: Node): string {
  const lineBreak = `\n${indentAt(text, node.offset)}`;
  let comments = '';
  visit(text, {
    onComment(offset, length) {
      if (offset < node.offset || offset >= endOf(node)) return;
      comments += text.slice(offset, offset + length) + lineBreak;
    },
  });
  return comments;
}

function print(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, undefined, unitOf(text)).replaceAll('\n', `\n${indent}`);
}

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(text);
  return root && findNodeAtLocation(root, path);
}

const over = ({ offset, length }: Node, content: string): Edit => ({ offset, length, content });
const endOf = ({ offset, length }: Node): number => offset + length;
const unitOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';

/** The places that differ, each with its new value, or with `undefined` if it has none. */
function changes(before: unknown, after: unknown, path: JSONPath): [JSONPath, unknown][] {
  if (isDeepStrictEqual(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after)) {
    const dropped = before.map((_, index) => index).slice(after.length);
    return [
      ...after.flatMap((item, index) => changes(before[index], item, [...path, index])),
      ...dropped.reverse().map((index): [JSONPath, unknown] => [[...path, index], undefined]),
    ];
  }
  if (!isJsonObject(before) || !isJsonObject(after)) return [[path, after]];
  const own = (map: JsonObject, key: string) => (Object.hasOwn(map, key) ? map[key] : undefined);
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    changes(own(before, key), own(after, key), [...path, key]),
  );
}
