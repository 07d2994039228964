import { crc32, gzipSync } from 'node:zlib';

/** Texts by their paths in an archive. */
export type Files = Record<string, string>;

/** A `.tar.gz` whose files are all executable. The same files give the same bytes. */
export function tarball(files: Files): Buffer {
  const blocks = Object.entries(files).flatMap(([path, text]) => {
    if (Buffer.byteLength(path) > 100) throw new Error(`${path} is too long for a tar header.`);
    const body = Buffer.from(text);
    const header = Buffer.alloc(512);
    const octal = (value: number, at: number, width: number) =>
      header.write(`${value.toString(8).padStart(width - 1, '0')}\0`, at);
    header.write(path);
    octal(0o755, 100, 8);
    octal(0, 108, 8);
    octal(0, 116, 8);
    octal(body.length, 124, 12);
    octal(1_600_000_000, 136, 12);
    header.write('        0', 148);
    header.write('ustar\u000000', 257);
    const checksum = header.reduce((sum, byte) => sum + byte, 0);
    octal(checksum, 148, 7);
    return [header, body, Buffer.alloc((512 - (body.length % 512)) % 512)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/** A zip without compression. The same files give the same bytes. */
export function zip(files: Files): Buffer {
  const entries: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, text] of Object.entries(files)) {
    const [name, body] = [Buffer.from(path), Buffer.from(text)];
    const common = Buffer.concat([
      shorts(20, 0, 0, 0, 0x21),
      longs(crc32(body), body.length, body.length),
      shorts(name.length, 0),
    ]);
    const entry = Buffer.concat([longs(0x04034b50), common, name, body]);
    entries.push(entry);
    directory.push(longs(0x02014b50), shorts(20), common, shorts(0, 0, 0), longs(0, offset), name);
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  return Buffer.concat([
    ...entries,
    listing,
    longs(0x06054b50),
    shorts(0, 0, entries.length, entries.length),
    longs(listing.length, offset),
    shorts(0),
  ]);
}

function shorts(...values: number[]): Buffer {
  return Buffer.concat(values.map((value) => longs(value).subarray(0, 2)));
}

function longs(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt32LE(value, 4 * index);
  return bytes;
}
