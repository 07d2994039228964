import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { Channel, Output } from './channel.js';

/** A command under way in a container. */
export interface Exec {
  channel: Channel;
  /** Its exit code, once its output has ended; `null` if the engine does not have one. */
  exitCode(): Promise<number | null>;
}

/** A shell script that has printed its first line. */
export interface Script extends Exec {
  /** The rest of that line, after `ready`. */
  greeting: string;
  /** What it prints afterwards. */
  stdout: Output;
}

/** Runs a command in a container, with its streams attached. */
export async function exec(
  container: Docker.Container,
  command: readonly string[],
  options: Pick<Docker.ExecCreateOptions, 'Env' | 'WorkingDir'> = {},
): Promise<Exec> {
  const created = await container.exec({
    Cmd: [...command],
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
    ...options,
  });
  const channel = new Channel(await created.start({ hijack: true, stdin: true }));
  return {
    channel,
    async exitCode() {
      await channel.closed;
      // The engine closes the streams a moment before it notes the exit.
      for (let attempt = 0; attempt < 100; attempt++) {
        const state = await created.inspect().catch(() => ({ Running: false, ExitCode: null }));
        if (!state.Running) return state.ExitCode;
        await sleep(20);
      }
      return null;
    },
  };
}

/** Runs a script whose first line of output begins with `ready`. Rejects with any other output. */
export async function runScript(...request: Parameters<typeof exec>): Promise<Script> {
  const started = await exec(...request);
  const { channel } = started;
  const stdout = new Output();
  let head: Buffer | undefined = Buffer.alloc(0);
  return new Promise((resolve, reject) => {
    channel.stdout.listen((chunk) => {
      if (!head) return stdout.push(chunk);
      head = Buffer.concat([head, chunk]);
      const end = head.indexOf('\n');
      if (end < 0 || !head.toString().startsWith('ready')) return;
      resolve({ ...started, stdout, greeting: head.toString('utf8', 'ready'.length, end).trim() });
      if (end + 1 < head.length) stdout.push(head.subarray(end + 1));
      head = undefined;
    });
    void channel.closed.then(() => {
      if (!head) return;
      let said = head.toString();
      channel.stderr.listen((chunk) => {
        said += Buffer.from(chunk).toString();
      });
      reject(new Error(said.trim() || 'the shell ended at once'));
    });
  });
}
