import { memoryStore } from '@toolyard/core';
import { searchMode } from '@toolyard/search';
import { describe, expect, test } from 'vitest';
import type { Wire } from '../../../../test-support/scripted-server.js';
import { textOf } from '../../test/gateways.js';
import { rawClient, scripted } from '../../test/raw-peers.js';
import { taskServer } from '../../test/task-server.js';
import type { ServeStdioOptions } from '../index.js';

const [LEGACY, MODERN] = ['2025-11-25', '2026-07-28'];
const RELATED = 'io.modelcontextprotocol/related-task';
const ADA = { action: 'accept', content: { name: 'Ada' } };
const SOON = { timeout: 20_000, interval: 20 };

type Manager = Awaited<ReturnType<typeof scripted>>['manager'];

/** A client that follows tasks by hand, in the form of its revision. */
async function clientOf(revision: string, manager: Manager, options: ServeStdioOptions = {}) {
  const extensions = { 'io.modelcontextprotocol/tasks': {} };
  const raw = rawClient(revision, { elicitation: {}, extensions }, () => ({ result: ADA }));
  raw.serve(manager, options);
  await raw.greet();
  const get = async (taskId: string): Promise<Wire> => {
    const { result, error } = await raw.request('tasks/get', { taskId });
    return result ?? error;
  };
  const until = async (taskId: string, status: string) => {
    await expect.poll(() => get(taskId), SOON).toMatchObject({ status });
    return get(taskId);
  };
  return {
    ...raw,
    get,
    until,
    async start(args: Wire = {}, name = 's__t'): Promise<string> {
      const task = revision === LEGACY ? {} : undefined;
      const { result } = await raw.request('tools/call', { name, arguments: args, task });
      return (result.task ?? result).taskId;
    },
    async result(taskId: string): Promise<Wire> {
      if (revision === MODERN) return (await until(taskId, 'completed')).result;
      return (await raw.request('tasks/result', { taskId })).result;
    },
    answer: (taskId: string, { inputRequests }: Wire) =>
      raw.request('tasks/update', {
        taskId,
        inputResponses: Object.fromEntries(Object.keys(inputRequests).map((key) => [key, ADA])),
      }),
    notices: (method: string) =>
      raw.lines.filter((line) => line.method === method).map(({ params }) => params),
  };
}

const PAIRS = [LEGACY, MODERN].flatMap((own) => [LEGACY, MODERN].map((its) => ({ own, its })));

describe.for(PAIRS)('between a client of $own and a server of $its, a task', ({ own, its }) => {
  test("asks its question and gives its result, and never shows the server's id", async () => {
    const { manager } = await scripted(its, taskServer(its).script);
    const client = await clientOf(own, manager);
    const id = await client.start({ asks: true });
    const waiting = await client.until(id, 'input_required');
    if (own === MODERN) {
      expect(Object.values(waiting.inputRequests)).toMatchObject([{ params: { message: 'Who?' } }]);
      await client.answer(id, waiting);
      expect((await client.get(id)).inputRequests).toBeUndefined();
    }
    const result = await client.result(id);
    expect(textOf(result)).toBe('Hi Ada');
    const mark = own === LEGACY ? { taskId: id } : undefined;
    expect(result._meta?.[RELATED]).toEqual(mark);
    expect(client.notices('elicitation/create')[0]?._meta[RELATED]).toEqual(mark);
    expect(JSON.stringify(client.lines)).not.toContain('own-0');
  });

  test('sends notices of its status, and can be cancelled', async () => {
    const server = taskServer(its);
    const client = await clientOf(own, (await scripted(its, server.script)).manager);
    const taskId = await client.start();
    if (own === MODERN) {
      void client.request('subscriptions/listen', { notifications: { taskIds: [taskId, 'none'] } });
      await expect
        .poll(() => client.notices('notifications/subscriptions/acknowledged'), SOON)
        .toMatchObject([{ notifications: { taskIds: [taskId] } }]);
    }
    const latest = () =>
      client.notices(own === LEGACY ? 'notifications/tasks/status' : 'notifications/tasks').at(-1);
    Object.assign(server.tasks.get('own-0') ?? {}, { statusMessage: 'Halfway' });
    await expect.poll(latest, SOON).toMatchObject({ taskId, statusMessage: 'Halfway' });
    const { result } = await client.request('tasks/cancel', { taskId });
    expect(result.status).toBe(own === LEGACY ? 'cancelled' : undefined);
    expect(server.tasks.get('own-0')?.status).toBe('cancelled');
    await expect.poll(latest, SOON).toMatchObject({ taskId, status: 'cancelled' });
    const { error } = await client.request('tasks/cancel', { taskId });
    expect(error?.code).toBe(own === LEGACY ? -32602 : undefined);
  });

  test('is reached by its caller alone, also after a restart and in search mode', async () => {
    const [server, store] = [taskServer(its), memoryStore()];
    const first = (await scripted(its, server.script, { store })).manager;
    const ada = { caller: { id: 'ada' } };
    const starter = await clientOf(own, first, { ...ada, tools: searchMode(first) });
    const taskId = await starter.start({ name: 's__t' }, 'call_tool');
    const found = await starter.request('tools/call', {
      name: 'search_tools',
      arguments: { query: 't' },
    });
    expect(found.result.structuredContent).toHaveProperty('tools');

    const bo = await clientOf(own, first, { caller: { id: 'bo' } });
    const unknown = await bo.get(crypto.randomUUID());
    expect(unknown.code).toBe(-32602);
    for (const method of ['get', 'cancel', own === LEGACY ? 'result' : 'update']) {
      const { error } = await bo.request(`tasks/${method}`, { taskId, inputResponses: {} });
      expect(error).toEqual(unknown);
    }

    await first.close();
    server.finish('own-0', 'Done');
    const second = (await scripted(its, server.script, { store })).manager;
    const again = await clientOf(own, second, ada);
    expect(textOf(await again.result(taskId))).toBe('Done');
    second.use({ guards: [{ call: () => Promise.reject(new Error('No longer.')) }] });
    expect((await again.get(taskId)).message).toContain('No longer.');
  });
});

test.for(
  ['2025-06-18', LEGACY, MODERN].flatMap((own) =>
    PAIRS.slice(0, 2).map(({ its }) => [own, its] as const),
  ),
)(
  'the gateway waits for a plain call of %s to a server of %s, unless it is told not to',
  async ([own, its]) => {
    const { script } = taskServer(its);
    const { manager } = await scripted(its, (message, server) => {
      if (message.method === 'tools/call') message.params.arguments = { asks: true };
      return script(message, server);
    });
    for (const waitForTasks of [true, false]) {
      const raw = rawClient(own, { elicitation: {} }, () => ({ result: ADA }));
      raw.serve(manager, { waitForTasks });
      await raw.greet();
      const [tool] = (await raw.request('tools/list')).result.tools;
      const mark = its === LEGACY && !waitForTasks ? 'required' : 'optional';
      expect(tool.execution?.taskSupport).toBe(own === LEGACY ? mark : undefined);
      expect(textOf((await raw.call()).result)).toContain(waitForTasks ? 'Hi Ada' : 'needs a task');
      expect(JSON.stringify(raw.lines)).not.toContain(RELATED);
    }
  },
);

test('a replica takes the answer to a question that another one showed', async () => {
  const [{ script }, store] = [taskServer(MODERN), memoryStore()];
  const one = await clientOf(MODERN, (await scripted(MODERN, script, { store })).manager);
  const two = await clientOf(MODERN, (await scripted(MODERN, script, { store })).manager);
  const id = await one.start({ asks: true });
  await two.answer(id, await one.until(id, 'input_required'));
  expect(textOf(await one.result(id))).toBe('Hi Ada');
});

test('a question that a client leaves unanswered is put to the next one', async () => {
  const { manager } = await scripted(LEGACY, taskServer(LEGACY).script);
  const leaving = rawClient(LEGACY, { elicitation: {} }, () => {
    leaving.input.end();
    // The answer is written after the end of the stream, so it never arrives.
    leaving.input.on('error', () => undefined);
    return {};
  });
  leaving.serve(manager);
  await leaving.greet();
  const call = { name: 's__t', arguments: { asks: true }, task: {} };
  const { taskId } = (await leaving.request('tools/call', call)).result.task;
  void leaving.request('tasks/result', { taskId });
  await expect.poll(() => leaving.input.writableEnded, SOON).toBe(true);
  expect(textOf(await (await clientOf(LEGACY, manager)).result(taskId))).toBe('Hi Ada');
});

test("tasks/list gives a client's own tasks in pages, and one with an error as failed", async () => {
  const server = taskServer(LEGACY);
  const { manager } = await scripted(LEGACY, server.script);
  const [client, other] = [await clientOf(LEGACY, manager), await clientOf(LEGACY, manager)];
  const ids: string[] = [];
  for (let count = 0; count < 101; count++) {
    ids.push(await client.start());
    server.finish(`own-${count}`, 'No luck', { isError: count === 100 });
  }
  expect(await client.result(String(ids[100]))).toMatchObject({ isError: true });
  const first = (await client.request('tasks/list')).result;
  const last = (await client.request('tasks/list', { cursor: first.nextCursor })).result;
  expect([...first.tasks, ...last.tasks].map(({ taskId }) => taskId)).toEqual(ids);
  expect(last).toEqual({
    tasks: [expect.objectContaining({ status: 'failed', statusMessage: 'No luck', ttl: 600_000 })],
  });
  expect((await client.request('tasks/list', { cursor: 'none' })).error.code).toBe(-32602);
  expect((await other.request('tasks/list')).result).toEqual({ tasks: [] });
});

test('a client of 2025-11-25 that asks for a task gets one or an error, and never a result', async () => {
  const plain = await clientOf(LEGACY, (await scripted(LEGACY, () => undefined)).manager);
  const call = { name: 's__t', task: {} };
  expect((await plain.request('tools/call', call)).error.code).toBe(-32601);

  const guards = [{ call: () => Promise.reject(new Error('Not now.')) }];
  const { manager } = await scripted(LEGACY, taskServer(LEGACY).script, { guards });
  const refused = await clientOf(LEGACY, manager);
  expect((await refused.request('tools/call', call)).error.message).toContain('Not now.');
});
