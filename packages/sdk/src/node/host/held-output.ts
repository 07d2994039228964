import type { Readable } from 'node:stream';
import { readFairly } from '../read-fairly.js';

type Listener = (chunk: Uint8Array) => void;

const MAX_HELD_BYTES = 1024 * 1024;

/** One output of a process. */
export interface HeldOutput {
  listen(listener: Listener): void;
  /** Delivers the rest without a pause, once the process has ended. */
  hurry(): void;
}

/**
 * Reads a stream from now on. What comes before the first listener is held for it; past 1 MiB the
 * writer waits, or the oldest part is dropped.
 */
export function heldOutput(stream: Readable, whenFull: 'wait' | 'drop'): HeldOutput {
  const listeners: Listener[] = [];
  const held: Uint8Array[] = [];
  let bytes = 0;
  const hold: Listener = (chunk) => {
    held.push(chunk);
    bytes += chunk.length;
    if (bytes <= MAX_HELD_BYTES) return;
    if (whenFull === 'wait') stream.pause();
    else while (bytes > MAX_HELD_BYTES) bytes -= held.shift()?.length ?? bytes;
  };
  const deliver: Listener = (chunk) => {
    for (const listener of listeners) listener(chunk);
  };
  stream.on('data', hold);
  const output: HeldOutput = {
    hurry() {},
    listen(listener) {
      if (listeners.push(listener) > 1) return;
      output.hurry = readFairly(stream.off('data', hold), deliver);
      for (const chunk of held.splice(0)) listener(chunk);
    },
  };
  return output;
}
