import { crc32, deflateSync } from 'node:zlib';

/** A real PNG of black pixels. `padding` is the size of a chunk that decoders pass over. */
export function png(width: number, height: number, padding = 0): Buffer {
  const word = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (name: string, body: Buffer) => {
    const named = Buffer.concat([Buffer.from(name), body]);
    return Buffer.concat([word(body.length), named, word(crc32(named))]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from([1, 0, 0, 0, 0])])),
    chunk('paDd', Buffer.alloc(padding, 0xfb)),
    chunk('IDAT', deflateSync(Buffer.alloc(height * (1 + Math.ceil(width / 8))))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
