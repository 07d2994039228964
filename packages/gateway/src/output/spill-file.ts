import { createCipheriv, randomBytes, randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const BLOCK_BYTES = 16;

/**
 * Bytes that wait on disk, first in and first out. Results are a user's data, so the file has no name
 * and its key is only in memory. It is written synchronously, or what waits for the disk would pile up.
 */
export class SpillFile {
  readonly #key = randomBytes(32);
  readonly #descriptor: number;
  #written = 0;
  #read = 0;

  constructor() {
    const path = join(tmpdir(), `toolyard-unread-${randomUUID()}`);
    this.#descriptor = openSync(path, 'wx+', 0o600);
    try {
      unlinkSync(path);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** What it takes up on disk, which includes what has been read. */
  get size(): number {
    return this.#written;
  }

  get unread(): number {
    return this.#written - this.#read;
  }

  /** Gives the number of bytes. If it throws, the file's content is as it was. */
  append(text: string): number {
    const bytes = this.#cipherAt(this.#written).update(text, 'utf8');
    for (let at = 0; at < bytes.length; )
      at += writeSync(this.#descriptor, bytes, at, bytes.length - at, this.#written + at);
    this.#written += bytes.length;
    return bytes.length;
  }

  take(length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    if (readSync(this.#descriptor, bytes, 0, length, this.#read) < length)
      throw new Error('its temporary file was cut short');
    const plain = this.#cipherAt(this.#read).update(bytes);
    this.#read += length;
    return plain;
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  /** In counter mode one operation both encrypts and decrypts, and can begin anywhere. */
  #cipherAt(position: number) {
    const counter = Buffer.alloc(BLOCK_BYTES);
    counter.writeUIntBE(Math.floor(position / BLOCK_BYTES), BLOCK_BYTES - 6, 6);
    const cipher = createCipheriv('aes-256-ctr', this.#key, counter);
    cipher.update(Buffer.alloc(position % BLOCK_BYTES));
    return cipher;
  }
}
