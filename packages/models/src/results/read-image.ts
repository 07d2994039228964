import { type ImageType, imageTypeOf, type Size, sizeOf } from './image-header.js';
import type { ResultRules } from './result-rules.js';

/** An image in base64. */
export interface Image {
  data: string;
  mimeType: ImageType;
}

/** An image as a provider takes it, or the reason why it would not. */
export type ReadImage = (Image & Size) | { fault: string };

/** Judges an image by its bytes. The base64 may be unpadded, wrapped, URL-safe or a `data:` URL. */
export function readImage(given: unknown, rules: ResultRules): ReadImage {
  if (typeof given !== 'string' || given === '') return { fault: 'it has no data' };
  const bare = given.replace(/^\s*data:[^,]{0,200},/i, '').replace(/\s+/g, '');
  const chars = Math.ceil(bare.length / 4) * 4;
  if (chars > rules.maxImageChars) {
    return {
      fault: `it is too large, with ${chars} bytes of base64 where ${rules.maxImageChars} are allowed. Ask for a smaller one`,
    };
  }
  const bytes = decoded(bare);
  if (bytes === undefined) return { fault: 'its data is not base64' };
  const mimeType = imageTypeOf(bytes);
  if (!mimeType || !rules.imageTypes.includes(mimeType))
    return { fault: `its bytes are none of ${rules.imageTypes.join(', ')}` };
  const size = sizeOf(bytes, mimeType);
  if (!size) return { fault: 'it is damaged or cut short' };
  if (Math.max(size.width, size.height) > rules.maxImageSide) {
    return {
      fault: `it is too large, with ${size.width}x${size.height} pixels where ${rules.maxImageSide} a side are allowed. Ask for a smaller one`,
    };
  }
  return { data: btoa(bytes), mimeType, ...size };
}

/** Whether base64 begins as an image does. */
export function beginsAsImage(data: unknown): boolean {
  return typeof data === 'string' && imageTypeOf(decoded(data.slice(0, 16)) ?? '') !== undefined;
}

function decoded(base64: string): string | undefined {
  let end = base64.length;
  while (base64[end - 1] === '=') end--;
  const standard = base64.slice(0, end).replaceAll('-', '+').replaceAll('_', '/');
  return standard.length % 4 === 1 || /[^A-Za-z\d+/]/.test(standard) ? undefined : atob(standard);
}
