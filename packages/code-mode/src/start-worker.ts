import { createRequire } from 'node:module';
import type { Worker, WorkerOptions } from 'node:worker_threads';
import { ToolyardError } from '@toolyard/core';
import { notInBundle } from '@toolyard/sdk';

/** Starts a thread for scripts. Throws where a script could not be held to its limits. */
export function startWorker(options: WorkerOptions): Worker {
  const other = process.versions.bun ? 'Bun' : process.versions.deno ? 'Deno' : undefined;
  if (other) {
    // Their `terminate` leaves a thread running while it is inside WebAssembly.
    const message = `Code mode cannot hold a script to its CPU time limit on ${other}. Run this program on Node.`;
    throw new ToolyardError('CONFIG_INVALID', message);
  }
  // Not imported: Turbopack would bundle the thread's program, and fail at its WebAssembly.
  return new (process.getBuiltinModule('node:worker_threads').Worker)(workerFile(), options);
}

function workerFile(): string {
  try {
    // By a relative path, a bundle might find a worker.js of the host's own.
    const require = createRequire(import.meta.url);
    return require.resolve(/* webpackIgnore: true */ '#script-worker');
  } catch (cause) {
    throw notInBundle('Code mode', '@toolyard/code-mode', cause);
  }
}
