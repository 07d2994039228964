import type { JsonObject } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { standardBase64 } from './base64.js';
import type { Note } from './repair-log.js';
import { anyObject, changed, members, prose, string, textAt } from './rules.js';

const KNOWN = ['uri', 'mimeType', '_meta', 'text', 'blob'];
const contentsMembers = members({ text: prose, mimeType: string, _meta: anyObject });

/** The text or bytes of a resource. `uri` stands in if it has none. */
export function resourceContents(given: JsonObject, uri: string, note: Note): JsonObject {
  let contents = contentsMembers(given, note);
  if (typeof contents.uri !== 'string') {
    note('the contents of a resource had no "uri", and are given one');
    contents = changed(contents, { uri });
  }
  const { text, blob } = contents;
  // A serialiser that writes both members gives the unused one as null or as an empty text.
  if (typeof text === 'string' && (text !== '' || !blob))
    return blob === undefined || blob ? contents : changed(contents, { blob: undefined });
  const bytes = standardBase64(blob);
  if (bytes !== undefined) {
    if (bytes !== blob) note('a "blob" is rewritten as standard base64');
    return bytes === blob && text === undefined
      ? contents
      : changed(contents, { blob: bytes, text: undefined });
  }
  note('a resource had neither text nor base64, and is sent as text');
  const others = Object.keys(contents).some((name) => !KNOWN.includes(name))
    ? stringifyJson(given)
    : '';
  return changed(contents, {
    text: blob == null ? others : textAt(contents, 'blob'),
    blob: undefined,
  });
}
