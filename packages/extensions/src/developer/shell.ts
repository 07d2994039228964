import { existsSync } from 'node:fs';
import type { LaunchSpec, ProcessExit } from '@toolyard/core';
import { settlesWithin, untilAborted } from '@toolyard/core/timing';
import type { BuiltinContext } from '@toolyard/transport-builtin';

/** One command to run. */
export interface ShellRequest {
  command: string;
  timeoutMs: number;
  signal: AbortSignal;
  onOutput(text: string): void;
}

export type ShellExit = ProcessExit & { timedOut: boolean };

/** Runs a command in a process group that ends with it and never outlives the host. */
export async function runCommand(
  request: ShellRequest,
  context: BuiltinContext,
): Promise<ShellExit> {
  const { signal } = request;
  signal.throwIfAborted();
  const spec = { ...invocation(request.command), env: context.env, fromCall: true };
  const child = await context.launch(spec);
  const decoders = [new TextDecoder(), new TextDecoder()] as const;
  child.onStdout((chunk) => request.onOutput(decoders[0].decode(chunk, { stream: true })));
  child.onStderr((chunk) => request.onOutput(decoders[1].decode(chunk, { stream: true })));

  const timedOut = !(await settlesWithin(request.timeoutMs, untilAborted(signal, child.exited)));
  await child.stop();
  for (const decoder of decoders) request.onOutput(decoder.decode());
  return { ...(await child.exited), timedOut };
}

export function shellName(): string {
  if (process.platform === 'win32') return 'powershell';
  return existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh';
}

function invocation(command: string): Pick<LaunchSpec, 'cmd' | 'args'> {
  const shell = shellName();
  if (process.platform === 'win32') {
    const options = ['-NoProfile', '-NonInteractive', '-InputFormat', 'None'];
    return { cmd: shell, args: [...options, '-Command', command] };
  }
  // No input keeps a prompt from waiting for ever, and one pipe keeps the outputs in their order.
  return { cmd: '/bin/sh', args: ['-c', 'exec "$0" -c -- "$1" </dev/null 2>&1', shell, command] };
}
