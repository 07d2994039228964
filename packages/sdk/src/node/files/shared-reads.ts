import { readFile } from 'node:fs/promises';
import { tolerate } from '../../error-code.js';

/**
 * Reads a file for any number of askers, with one read at a time, and parses it only if it has changed.
 * Each gets a read that began after it asked. `parse` gets `undefined` for a file that is absent.
 */
export function sharedReads<Content>(
  path: string,
  parse: (bytes: Uint8Array | undefined) => Content,
): () => Promise<Content> {
  let last: { bytes: Buffer; content: Content } | undefined;
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<Content> | undefined;

  async function read(): Promise<Content> {
    next = undefined;
    const bytes = await readFile(path).catch(tolerate('ENOENT'));
    if (bytes && last?.bytes.equals(bytes)) return last.content;
    const content = parse(bytes);
    last = bytes && { bytes, content };
    return content;
  }

  return () => {
    if (next) return next;
    next = running.then(read);
    running = Promise.allSettled([next]);
    return next;
  };
}
