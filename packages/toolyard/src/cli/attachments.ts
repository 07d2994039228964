import type { JsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import type { Output } from './output.js';
import { type Attachment, saveFiles } from './save-files.js';

/** The images, audio and blobs among the parts of a result or a prompt. */
export function attachmentsOf(parts: readonly JsonObject[]): Attachment[] {
  return parts.flatMap((part) => {
    const { data, blob = data, uri, mimeType } = Object(part.resource ?? part);
    const kind = part.type === 'image' || part.type === 'audio' ? part.type : 'resource';
    return typeof blob === 'string'
      ? { kind, uri, mimeType, content: Buffer.from(blob, 'base64') }
      : [];
  });
}

/** Prints a result, and saves its attachments if there is a folder for them, or else says how to. */
export async function printAndSave(
  output: Output,
  result: JsonObject,
  render: () => string,
  attachments: readonly Attachment[],
  folder: string | undefined,
): Promise<void> {
  if (folder === undefined) {
    output.result(result, render);
    if (attachments.length > 0 && !output.json)
      output.note(
        `Add --save FOLDER to keep ${attachments.length > 1 ? 'the files' : 'the file'}.`,
      );
    return;
  }
  if (!output.json) output.print(render());
  const saved: string[] = [];
  for await (const path of saveFiles(folder, attachments)) {
    saved.push(path);
    if (!output.json) output.note(`Saved ${path}`);
  }
  if (output.json) output.printJson(keepExactNumbers(result, { ...result, saved }));
  else if (saved.length === 0) output.note('There was nothing to save.');
}
