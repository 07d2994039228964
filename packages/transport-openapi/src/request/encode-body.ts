import { randomUUID } from 'node:crypto';
import { isJsonObject } from '@toolyard/core';
import { invalidArguments } from '../errors.js';
import { essenceOf, isConcreteType, isJsonType } from '../media-types.js';
import type { Body, Field } from '../operations/operation.js';
import { readFile } from './file-argument.js';
import {
  itemsOf,
  joinPairs,
  jsonAt,
  type Pair,
  pairsOf,
  percentEncode,
  type Slot,
  slotsOf,
  textAt,
  valueAt,
} from './styles.js';

export interface EncodedBody {
  content: string | Buffer<ArrayBuffer>;
  contentType: string;
}

interface Part {
  name: string;
  content: string | Buffer;
  contentType?: string | undefined;
  filename?: string;
}

export function encodeBody(body: Body, slot: Slot): EncodedBody {
  const { kind, mediaType, fields, argument = 'body' } = body;
  const value = valueAt(slot);
  const described = isConcreteType(mediaType) ? mediaType : undefined;
  if (kind === 'json')
    return { content: jsonAt(slot), contentType: described ?? 'application/json' };
  if (kind === 'binary') {
    const { bytes, mimeType } = readFile(argument, value, mediaType);
    return { content: bytes, contentType: described ?? mimeType };
  }
  if (kind === 'text') {
    if (typeof value !== 'string')
      throw invalidArguments(`"${argument}" must be text, as ${mediaType}.`);
    const hasCharset = /charset=/i.test(mediaType) || !/[^\0-\x7f]/.test(value);
    return {
      content: value,
      contentType: `${described ?? 'text/plain'}${hasCharset ? '' : '; charset=utf-8'}`,
    };
  }
  if (!isJsonObject(value))
    throw invalidArguments(`"${argument}" must be an object of form fields.`);
  const members = slotsOf(value).map(
    (member) => [member, fields.get(String(member[1])) ?? {}] as const,
  );
  if (kind === 'multipart') {
    const parts = members.flatMap(([member, field]) => partsOf(member, field));
    return multipart(parts, described ? essenceOf(described) : 'multipart/form-data');
  }
  const pairs = members.flatMap(([member, field]) => formPairsOf(member, field));
  return { content: joinPairs(pairs, '&'), contentType: described ?? essenceOf(mediaType) };
}

/** With no style, each item of an array is a field of its own, and an object is JSON. */
function formPairsOf(slot: Slot, { style, contentType = '' }: Field): Pair[] {
  const name = String(slot[1]);
  if (style) return pairsOf(name, slot, style);
  if (isJsonType(contentType)) return [[name, percentEncode(jsonAt(slot))]];
  return itemsOf(slot).map((item) => [name, percentEncode(textAt(item))]);
}

function partsOf(slot: Slot, { style, contentType = '', isFile }: Field): Part[] {
  const name = String(slot[1]);
  if (isFile) {
    return itemsOf(slot).map((item) => {
      const { bytes, mimeType, filename = name } = readFile(name, valueAt(item), contentType);
      return { name, content: bytes, contentType: mimeType, filename };
    });
  }
  if (style) {
    const pairs = pairsOf(name, slot, { ...style, allowReserved: false });
    return pairs.map(([key, encoded]) => ({ name: key, content: decodeURIComponent(encoded) }));
  }
  const described = isConcreteType(contentType) ? contentType : undefined;
  if (isJsonType(contentType)) return [{ name, content: jsonAt(slot), contentType: described }];
  return itemsOf(slot).map((item) => ({
    name,
    content: textAt(item),
    contentType: typeof valueAt(item) === 'object' ? 'application/json' : described,
  }));
}

/** `FormData` cannot give a part a type without making a file of it, and it rewrites line breaks. */
function multipart(parts: readonly Part[], mediaType: string): EncodedBody {
  const boundary = `toolyard-${randomUUID()}`;
  const quoted = (text: string) => `"${text.replace(/["\\\r\n]/g, encodeURIComponent)}"`;
  const pieces = parts.flatMap(({ name, content, contentType, filename }) => [
    `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`,
    filename === undefined ? '' : `; filename=${quoted(filename)}`,
    contentType ? `\r\nContent-Type: ${contentType}` : '',
    '\r\n\r\n',
    content,
    '\r\n',
  ]);
  return {
    content: Buffer.concat([...pieces, `--${boundary}--\r\n`].map((piece) => Buffer.from(piece))),
    contentType: `${mediaType}; boundary=${boundary}`,
  };
}
