import { settlesWithin } from '@toolyard/core/timing';
import { linePipe, type PipeMessage } from '@toolyard/mcp';

/** Clients write as soon as they have started the process, so only a person or a stalled one takes longer. */
const PATIENCE_MS = 1000;
const MOST_BYTES = 2 ** 20;

/** What has been taken from an input before it is served. */
export interface ReadAhead {
  chunks: Buffer[];
  /** Resolves when the input has ended, which may be before it is served. */
  ended: Promise<unknown>;
}

export function endOf(input: NodeJS.ReadableStream): Promise<unknown> {
  return new Promise((resolve) =>
    input.once('end', resolve).once('close', resolve).on('error', resolve),
  );
}

/** Reads messages up to the first request, or for a short while, and leaves the input paused. */
export async function readAhead(
  input: NodeJS.ReadableStream,
  hear: (message: PipeMessage) => void,
): Promise<ReadAhead> {
  const chunks: Buffer[] = [];
  const ended = endOf(input);
  const pipe = linePipe({ write: () => true, close: () => undefined });
  await pipe.start();
  let stop = (): void => undefined;
  const enough = new Promise<void>((resolve) => {
    let bytes = 0;
    let isKnown = false;
    const take = (chunk: Buffer | string): void => {
      const kept = Buffer.from(chunk);
      chunks.push(kept);
      pipe.push(kept);
      bytes += kept.length;
      if (bytes > MOST_BYTES) stop();
    };
    stop = () => {
      input.off('data', take).pause();
      resolve();
    };
    pipe.onmessage = (message) => {
      if (isKnown) return;
      hear(message);
      if (message.id == null) return;
      // A ping declares nothing, and its client may be waiting. What came along with it is still heard.
      isKnown = message.method !== 'ping';
      stop();
    };
    input.on('data', take);
  });
  // The last line may have no newline.
  await settlesWithin(PATIENCE_MS, Promise.race([enough, ended.then(() => pipe.end())]));
  stop();
  return { chunks, ended };
}
