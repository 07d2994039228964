/** The types of image that some provider takes. */
export type ImageType = 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';

/** An image's size in pixels. */
export interface Size {
  width: number;
  height: number;
}

// Bytes are the characters of a string here, as `atob` gives them.

/** The type that a file's first twelve bytes show. */
export function imageTypeOf(bytes: string): ImageType | undefined {
  if (bytes.startsWith('\x89PNG\r\n\x1a\n')) return 'image/png';
  if (bytes.startsWith('\xff\xd8\xff')) return 'image/jpeg';
  if (bytes.startsWith('GIF87a') || bytes.startsWith('GIF89a')) return 'image/gif';
  if (bytes.startsWith('RIFF') && bytes.startsWith('WEBP', 8)) return 'image/webp';
  return undefined;
}

/** The size of an image, or nothing if its structure is broken or its end is missing. */
export function sizeOf(bytes: string, type: ImageType): Size | undefined {
  const read = { 'image/png': png, 'image/jpeg': jpeg, 'image/gif': gif, 'image/webp': webp };
  const size = read[type](bytes);
  return size && size.width > 0 && size.height > 0 ? size : undefined;
}

function png(bytes: string): Size | undefined {
  if (!bytes.startsWith('IHDR', 12)) return undefined;
  let hasPixels = false;
  for (let at = 8; at + 12 <= bytes.length; at += 12 + bigEndian(bytes, at, 4)) {
    hasPixels ||= bytes.startsWith('IDAT', at + 4);
    if (hasPixels && bytes.startsWith('IEND', at + 4))
      return { width: bigEndian(bytes, 16, 4), height: bigEndian(bytes, 20, 4) };
  }
  return undefined;
}

function jpeg(bytes: string): Size | undefined {
  // Segments are stepped over, since a thumbnail inside one has a frame and an end of its own.
  for (let at = 2; bytes[at] === '\xff'; ) {
    const marker = bytes.charCodeAt(at + 1);
    const isFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (isFrame && bytes.includes('\xff\xd9', at))
      return { width: bigEndian(bytes, at + 7, 2), height: bigEndian(bytes, at + 5, 2) };
    if (isFrame) return undefined;
    at += marker === 0xff ? 1 : 2 + bigEndian(bytes, at + 2, 2);
  }
  return undefined;
}

function gif(bytes: string): Size | undefined {
  const palette = (flags: number) => (flags & 0x80 ? 3 * 2 ** ((flags & 7) + 1) : 0);
  let hasPixels = false;
  let at = 13 + palette(bytes.charCodeAt(10));
  while (bytes[at] === ',' || bytes[at] === '!') {
    hasPixels ||= bytes[at] === ',';
    at += bytes[at] === ',' ? 11 + palette(bytes.charCodeAt(at + 9)) : 2;
    while (bytes.charCodeAt(at) > 0) at += 1 + bytes.charCodeAt(at);
    at++;
  }
  if (!hasPixels || bytes[at] !== ';') return undefined;
  return { width: littleEndian(bytes, 6, 2), height: littleEndian(bytes, 8, 2) };
}

function webp(bytes: string): Size | undefined {
  if (8 + littleEndian(bytes, 4, 4) > bytes.length) return undefined;
  if (bytes.startsWith('VP8X', 12))
    return { width: 1 + littleEndian(bytes, 24, 3), height: 1 + littleEndian(bytes, 27, 3) };
  if (bytes.startsWith('VP8L', 12)) {
    const bits = littleEndian(bytes, 21, 4);
    return { width: 1 + (bits & 0x3fff), height: 1 + ((bits >>> 14) & 0x3fff) };
  }
  if (!bytes.startsWith('VP8 ', 12)) return undefined;
  return {
    width: littleEndian(bytes, 26, 2) & 0x3fff,
    height: littleEndian(bytes, 28, 2) & 0x3fff,
  };
}

/** NaN past the end, which fails every comparison. */
function bigEndian(bytes: string, at: number, length: number): number {
  let value = 0;
  for (let index = 0; index < length; index++) value = value * 256 + bytes.charCodeAt(at + index);
  return value;
}

function littleEndian(bytes: string, at: number, length: number): number {
  let value = 0;
  for (let index = length; index-- > 0; ) value = value * 256 + bytes.charCodeAt(at + index);
  return value;
}
