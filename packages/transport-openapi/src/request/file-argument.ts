import { isJsonObject, type JsonObject } from '@toolyard/core';
import { invalidArguments } from '../errors.js';
import { isConcreteType } from '../media-types.js';

/** How bytes are given as an argument. It is never a path: no call can read a file of the host. */
export const FILE_SCHEMA: JsonObject = {
  type: 'object',
  description: 'A file. Give its content as either text or base64.',
  properties: {
    text: { type: 'string', description: 'The content, if it is text.' },
    base64: { type: 'string', description: 'The content in Base64, if it is not text.' },
    filename: { type: 'string' },
    mimeType: { type: 'string' },
  },
  additionalProperties: false,
};

export interface FileArgument {
  bytes: Buffer<ArrayBuffer>;
  filename: string | undefined;
  mimeType: string;
}

/** `described` is the type that the description gives it, which may be a range or a list. */
export function readFile(name: string, value: unknown, described = ''): FileArgument {
  const { text, base64, filename, mimeType } = isJsonObject(value) ? value : {};
  const content = text ?? base64;
  if (typeof content !== 'string' || (text != null && base64 != null))
    throw invalidArguments(`"${name}" is a file. Give it as { "text": … } or { "base64": … }.`);
  // Node's decoder skips whatever it does not know.
  if (base64 != null && !/^[\w+/\s-]*(=\s*){0,2}$/.test(content))
    throw invalidArguments(`"${name}.base64" is not Base64. Encode it, or give it as "text".`);
  if (mimeType != null && !isConcreteType(String(mimeType)))
    throw invalidArguments(`"${name}.mimeType" must be a media type, such as image/png.`);
  const fallback = described.split(/\s*,\s*/).find(isConcreteType) ?? 'application/octet-stream';
  return {
    bytes: Buffer.from(content, base64 == null ? 'utf8' : 'base64'),
    filename: filename == null ? undefined : String(filename),
    mimeType: String(mimeType ?? fallback),
  };
}
