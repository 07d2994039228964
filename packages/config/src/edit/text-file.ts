import { access, constants, lstat, mkdir, readlink, realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import { hasCode, ifMissing, withFileLock, writeFileAtomic } from '@toolyard/sdk/node';
import { type DecodedText, decodeText } from '@toolyard/sdk/text';
import { MAX_BYTES, readBounded } from '../read-file.js';
import { encodeLike } from './encode-like.js';
import { maskedDiff } from './masked-diff.js';

/** A user's text file as it was read, which can be replaced once, and only if it is still the same. */
export class TextFile {
  /** The text with `\n` for line endings and no byte order mark. Empty if there is no file. */
  readonly text: string;
  readonly #decoded: DecodedText;

  private constructor(
    readonly path: string,
    /** The bytes as they were read, or `undefined` if there is no file. */
    readonly bytes: Uint8Array | undefined,
  ) {
    this.#decoded = decodeText(bytes ?? new Uint8Array(), { fallback: 'windows-1252' });
    this.text = this.#decoded.text.replace(/\r\n?/g, '\n');
  }

  /** Reads a file that need not exist. Rejects with `CONFIG_INVALID` if it cannot be read. */
  static async open(path: string): Promise<TextFile> {
    return new TextFile(path, await bytesOf(path));
  }

  /** Rejects with `CONFIG_INVALID` if the file is read-only. `write` checks this too. */
  async checkWritable(): Promise<void> {
    if (this.bytes && (await isReadOnly(this.path))) {
      throw refusal(this.path, 'It is read-only, or its folder is.');
    }
  }

  /** The bytes that `write` would store for a text. */
  encode(text: string): Uint8Array {
    return encodeLike(this.#decoded, text);
  }

  /** The change to this text as a unified diff with secrets masked, or `''` if there is none. */
  diff(text: string): string {
    return maskedDiff(this.path, this.text, text);
  }

  /**
   * Replaces the file atomically. Text keeps the file's encoding, byte order mark and line endings,
   * and bytes are written as they are. The mode and a symbolic link stay, and a new file is private.
   * Rejects with `UNAVAILABLE` if the file has changed since it was read. `beforeWriting` runs under
   * the lock once that is known not to be so, for what must go with the change, such as a backup.
   */
  async write(content: string | Uint8Array, beforeWriting?: () => Promise<void>): Promise<void> {
    const { path, bytes } = this;
    await this.checkWritable();
    const target = await targetOf(path);
    await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    const checkUnchanged = async (): Promise<void> => {
      const now = await bytesOf(path);
      if (now && bytes ? Buffer.compare(now, bytes) === 0 : now === bytes) return;
      throw new ToolyardError(
        'UNAVAILABLE',
        `${path} has just been changed by something else, so it was left alone. Try again.`,
      );
    };
    await withFileLock(target, async () => {
      await checkUnchanged();
      await beforeWriting?.();
      if (content === this.text) return;
      // Other programs do not take the lock, and a keyring may have kept us waiting.
      if (beforeWriting) await checkUnchanged();
      const data = typeof content === 'string' ? this.encode(content) : content;
      await writeFileAtomic(target, data, bytes ? {} : { mode: 0o600 });
    });
  }
}

/** The file that a write replaces. A link may lead to one that is not there yet. */
async function targetOf(path: string): Promise<string> {
  const real = await realpath(path).catch(ifMissing);
  if (real !== undefined) return real;
  const isLink = (await lstat(path).catch(ifMissing))?.isSymbolicLink();
  return isLink ? targetOf(resolve(await realpath(dirname(path)), await readlink(path))) : path;
}

async function bytesOf(path: string): Promise<Uint8Array | undefined> {
  const found = await stat(path).catch(ifMissing);
  if (!found) return undefined;
  if (!found.isFile()) throw refusal(path, 'It is not a regular file.');
  if (found.size > MAX_BYTES) throw refusal(path, 'It is over 5 MB.');
  return readBounded(path);
}

export function refusal(path: string, reason: string): ToolyardError {
  return new ToolyardError('CONFIG_INVALID', `Cannot edit ${path}. ${reason}`, {
    details: { file: path },
  });
}

/** A file is replaced and not written into, which its own permissions would not stop. */
async function isReadOnly(path: string): Promise<boolean> {
  try {
    const file = await realpath(path);
    await Promise.all([file, dirname(file)].map((it) => access(it, constants.W_OK)));
    return ((await stat(file)).mode & 0o222) === 0;
  } catch (error) {
    if (hasCode(error, 'EACCES', 'EPERM', 'EROFS')) return true;
    if (hasCode(error, 'ENOENT')) return false;
    throw error;
  }
}
