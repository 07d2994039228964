import { isDeepStrictEqual } from 'node:util';
import { isJsonObject } from '@toolyard/core';
import {
  type Document,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Pair,
  parseDocument,
  stringify,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { RenamingEditor } from './editor.js';
import { keepLayout } from './keep-layout.js';

/** Edits YAML. Every scalar is read as text, so that `1.10` and `007` are written back as they are. */
export const yamlEditor: RenamingEditor = {
  read(text) {
    const document = parse(text);
    return document.errors.length > 0 ? undefined : document.toJS();
  },

  rename(text, path, name) {
    const document = parse(text);
    const holder = document.getIn(path.slice(0, -1), true);
    const pair = isMap(holder) && holder.items.find(({ key }) => String(key) === path.at(-1));
    if (pair) pair.key = replaced(pair.key, name);
    return print(document, text);
  },

  write(text, value) {
    const document: Document = parse(text);
    document.contents = merged(document.contents, value, document) as Document['contents'];
    return print(document, text);
  },
};

function parse(text: string): Document {
  return parseDocument(text, { schema: 'failsafe', uniqueKeys: false });
}

function print(document: Document, before: string): string {
  const style = {
    lineWidth: 0,
    indent: /^( +)[^\s#-]/m.exec(before)?.[1]?.length ?? 2,
    indentSeq: !/^( *)[^\s#-].*:\n\1- /m.test(before),
    flowCollectionPadding: /[[{] /.test(before) && !/\[[^\s\]]/.test(before),
  };
  const edited = document.toString(style);
  const original = parse(before);
  if (!original.contents) return edited;
  const laidOut = keepLayout(before, original.toString(style), edited);
  // Old lines may not fit beside new ones, as where the file's indentation varies.
  return isDeepStrictEqual(yamlEditor.read(laidOut), yamlEditor.read(edited)) ? laidOut : edited;
}

/** The node for a value, with as much of the old node, and so of its comments, as still holds. */
function merged(node: unknown, value: unknown, document: Document): unknown {
  const holds = (one: unknown, wanted: unknown): boolean =>
    isNode(one) && isDeepStrictEqual(one.toJS(document), wanted);
  if (holds(node, value)) return node;
  if (isMap(node) && isJsonObject(value)) {
    if (node.items.length === 0) node.flow = false;
    const pairs = new Map(node.items.map((pair) => [String(pair.key), pair]));
    const added = Object.keys(value)
      .filter((key) => !pairs.has(key))
      .map((key) => new Pair(replaced(undefined, key)));
    const kept = [...pairs].flatMap(([key, pair]) => (Object.hasOwn(value, key) ? pair : []));
    const items = [...kept, ...added];
    for (const pair of items) pair.value = merged(pair.value, value[String(pair.key)], document);
    setItems(node, items);
    return node;
  }
  if (isSeq(node) && Array.isArray(value)) {
    const unused = [...node.items];
    const kept = value.map((item) => {
      const index = unused.findIndex((one) => holds(one, item));
      return index < 0 ? undefined : unused.splice(index, 1)[0];
    });
    // A changed item takes the comments of the one that stood in its place.
    const before = node.items.map((one) => (unused.includes(one) ? one : undefined));
    const items = value.map((item, index) => kept[index] ?? merged(before[index], item, document));
    setItems(
      node,
      items,
      (old, index) => before[index] === old && index < items.length && !kept[index],
    );
    return node;
  }
  return replaced(node, value);
}

/** The comments of an item that goes are left where it stood. `livesOn` tells which was only changed. */
function setItems(
  holder: YAMLMap | YAMLSeq,
  items: unknown[],
  livesOn = (_item: unknown, _index: number) => false,
): void {
  let left: string[] = [];
  let hadSpace = false;
  for (const [index, item] of holder.items.entries()) {
    const stays = items.includes(item) ? item : livesOn(item, index) && items[index];
    const own = isPair(item) ? item.key : item;
    const heir = isPair(stays) ? stays.key : stays;
    if (!isNode(heir)) {
      if (left.length === 0) hadSpace = isNode(own) && own.spaceBefore === true;
      left.push(...commentsOf(item));
    } else if (left.length > 0) {
      heir.commentBefore = linesOf(...left, heir.commentBefore);
      heir.spaceBefore ||= hadSpace;
      left = [];
    }
  }
  holder.items = items;
  if (left.length === 0) return;
  // A comment after `{}` or `[]` cannot have several lines.
  if (items.length === 0 || holder.flow)
    holder.commentBefore = linesOf(holder.commentBefore, ...left);
  else holder.comment = linesOf(...left, holder.comment);
}

function commentsOf(node: unknown): string[] {
  if (isPair(node)) return [node.key, node.value].flatMap(commentsOf);
  if (!isNode(node)) return [];
  const inner = 'items' in node ? node.items.flatMap(commentsOf) : [];
  return [node.commentBefore, ...inner, node.comment].flatMap((comment) => comment || []);
}

function linesOf(...comments: (string | null | undefined)[]): string | undefined {
  return comments.filter(Boolean).join('\n') || undefined;
}

/** The default schema quotes a text such as `true`, and the other one then keeps those quotes. */
function replaced(old: unknown, value: unknown): unknown {
  const node = parse(stringify(value, { aliasDuplicateObjects: false, lineWidth: 0 })).contents;
  if (!isNode(old) || !node) return node;
  const { comment, commentBefore, spaceBefore } = old;
  if (isScalar(old) && isScalar(node)) {
    return Object.assign(node, { comment, commentBefore, spaceBefore });
  }
  // A comment after an empty value would end up below all that is put there.
  return Object.assign(node, { spaceBefore, commentBefore: linesOf(...commentsOf(old)) });
}
