import type { Readable } from 'node:stream';

const MAX_HELD_BYTES = 1024 * 1024;

/**
 * Reads a stream from now on, and gives the function that adds a listener. What comes before the
 * first is held for it; past 1 MiB the writer waits, or the oldest part is dropped.
 */
export function heldOutput(
  stream: Readable,
  whenFull: 'wait' | 'drop',
): (listener: (chunk: Uint8Array) => void) => void {
  const held: Uint8Array[] = [];
  let bytes = 0;
  const hold = (chunk: Uint8Array) => {
    held.push(chunk);
    bytes += chunk.length;
    if (bytes <= MAX_HELD_BYTES) return;
    if (whenFull === 'wait') stream.pause();
    else while (bytes > MAX_HELD_BYTES) bytes -= held.shift()?.length ?? bytes;
  };
  stream.on('data', hold);
  return (listener) => {
    stream.off('data', hold).on('data', listener).resume();
    for (const chunk of held.splice(0)) listener(chunk);
  };
}
