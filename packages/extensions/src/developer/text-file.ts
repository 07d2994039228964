import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { ifMissing } from '../error-code.js';

const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** The text of a file, and the way back to bytes in the same encoding. */
export interface TextFile {
  text: string;
  encode(text: string): Uint8Array;
}

/** Reads a regular file. `shown` is its name in messages. */
export async function readBytes(path: string, shown: string): Promise<Buffer> {
  const stats = await stat(path).catch(ifMissing);
  if (!stats) throw new Error(`${shown} does not exist. Use tree to see what does.`);
  if (stats.isDirectory()) throw new Error(`${shown} is a folder. Use tree to list it.`);
  if (!stats.isFile()) throw new Error(`${shown} is not a regular file.`);
  if (stats.size > MAX_FILE_BYTES) {
    throw new Error(
      `${shown} is larger than 32 MiB. Use shell, with a program such as grep or sed.`,
    );
  }
  return readFile(path);
}

/** Decodes so that encoding the same text gives the same bytes, byte order mark included. */
export function decodeText(bytes: Buffer, shown: string): TextFile {
  const mark = bytes.subarray(0, 3).toString('hex');
  if (/^(?:fffe|feff)/.test(mark) && bytes.length % 2 === 0) {
    const order = (units: Buffer) => (mark.startsWith('feff') ? units.swap16() : units);
    return {
      text: order(Buffer.from(bytes)).toString('utf16le', 2),
      encode: (text) => order(Buffer.from(`\uFEFF${text}`, 'utf16le')),
    };
  }
  if (bytes.includes(0)) throw new Error(`${shown} is a binary file of ${bytes.length} bytes.`);
  if (isUtf8(bytes)) {
    const lead = mark === 'efbbbf' ? '\uFEFF' : '';
    return {
      text: bytes.toString('utf8').slice(lead.length),
      encode: (text) => Buffer.from(lead + text),
    };
  }
  return {
    text: bytes.toString('latin1'),
    encode(text) {
      if (!/[\u0100-\uffff]/.test(text)) return Buffer.from(text, 'latin1');
      throw new Error(`${shown} is not UTF-8 and cannot hold the new text. Convert it first.`);
    },
  };
}
