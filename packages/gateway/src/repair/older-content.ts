import { isJsonObject, type JsonObject } from '@toolyard/core';
import { asBlob, contentPart, inPlaceOf } from './content.js';
import type { Rule } from './rules.js';

const AUDIO_SINCE = '2025-03-26';
const LINKS_SINCE = '2025-06-18';

/** Repairs a part, and turns a kind that the revision lacks into one that it has. */
export function contentPartOf(revision: string): Rule {
  if (revision >= LINKS_SINCE) return contentPart;
  return (value, note, holder, key) => {
    const part = contentPart(value, note, holder, key);
    if (!isJsonObject(part)) return part;
    if (part.type === 'resource_link') {
      note(`${revision} has no links, so one is sent as text`);
      return inPlaceOf(part, { type: 'text', text: linkAsText(part) });
    }
    if (part.type !== 'audio' || revision >= AUDIO_SINCE) return part;
    note(`${revision} has no audio, so it is sent as an embedded resource`);
    return asBlob(part, part.data);
  };
}

function linkAsText({ uri, name, title, description, mimeType }: JsonObject): string {
  const lines = Object.entries({
    Resource: uri,
    Name: name,
    Title: title,
    Type: mimeType,
    Description: description,
  });
  return lines.flatMap(([label, value]) => (value ? `${label}: ${value}` : [])).join('\n');
}
