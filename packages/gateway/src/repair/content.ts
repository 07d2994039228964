import { isJsonObject, type JsonObject } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { truncateText } from '@toolyard/sdk';
import { mediaTypeOf, standardBase64 } from './base64.js';
import { annotations, resourceMembers } from './common-members.js';
import type { Note } from './repair-log.js';
import { resourceContents } from './resource-contents.js';
import { anyObject, changed, members, type Rule, textAt } from './rules.js';

/** Stands where MCP demands a URI for data that came without one. */
const INLINE_URI = 'toolyard:inline';
const MOST_QUOTED_CHARS = 2000;

const partMembers = members({ annotations, _meta: anyObject });

/** One part of a result or prompt, as a kind that every client of the latest revisions takes. */
export const contentPart: Rule = (value, note, holder, key) => {
  if (!isJsonObject(value)) {
    note('a part that was no object is sent as text');
    return { type: 'text', text: textAt(holder, key) };
  }
  const part = partMembers(value, note);
  switch (part.type) {
    case 'text':
      return typeof part.text === 'string' ? part : asText(part, note);
    case 'image':
    case 'audio':
      return media(part, note);
    case 'resource':
      return embedded(part, note);
    case 'resource_link':
      return link(part, note);
    default:
      return unknownPart(part, note);
  }
};

/** A part of another kind that keeps the annotations and `_meta` of the one that it stands for. */
export function inPlaceOf({ annotations, _meta }: JsonObject, part: JsonObject): JsonObject {
  return changed(part, { annotations, _meta });
}

/** Media as an embedded resource, which every revision has. */
export function asBlob(part: JsonObject, blob: unknown): JsonObject {
  const resource = { uri: INLINE_URI, mimeType: part.mimeType, blob };
  return inPlaceOf(part, { type: 'resource', resource });
}

function asText(part: JsonObject, note: Note): JsonObject {
  note('a part that was malformed or of an unknown type is sent as text');
  const rest = changed(part, { text: undefined, annotations: undefined, _meta: undefined });
  const lines = part.text == null ? [] : [textAt(part, 'text')];
  const hasMore = Object.keys(rest).some((key) => key !== 'type' && rest[key] != null);
  if (hasMore || (lines.length === 0 && part.type !== 'text')) lines.push(stringifyJson(rest));
  return inPlaceOf(part, { type: 'text', text: lines.join('\n') });
}

function media(part: JsonObject, note: Note): JsonObject {
  // Anthropic's API nests the data, and servers copy that form.
  const source = part.data == null && isJsonObject(part.source) ? part.source : part;
  if (source.data == null) return asText(part, note);
  const data = standardBase64(source.data);
  if (data === undefined) {
    note(`the data of an ${part.type} part was not base64, and is sent as text`);
    const given = textAt(source, 'data');
    const cut = given.length > MOST_QUOTED_CHARS ? `… (${given.length} characters in all)` : '';
    const quoted = truncateText(given, MOST_QUOTED_CHARS);
    const text = `The data of this ${part.type} is not base64: ${quoted}${cut}`;
    return inPlaceOf(part, { type: 'text', text });
  }
  if (data === part.data && typeof part.mimeType === 'string') return part;
  note(`an ${part.type} part is given standard base64 and a "mimeType"`);
  const mimeType =
    [part.mimeType, source.mime_type, source.media_type].find((one) => typeof one === 'string') ??
    mediaTypeOf(data, source.data) ??
    'application/octet-stream';
  return changed(part, { data, mimeType, source: undefined });
}

function embedded(part: JsonObject, note: Note): JsonObject {
  const isFlat = part.resource == null && (part.text ?? part.blob) != null;
  const given = isFlat ? changed(part, { type: undefined, annotations: undefined }) : part.resource;
  if (!isJsonObject(given)) return asText(part, note);
  const resource = resourceContents(given, INLINE_URI, note);
  if (!isFlat) return resource === given ? part : changed(part, { resource });
  note('the contents of an embedded resource are moved into "resource"');
  return inPlaceOf(part, { type: 'resource', resource });
}

function link(part: JsonObject, note: Note): JsonObject {
  if (typeof part.uri !== 'string') return asText(part, note);
  const repaired = resourceMembers(part, note);
  if (repaired.name !== undefined) return repaired;
  note('a link had no "name", and is named by its URI');
  return changed(repaired, { name: part.uri });
}

/** Base64 is kept out of the text, where it would only fill a model's context. */
function unknownPart(part: JsonObject, note: Note): JsonObject {
  const isMedia = typeof part.mimeType === 'string' && part.text == null;
  if (!isMedia || !part.data || standardBase64(part.data) !== part.data) return asText(part, note);
  note('media of an unknown type is sent as an embedded resource');
  return asBlob(part, part.data);
}
