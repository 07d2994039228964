import type { JsonObject } from '@toolyard/core';
import { isObject, parseLoosely, parseObject, pretty } from '../../link/json.js';
import { type EntryField, fieldsOf } from './entry-fields.js';

/** An entry as it is being typed. */
export interface Draft {
  name: string;
  type: string;
  /** By field. */
  texts: Record<string, string>;
  /** The image of a new container, when the entry's `container` says no more than that. */
  image: string;
  /** Every other field, as JSON. */
  others: string;
}

/** Spreads an entry over the form. What a box could not give back unchanged goes to `others`. */
export function draftOf(entry: JsonObject): Draft {
  const { name, type, enabled, ...rest } = entry;
  const texts: Draft['texts'] = {};
  for (const field of fieldsOf(String(type))) {
    const text = write(field, rest[field.key]);
    const fits = field.key in rest && fitsBox(field, text, rest[field.key]);
    texts[field.key] = fits ? text : '';
    if (fits) delete rest[field.key];
  }
  const { image = '', ...more } = isObject(rest.container) ? rest.container : {};
  const isPlain = image !== '' && Object.keys(more).length === 0;
  if (isPlain) delete rest.container;
  if (enabled === false) rest.enabled = false;
  const others = Object.keys(rest).length > 0 ? pretty(rest) : '';
  return {
    name: String(name),
    type: String(type),
    texts,
    image: isPlain ? String(image) : '',
    others,
  };
}

/** The entry that a draft means. Throws if a box cannot be read. */
export function entryOf({
  name,
  type,
  texts,
  image,
  others,
}: Draft): JsonObject & { name: string } {
  const fields = fieldsOf(type).flatMap((field) => {
    const text = texts[field.key] ?? field.starter ?? '';
    return text.trim() ? [[field.key, read(field, text)]] : [];
  });
  const rest = parseObject(others, 'The other fields');
  const container = { ...(isObject(rest.container) && rest.container), image: image.trim() };
  return {
    ...rest,
    ...Object.fromEntries(fields),
    ...(container.image && { container }),
    type,
    name,
  };
}

function fitsBox(field: EntryField, text: string, value: unknown): boolean {
  try {
    return pretty(read(field, text)) === pretty(value);
  } catch {
    // A value with a line break reads back as a line with no name.
    return false;
  }
}

function write({ kind, separator }: EntryField, value: unknown): string {
  if (kind === 'json') return pretty(value);
  if (Array.isArray(value)) return value.join('\n');
  if (!isObject(value)) return String(value ?? '');
  return Object.entries(value)
    .map((pair) => pair.join(separator))
    .join('\n');
}

function read({ kind, label, separator = '=' }: EntryField, text: string): unknown {
  if (kind === 'number' || kind === 'json') return parseLoosely(text);
  if (kind === 'python') return text;
  if (kind === 'text' || kind === 'choice') return text.trim();
  const lines = text.split('\n').flatMap((line) => line.trim() || []);
  if (kind === 'lines') return lines;
  const pairs = lines.map((line, index) => {
    const at = line.indexOf(separator.trim());
    if (at < 1) throw new Error(`${label}, line ${index + 1}: write it as NAME${separator}value.`);
    return [line.slice(0, at).trim(), line.slice(at + 1).trim()];
  });
  return Object.fromEntries(pairs);
}
