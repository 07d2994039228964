import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

/** The built server. */
const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));

export interface Playground {
  url: string;
  /** Sends Ctrl-C's signal, and resolves with the exit code. */
  stop(): Promise<number | null>;
}

/** Starts the built playground as `npm start` does, and reads its address. */
export async function startPlayground(
  args: string[] = [],
  env: Record<string, string> = {},
): Promise<Playground> {
  const child = spawn(process.execPath, [MAIN, ...args], {
    cwd: process.env.TOOLYARD_HOME,
    env: { ...process.env, npm_lifecycle_event: 'test', TOOLYARD_KEYRING: 'off', ...env },
  });
  const exited = once(child, 'exit');
  const stderr = text(child.stderr);
  const stop = async () => {
    child.kill('SIGINT');
    return (await exited)[0];
  };
  for await (const line of createInterface({ input: child.stdout })) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, stop };
  }
  throw new Error(`Exit ${(await exited)[0]}: ${await stderr}`);
}
