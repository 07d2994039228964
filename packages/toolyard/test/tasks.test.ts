import { fileURLToPath } from 'node:url';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { memorySecretStore, memoryStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { taskServers } from '../../../test-support/task-server.mjs';
import { createToolyard } from '../src/index.js';
import { daemonProject } from './daemon-project.js';

const SERVER = fileURLToPath(new URL('../../../test-support/task-server.mjs', import.meta.url));
const extensions = { s: { cmd: process.execPath, args: [SERVER] } };

function modernServer() {
  let serving: ReturnType<typeof serveStdio> | undefined;
  return {
    async connect(transport) {
      serving = serveStdio(taskServers().create, { transport });
    },
    close: async () => serving?.close(),
  };
}

test('a command starts a task in the daemon, and later ones show, answer and cancel it', async (context) => {
  const { write, run, inTerminal } = daemonProject();
  write({ extensions });
  expect(await run(['call', 's__hold', '--task'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('toolyard daemon start'),
  });

  await run(['daemon', 'start']);
  const { stdout: id } = await run(['call', 's__ask', '--task']);
  const waiting = inTerminal(context, 'task', 'wait', id);
  await waiting.answer(/Who\?\s+Fill in the form/, 'y');
  await waiting.answer(/name \(text.*\s+> /, 'u1');
  await waiting.answer('Send them?', 'y');
  expect((await waiting.ended).text).toContain('Hello, u1');
  expect((await run(['task', 'get', id])).stdout).toBe('s__ask: completed');

  const asCaller = ['--caller', 'u1'];
  const started = await run(['call', 's__hold', '--task', '--json', ...asCaller]);
  const handle = JSON.stringify(JSON.parse(started.stdout).handle);
  expect((await run(['task', 'cancel', handle])).stderr).toContain('no such task');
  expect((await run(['task', 'cancel', handle, ...asCaller])).stdout).toMatch(
    /^s__hold: cancelled/,
  );
});

test('a task is approved and counted once, however often it is looked at', async () => {
  const ask = vi.fn(() => true);
  const toolyard = await createToolyard({
    config: {
      extensions: { s: { type: 'builtin' } },
      guards: { access: { tools: { ask: ['s__hold'] } } },
      policy: { quotas: [{ tool: 's__hold', concurrency: 1, queue: 0 }] },
    },
    builtins: [{ name: 's', description: 'Has tasks', modern: true, create: modernServer }],
    store: memoryStore(),
    secrets: memorySecretStore(),
    ask,
  });
  onTestFinished(() => toolyard.close());
  const { handle } = await toolyard.startTask('s__hold');
  await toolyard.getTask(handle);
  expect(ask).toHaveBeenCalledOnce();
  await expect(toolyard.startTask('s__hold')).rejects.toMatchObject({ code: 'QUOTA_EXCEEDED' });
  await toolyard.callTool('s__release');
  expect((await toolyard.waitForTask(handle)).content).toEqual([
    { type: 'text', text: 'Released' },
  ]);
  expect((await toolyard.startTask('s__hold')).status).toBe('working');
});
