import { isDeepStrictEqual } from 'node:util';
import { isJsonObject } from '@toolyard/core';
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Pair,
  parseDocument,
  stringify,
} from 'yaml';
import type { Editor } from './editor.js';

/** Edits YAML. Every scalar is read as text, so that `1.10` and `007` are written back as they are. */
export const yamlEditor: Editor = {
  read: (text) => parse(text).toJS(),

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
  return document.toString({
    lineWidth: 0,
    indent: /^( +)[^\s#-]/m.exec(before)?.[1]?.length ?? 2,
    indentSeq: !/^( *)[^\s#-].*:\n\1- /m.test(before),
    flowCollectionPadding: /[[{] /.test(before) && !/\[[^\s\]]/.test(before),
  });
}

/** The node for a value, with as much of the old node, and so of its comments, as still holds. */
function merged(node: unknown, value: unknown, document: Document): unknown {
  const holds = (one: unknown, wanted: unknown): boolean =>
    isNode(one) && isDeepStrictEqual(one.toJS(document), wanted);
  if (holds(node, value)) return node;
  if (isMap(node) && isJsonObject(value)) {
    if (node.items.length === 0) node.flow = false;
    const pairs = new Map(node.items.map((pair) => [String(pair.key), pair]));
    node.items = Object.entries(value).map(([key, item]) => {
      const pair = pairs.get(key) ?? new Pair(replaced(undefined, key));
      pair.value = merged(pair.value, item, document);
      return pair;
    });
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
    node.items = value.map((item, index) => kept[index] ?? merged(before[index], item, document));
    return node;
  }
  return replaced(node, value);
}

/** The default schema quotes a text such as `true`, and the other one then keeps those quotes. */
function replaced(old: unknown, value: unknown): unknown {
  const node = parse(stringify(value, { aliasDuplicateObjects: false, lineWidth: 0 })).contents;
  if (!isNode(old) || !node) return node;
  const { comment, commentBefore, spaceBefore } = old;
  // A comment after an empty value would end up below all that is put there.
  const isFilled = isScalar(old) && !isScalar(node);
  const before = [commentBefore, isFilled && comment].filter(Boolean).join('\n') || undefined;
  return Object.assign(node, { spaceBefore, commentBefore: before, comment: !isFilled && comment });
}
