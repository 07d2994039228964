import type { Readable } from 'node:stream';

const NEWLINE = 0x0a;
const TURN_MS = 0.5;
const LINES_AT_ONCE = 64;
const SMALL_CHUNK_BYTES = 512;

/**
 * Gives a stream's bytes to `listener`, a few lines at a time, and lets other work run after each
 * half millisecond of that, so that a flood slows only its own writer. The function that it returns
 * delivers at once what has been read, and all that follows: call it when the writer has ended.
 */
export function readFairly(stream: Readable, listener: (chunk: Uint8Array) => void): () => void {
  let spentMs = 0;
  let hurried = false;

  function deliver(chunk: Buffer): void {
    let start = 0;
    while (start < chunk.length && spentMs < TURN_MS) {
      const began = performance.now();
      const end = endOfLines(chunk, start);
      listener(chunk.subarray(start, end));
      spentMs += performance.now() - began;
      start = end;
    }
    if (start === chunk.length) return;
    stream.pause().unshift(chunk.subarray(start));
    setImmediate(() => {
      spentMs = 0;
      stream.resume();
    });
  }

  stream.on('data', (chunk: Buffer) =>
    hurried || chunk.length <= SMALL_CHUNK_BYTES ? listener(chunk) : deliver(chunk),
  );
  stream.resume();
  return () => {
    hurried = true;
    // Each read sends its chunk to the listener of 'data'.
    while (stream.read() !== null);
    stream.resume();
  };
}

function endOfLines(chunk: Buffer, start: number): number {
  let end = start;
  for (let lines = 0; lines < LINES_AT_ONCE && end < chunk.length; lines++)
    end = chunk.indexOf(NEWLINE, end) + 1 || chunk.length;
  return end;
}
