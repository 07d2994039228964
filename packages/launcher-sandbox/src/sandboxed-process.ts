import { constants } from 'node:os';
import type { Process, ProcessExit } from '@toolyard/core';

const TAIL_BYTES = 8192;
/** Programs exit with 128 plus the number of the other signals on purpose, as git does with 129. */
const FATAL_SIGNALS = [
  'SIGILL',
  'SIGTRAP',
  'SIGABRT',
  'SIGBUS',
  'SIGFPE',
  'SIGKILL',
  'SIGSEGV',
  'SIGTERM',
] as const;

/** What the launcher adds to a process. */
export interface Explainer {
  /** True if the process prints its errors to standard output. */
  readsStdout: boolean;
  advise(output: string): string | undefined;
}

/** Makes the process of bubblewrap look like that of the program inside. */
export function sandboxedProcess(inner: Process, { readsStdout, advise }: Explainer): Process {
  let tail = Buffer.alloc(0);
  let last: Uint8Array | undefined;
  const noting = (listener: (chunk: Uint8Array) => void) => (chunk: Uint8Array) => {
    // Each listener gets the same chunk.
    if (chunk !== last)
      tail = Buffer.concat([tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    last = chunk;
    listener(chunk);
  };
  const exited = inner.exited.then((exit): ProcessExit => {
    if (exit.code === 0 || exit.outOfMemory) return exit;
    // bubblewrap reports a signal as a shell does.
    const signal = FATAL_SIGNALS.find((name) => exit.code === 128 + constants.signals[name]);
    const advice = advise(tail.toString());
    return { ...exit, ...(signal && { code: null, signal }), ...(advice && { advice }) };
  });
  return {
    pid: inner.pid,
    exited,
    write: (text) => inner.write(text),
    untilDrained: () => inner.untilDrained?.(),
    onStdout: (listener) => inner.onStdout(readsStdout ? noting(listener) : listener),
    onStderr: (listener) => inner.onStderr(noting(listener)),
    stop: (options) => inner.stop(options),
  };
}
