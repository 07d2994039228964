import type { Writable } from 'node:stream';

/**
 * If some of what was written to a stream still waits in this process, a promise that resolves once
 * none does. If the stream fails first it never settles, so that nothing more is written to it.
 */
export function untilDrained(stream: Writable): Promise<void> | undefined {
  if (stream.writableLength === 0 || !stream.writable) return undefined;
  return new Promise((resolve) => stream.write('', (error) => error ?? resolve()));
}
