import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { echo, textOf } from '../../transport-http/test/loopback.js';
import { connect } from '../test/connect.js';

async function listening(socket: string, program: string, args: string[]) {
  const child = spawn(program, args, { env: { ...process.env, PORT: socket }, stdio: 'ignore' });
  onTestFinished(() => void child.kill());
  await expect.poll(() => existsSync(socket), { timeout: 170_000 }).toBe(true);
  return child;
}

test('server-everything works, also after it has been killed and started again', async () => {
  // On a port it would listen on every interface, so it gets a socket.
  const socket = `${scratchFolder()}/everything.sock`;
  const script = createRequire(import.meta.url).resolve(
    '@modelcontextprotocol/server-everything/dist/index.js',
  );
  const start = () => listening(socket, process.execPath, [script, 'sse']);
  const first = await start();
  const sampling = () => ({
    role: 'assistant',
    model: 'm',
    content: { type: 'text', text: 'sampled' },
  });
  const manager = await connect(
    { uri: 'http://localhost/sse', socket },
    { handlers: { sampling } },
  );
  const text = async (...call: Parameters<typeof manager.callTool>) =>
    textOf(await manager.callTool(...call));
  const steps: number[] = [];
  await text(
    'web__trigger-long-running-operation',
    { duration: 0.03, steps: 3 },
    { onProgress: ({ progress }) => steps.push(progress) },
  );
  expect(steps).toEqual([1, 2, 3]);
  expect(await text('web__trigger-sampling-request', { prompt: 'hi' })).toContain('sampled');
  expect((await manager.getPrompt('web__simple-prompt')).messages).toHaveLength(1);

  first.kill('SIGKILL');
  await once(first, 'exit');
  rmSync(socket);
  await start();
  const again = () => text('web__echo', { message: 'again' }).catch((error) => error.code);
  await expect.poll(again).toBe('Echo: again');
});

test('a server of the Python SDK works', { timeout: 180_000 }, async (context) => {
  const socket = `${scratchFolder()}/python.sock`;
  const script = fileURLToPath(new URL('../test/sse_server.py', import.meta.url));
  const args = ['run', '--no-project', '--with', 'mcp<2', script, socket];
  await listening(socket, needProgram(context, 'uv'), args);
  // It refuses a Host header that is not this machine's with a port.
  const manager = await connect({ uri: 'http://localhost:8000/sse', socket });
  const texts = ['a', 'b\r\nc', 'zażółć'];
  expect(await Promise.all(texts.map((text) => echo(manager, text)))).toEqual(texts);
});
