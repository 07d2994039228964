import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import * as z from 'zod';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** An encrypted value. `key` is its key's id, and `data` the nonce, the ciphertext and the tag. */
export const sealedSchema = z.object({ key: z.string(), data: z.string() });

export type Sealed = z.infer<typeof sealedSchema>;

/** A name for the text that only a holder of the key can work out. */
export function hiddenName(key: Buffer, text: string): string {
  // As JSON, since UTF-8 would make all lone surrogates the same.
  return createHmac('sha256', key).update(JSON.stringify(text)).digest('hex');
}

/** Tells keys apart, and gives nothing of them away. */
export function keyId(key: Buffer): string {
  return hiddenName(key, 'id').slice(0, 16);
}

/** Encrypts a JSON value with AES-256-GCM, so that it opens only for the same `place`. */
export function seal(key: Buffer, place: string, value: unknown): Sealed {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(Buffer.from(place));
  const parts = [nonce, cipher.update(JSON.stringify(value)), cipher.final(), cipher.getAuthTag()];
  return { key: keyId(key), data: Buffer.concat(parts).toString('base64') };
}

/** The value, or `undefined` if it was changed or sealed for another place. */
export function unseal(key: Buffer, place: string, { data }: Sealed): unknown {
  const bytes = Buffer.from(data, 'base64');
  try {
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const cipher = createDecipheriv('aes-256-gcm', key, nonce, { authTagLength: TAG_BYTES });
    cipher.setAAD(Buffer.from(place)).setAuthTag(bytes.subarray(-TAG_BYTES));
    const text = cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
    return JSON.parse(Buffer.concat([text, cipher.final()]).toString());
  } catch {
    // The cipher has one answer for every fault, and the caller knows which entry to name.
    return undefined;
  }
}
