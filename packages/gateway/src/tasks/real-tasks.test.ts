import { createRequire } from 'node:module';
import { Client } from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test } from 'vitest';
import { clientOf, listening, managerOf, overHttp, textOf } from '../../test/gateways.js';

const everything = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-everything/dist/index.js',
);
const info = { name: 'test', version: '1.0.0' };
const capabilities = { elicitation: {} };
const snake = { action: 'accept', content: { interpretation: 'snake' } } as const;
const research = (topic: string, ambiguous = true) => ({
  name: 's__simulate-research-query',
  arguments: { topic, ambiguous },
});

async function oldClient(url: string): Promise<OldClient> {
  const client = new OldClient(info, { capabilities });
  client.setRequestHandler(ElicitRequestSchema, () => snake);
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  onTestFinished(() => client.close());
  // The list decides whether it asks for a task, and whether it allows a plain call.
  await client.listTools();
  return client;
}

async function asOldTask(url: string): Promise<unknown> {
  const { tasks } = (await oldClient(url)).experimental;
  const messages = [];
  for await (const message of tasks.callToolStream(research('python 1'))) messages.push(message);
  expect(messages[0]?.type).toBe('taskCreated');
  expect((await tasks.listTasks()).tasks).toMatchObject([{ status: 'completed' }]);
  const last = messages.at(-1);
  return last?.type === 'result' ? last.result : last;
}

async function asNewTask(url: string): Promise<unknown> {
  const tasks = new TasksClientExtension();
  const versionNegotiation = { mode: { pin: '2026-07-28' } };
  const client = new Client(info, { capabilities, versionNegotiation, extensions: [tasks] });
  await client.connect(overHttp(url));
  onTestFinished(() => client.close());
  const started = await tasks.callTool(research('python 2'));
  if (started.kind !== 'task') throw new Error('The call became no task.');
  const { taskId } = started.task;
  const last = await tasks.waitFor(taskId, {
    async onUpdate(task) {
      if (task.status !== 'input_required') return;
      for (const key in task.inputRequests) await tasks.update(taskId, { [key]: snake });
    },
  });
  return last.result;
}

test("a real server's task gives its result to both stock clients, as a task and as a plain call", {
  timeout: 120_000,
}, async () => {
  const entry = { type: 'stdio', name: 's', cmd: process.execPath, args: [everything, 'stdio'] };
  const { url } = await listening(await managerOf(entry));
  const results = await Promise.all([
    asOldTask(url),
    asNewTask(url),
    (await oldClient(url)).callTool(research('python 3')),
    (await clientOf('modern', overHttp(url))).client.callTool(research('python 4', false)),
  ]);
  expect(results.map((result) => textOf(result).split('\n')[0])).toEqual([
    '# Research Report: python 1 (snake)',
    '# Research Report: python 2 (snake)',
    '# Research Report: python 3 (snake)',
    '# Research Report: python 4',
  ]);
});
