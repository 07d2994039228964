import { settlesWithin, startTimer } from '@toolyard/core/timing';
import type { Pipe } from '@toolyard/mcp';
import { logWriter } from '@toolyard/sdk';
import type { BuiltinDefinition } from './definition.js';
import { OwnProcesses } from './own-processes.js';
import { Registry } from './registry.js';
import { stdioWire } from './stdio-wire.js';

/** Where `serveBuiltin` finds a server, and what it tells it. */
export interface ServeBuiltinOptions {
  /** The servers that may be named. */
  servers: readonly BuiltinDefinition[];
  /** Default: the process's. */
  workingDirectory?: string;
  /** Default: the process's variables. */
  env?: Readonly<Record<string, string>>;
  /** Aborting closes the server at once. */
  signal?: AbortSignal;
}

const LAST_ANSWERS_MS = 1000;

/**
 * Serves one definition on standard input and output. When input ends, requests under way get a
 * second to finish; it then closes the server and resolves.
 */
export async function serveBuiltin(name: string, options: ServeBuiltinOptions): Promise<void> {
  const { stdin, stdout } = process;
  const { signal, workingDirectory = process.cwd(), env = ownVariables() } = options;
  const log = logWriter(
    process.stderr,
    (dropped) => `${dropped} lines were dropped here, because standard error was not read.\n`,
  );
  const processes = new OwnProcesses(name, workingDirectory, log);
  const server = await new Registry(options.servers)
    .require(name)
    .create({ workingDirectory, env, launch: (spec) => processes.launch(spec) });

  let stop: () => void = () => undefined;
  const stopped = new Promise<void>((resolve) => {
    stop = resolve;
  });
  const wire = stdioWire(stop, log);
  const { pipe, answered } = countRequests(wire);
  let cancelWait: (() => void) | undefined;
  const receive = (chunk: Uint8Array) => wire.push(chunk);
  const finish = () => {
    wire.push(Uint8Array.of(0x0a));
    cancelWait = startTimer(LAST_ANSWERS_MS, stop);
    void answered().then(stop);
  };
  try {
    await server.connect(pipe);
    stdin.on('data', receive).once('end', finish).on('error', stop);
    stdout.on('error', stop);
    signal?.addEventListener('abort', stop);
    if (!signal?.aborted) await stopped;
  } finally {
    cancelWait?.();
    signal?.removeEventListener('abort', stop);
    stdin.off('data', receive).off('end', finish).destroy();
    await server.close().finally(() => processes.close());
    // The caller may exit next, and writes to a pipe are not synchronous on every system.
    const flushed = new Promise((resolve) => stdout.write('', resolve));
    await (signal?.aborted ? settlesWithin(LAST_ANSWERS_MS, flushed) : flushed);
  }
}

/** The same pipe, and a way to wait until each request that came over it has had its answer. */
function countRequests(wire: Pipe): { pipe: Pipe; answered(): Promise<void> } {
  const open = new Set<unknown>();
  let idle: (() => void) | undefined;
  const settle = (id: unknown) => {
    if (open.delete(id) && open.size === 0) idle?.();
  };
  const pipe: Pipe = {
    start: () => wire.start(),
    close: () => wire.close(),
    async send(message) {
      await wire.send(message);
      if (!('method' in message)) settle(message.id);
    },
  };
  wire.onclose = () => pipe.onclose?.();
  wire.onmessage = (message) => {
    if ('method' in message && 'id' in message) open.add(message.id);
    pipe.onmessage?.(message);
  };
  const answered = () =>
    new Promise<void>((resolve) => {
      idle = resolve;
      if (open.size === 0) resolve();
    });
  return { pipe, answered };
}

function ownVariables(): Record<string, string> {
  return Object.fromEntries(Object.entries(process.env).map(([key, value = '']) => [key, value]));
}
