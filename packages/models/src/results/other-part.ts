import { type Content, isJsonObject, type JsonObject } from '@toolyard/core';
import { beginsAsImage, type Image, readImage } from './read-image.js';
import type { Room } from './room.js';

function subjectOf(part: Content): JsonObject {
  return isJsonObject(part.resource) ? part.resource : part;
}

/** The line that stands for a part which is not plain text, and its image if it has a sound one. */
export function otherPart(
  part: Content,
  isError: boolean,
  room: Room,
  report: (message: string) => void,
): { line: string; image?: Image } {
  const subject = subjectOf(part);
  if (typeof subject.text === 'string')
    return { line: `[${subject.uri ?? part.type}]\n${subject.text}` };
  const label = (mimeType = subject.mimeType) =>
    `[${[part.type, subject.name, subject.uri, mimeType].filter(Boolean).join(' ')}]`;
  const data = subject.data ?? subject.blob;
  if (part.type !== 'image' && !beginsAsImage(data)) {
    if (data != null) report('left out: such data cannot be shown to the model');
    return { line: label() };
  }

  const read = readImage(data, room.rules);
  if (isError || !room.rules.showsImages) {
    // The model is given no reason, since it would not see a better image either.
    const reason = `${isError ? 'an error' : 'a result in this format'} carries only text`;
    report(`left out: ${'fault' in read ? read.fault : reason}`);
    if ('fault' in read) return { line: label() };
    return { line: label(read.mimeType), image: { data: read.data, mimeType: read.mimeType } };
  }
  const leftOut = (reason: string) => {
    report(`left out: ${reason}`);
    return { line: `${label()} This was left out: ${reason}.` };
  };
  if ('fault' in read) return leftOut(read.fault);
  const refusal = room.admit(read);
  if (refusal) return leftOut(refusal);
  if (read.mimeType !== subject.mimeType)
    report(`sent as ${read.mimeType}, which is what its bytes are`);
  if (read.data !== data) report('its data was rewritten as standard base64');
  return { line: label(read.mimeType), image: { data: read.data, mimeType: read.mimeType } };
}
