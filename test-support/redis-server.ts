import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { onTestFinished, type TestContext } from 'vitest';
import { needProgram } from './programs.js';
import { scratchFolder } from './scratch.js';

/** A Redis of the test's own, on loopback, that saves nothing. */
export interface RedisServer {
  readonly url: string;
  /** Kills it, as a crash would. */
  stop(): Promise<void>;
  /** Starts it again, empty, at the same address. */
  start(): Promise<void>;
  /** Stops or resumes it while its connections stay open, as when it hangs. */
  freeze(frozen: boolean): void;
}

/** Starts a real `redis-server`, with these further arguments, that ends with the test. */
export async function startRedis(
  context: Pick<TestContext, 'skip'>,
  extraArgs: readonly string[] = [],
): Promise<RedisServer> {
  const program = needProgram(context, 'redis-server');
  const port = await freePort();
  const args = ['--port', `${port}`, '--bind', '127.0.0.1', '--save', '', '--dir', scratchFolder()];
  let child: ChildProcess | undefined;

  function start(): Promise<void> {
    const started = spawn(program, [...args, ...extraArgs], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    child = started;
    return new Promise((resolve, reject) => {
      let log = '';
      started.stdout.on('data', (chunk) => {
        log += chunk;
        if (log.includes('Ready to accept connections')) resolve();
      });
      started.on('error', reject).on('exit', () => reject(new Error(`Redis exited:\n${log}`)));
    });
  }

  async function stop(): Promise<void> {
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill('SIGKILL');
    await once(child, 'exit');
  }

  onTestFinished(stop);
  await start();
  const freeze = (frozen: boolean) => void child?.kill(frozen ? 'SIGSTOP' : 'SIGCONT');
  return { url: `redis://127.0.0.1:${port}`, start, stop, freeze };
}

/** A port on loopback that nothing listens on. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  await new Promise((resolve) => server.close(resolve));
  if (address === null || typeof address === 'string') throw new Error('No port was assigned.');
  return address.port;
}
