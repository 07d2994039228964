import { readFile, stat } from 'node:fs/promises';
import { ifMissing } from '@toolyard/sdk/node';
import { decodeText } from '@toolyard/sdk/text';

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
export function asTextFile(bytes: Buffer, shown: string): TextFile {
  const { text, encoding, bom } = decodeText(bytes, { fallback: 'windows-1252' });
  // Without a mark, zero bytes in a workspace's file more likely mean that it is binary.
  if (encoding.startsWith('utf-16') && bom && bytes.length % 2 === 0) {
    const order = (units: Buffer) => (encoding === 'utf-16be' ? units.swap16() : units);
    // Buffer keeps half of a surrogate pair, which a decoder replaces.
    return {
      text: order(Buffer.from(bytes)).toString('utf16le', 2),
      encode: (text) => order(Buffer.from(`\uFEFF${text}`, 'utf16le')),
    };
  }
  if (bytes.includes(0)) throw new Error(`${shown} is a binary file of ${bytes.length} bytes.`);
  if (encoding === 'utf-8') {
    return { text, encode: (text) => Buffer.from(bom ? `\uFEFF${text}` : text) };
  }
  // Latin-1 gives every byte back, whichever code page the file is really in.
  return {
    text: bytes.toString('latin1'),
    encode(text) {
      if (!/[\u0100-\uffff]/.test(text)) return Buffer.from(text, 'latin1');
      throw new Error(`${shown} is not UTF-8 and cannot hold the new text. Convert it first.`);
    },
  };
}
