import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { Writable } from 'node:stream';
import type { Wrapper } from './wrapper.js';

/** Spawns a wrapper as the head of a new session, with `/dev/null` in place of each `inherited` file. */
export function spawnWrapper(
  { file, args, cwd, env, inputs }: Wrapper,
  inherited: readonly number[],
): ChildProcessWithoutNullStreams {
  const nothing = openSync('/dev/null', 'r');
  const opened = [nothing];
  try {
    const given = inputs.map((input) => {
      if (typeof input !== 'string') return 'pipe';
      const descriptor = openSync(input, 'r');
      opened.push(descriptor);
      return descriptor;
    });
    const pipes = 3 + inputs.length;
    const length = Math.max(pipes, ...inherited.map((descriptor) => descriptor + 1));
    const stdio = Array.from({ length }, (_, at) =>
      at < pipes ? (given[at - 3] ?? 'pipe') : inherited.includes(at) ? nothing : 'ignore',
    );
    const child = spawn(file, args, { cwd, env, stdio, detached: true });
    for (const [index, input] of inputs.entries()) {
      // With no file descriptors left, there are no streams.
      const pipe = child.stdio?.[3 + index];
      if (!(pipe instanceof Writable)) continue;
      // It fails if the process ends without reading, of which its exit says more.
      pipe.on('error', () => pipe.destroy()).end(input, () => pipe.destroy());
    }
    // Node's types know that the first three are pipes only if there are no more.
    return child as ChildProcessWithoutNullStreams;
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
}
