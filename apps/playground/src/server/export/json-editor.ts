import { isDeepStrictEqual } from 'node:util';
import { isJsonObject } from '@toolyard/core';
import {
  applyEdits,
  findNodeAtLocation,
  type JSONPath,
  modify,
  parse,
  parseTree,
} from 'jsonc-parser';
import type { Editor } from './editor.js';

/** Edits JSON, which may have comments. */
export const jsonEditor: Editor = {
  read: (text) => parse(text),

  rename(text, path, name) {
    const root = parseTree(text);
    const key = root && findNodeAtLocation(root, [...path])?.parent?.children?.[0];
    if (!key) return text;
    return applyEdits(text, [
      { offset: key.offset, length: key.length, content: JSON.stringify(name) },
    ]);
  },

  write(text, value) {
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
    return changes(parse(text), value, []).reduce(
      (all, [path, item]) => applyEdits(all, modify(all, path, item, { formattingOptions })),
      text,
    );
  },
};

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
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    changes(before[key], after[key], [...path, key]),
  );
}
