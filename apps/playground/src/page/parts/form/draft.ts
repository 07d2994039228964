import type { JsonObject } from '@toolyard/core';
import { exactNumber, parseJson } from '@toolyard/core/json';
import { isObject, parseObject, pretty } from '../../link/json.js';

/** A longer list or object stays one box of JSON, since a field for each member would freeze the page. */
const MOST_ROWS = 200;
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

/** What the user has entered, as it was typed. A field that is not set has no draft. */
export type Draft = Typed | Collection;

interface Typed {
  kind: 'text' | 'number' | 'json';
  text: string;
}

export interface Collection {
  kind: 'list' | 'object';
  rows: Row[];
}

/** An item of a list, or a member of an object. */
export interface Row {
  /** Stays the same while the row is moved or renamed. */
  id: number;
  key?: string;
  /** The user types this row's key, so it is no declared field even if it is spelt like one. */
  isAdded?: boolean;
  draft?: Draft;
}

export function rowsOf(draft: Draft | undefined): Row[] {
  return draft && 'rows' in draft ? draft.rows : [];
}

export function withRow(rows: Row[], row: Omit<Row, 'id'>): Row[] {
  return [...rows, { ...row, id: Math.max(-1, ...rows.map(({ id }) => id)) + 1 }];
}

/** The draft of `holder[key]`. It takes the holder, because that has a number's digits. */
export function draftAt(holder: object, key: string | number): Draft {
  const digits = exactNumber(holder, key);
  return digits ? { kind: 'number', text: digits } : draftOf(Object(holder)[key]);
}

export function draftOf(value: unknown): Draft {
  if (typeof value === 'string') return { kind: 'text', text: value };
  if (typeof value !== 'object' || !value || Object.keys(value).length > MOST_ROWS)
    return { kind: 'json', text: pretty(value) };
  const rows = Object.keys(value).map((key, id) => ({ id, key, draft: draftAt(value, key) }));
  return { kind: isObject(value) ? 'object' : 'list', rows };
}

/** A draft as JSON. If the draft has a mistake, so has the text. */
export function textOf(draft: Draft | undefined, margin = '\n'): string {
  if (!draft) return '';
  if (!('rows' in draft))
    return draft.kind === 'text' ? JSON.stringify(draft.text) : draft.text.trim();
  const [open, close] = draft.kind === 'list' ? '[]' : '{}';
  const inner = `${margin}  `;
  const lines = draft.rows.map(({ key = '', draft: member }) => {
    const name = draft.kind === 'list' ? '' : `${JSON.stringify(key)}: `;
    return inner + name + textOf(member, inner);
  });
  return `${open}${lines.join(',')}${lines.length > 0 ? margin : ''}${close}`;
}

/** What is wrong with the text of one box. */
export function mistakeIn({ kind, text }: Typed): string | undefined {
  if (kind === 'number' && !JSON_NUMBER.test(text.trim()))
    return 'is not a number. Write it like 12, 0.5 or -1.5e3.';
  try {
    if (kind === 'json') parseJson(text);
    return undefined;
  } catch {
    return 'is not valid JSON. Write it like "text", 12, true, [1, 2] or {"a": 1}.';
  }
}

/** The object that a form holds. It throws an error that names the first field with a mistake. */
export function valueOfForm(draft: Draft | undefined): JsonObject {
  if (draft) check(draft, []);
  return parseObject(textOf(draft), 'The values');
}

function check(draft: Draft, path: string[]): void {
  const refuse = (at: string[], mistake: string) =>
    new Error(`${at.length > 0 ? `"${at.join(' › ')}"` : 'The form'} ${mistake}`);
  if (!('rows' in draft)) {
    const mistake = mistakeIn(draft);
    if (mistake) throw refuse(path, mistake);
    return;
  }
  const seen = new Set<string>();
  for (const [index, row] of draft.rows.entries()) {
    const name = draft.kind === 'list' ? `item ${index + 1}` : row.key;
    if (name === undefined) throw refuse(path, 'has a field with no name. Name it or remove it.');
    if (seen.has(name)) throw refuse([...path, name], 'is there twice. Rename or remove one.');
    if (!row.draft) throw refuse([...path, name], 'is blank. Fill it in or remove it.');
    seen.add(name);
    check(row.draft, [...path, name]);
  }
}
