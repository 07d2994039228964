import type { Handler, ManagerOptions } from '@toolyard/core';
import { memoryStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  type Script,
  scriptedServer,
  type Wire,
} from '../../../../test-support/scripted-server.js';
import { managerOf } from '../../test/managers.js';
import { connectPipe } from '../connect-pipe.js';
import { RELATED_TASK_KEY } from '../protocol/revisions.js';
import { stateOf } from './task-state.js';

const [OLD, NEW] = ['2025-11-25', '2026-07-28'];
const DONE = { content: [{ type: 'text', text: 'done' }] };
const TASK = { taskId: '1', createdAt: 'then', status: 'working', pollInterval: 0 };
const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 30_000, interval: 5 });

/** A server whose tool `t` is a task that is as `poll` says, and whose tool `plain` is none. */
async function serve(
  revision: string,
  poll: (count: number) => Wire,
  { script, ...options }: ManagerOptions & { script?: Script } = {},
) {
  let polls = 0;
  const inputSchema = { type: 'object' };
  const tools = [
    { name: 't', inputSchema, execution: { taskSupport: 'required' } },
    { name: 'plain', inputSchema },
  ];
  const { pipe, server } = scriptedServer(revision, async (message, end) => {
    const own = await script?.(message, end);
    if (own !== undefined) return own;
    const created = revision === NEW ? { resultType: 'task', ...TASK } : { task: TASK };
    const results: Record<string, () => Wire> = {
      'tools/list': () => ({ tools }),
      'tools/call': () => created,
      'tasks/get': () => ({ ...TASK, ...poll(polls++) }),
      'tasks/result': () => ({ ...DONE, _meta: { [RELATED_TASK_KEY]: { taskId: '1' } } }),
      'tasks/update': () => ({}),
      'tasks/cancel': () => ({}),
    };
    const result = results[message.method]?.();
    return result && { result };
  });
  const sent = (method: string) => server.received.filter((one) => one.method === method);
  const made = await managerOf((context) => connectPipe(() => pipe, context), options);
  return { ...made, pipe, server, sent };
}

test.each([OLD, NEW])(
  '%s: only changes are progress, and an unknown status is waited out',
  async (revision) => {
    const states = [
      { statusMessage: 'one' },
      { statusMessage: 'one' },
      { status: 'queued', statusMessage: 'two' },
      { status: 'completed', result: DONE },
    ];
    const { manager } = await serve(revision, (count) => states[count] ?? {});
    const heard: unknown[] = [];
    const result = await manager.callTool('s__t', {}, { onProgress: (one) => heard.push(one) });
    expect(result).toEqual(DONE);
    expect(heard).toEqual([
      { progress: 0, message: 'one' },
      { progress: 1, message: 'two' },
    ]);
  },
);

test.each([OLD, NEW])(
  "%s: the caller's timeout cancels a task that only says that it works",
  async (revision) => {
    let polled = false;
    const { manager, sent } = await serve(revision, () => ({}));
    const onProgress = () => {
      polled = true;
    };
    // On a slow machine the time may be up before there is a task.
    for (let timeoutMs = 120; !polled; timeoutMs *= 2) {
      const call = manager.callTool('s__t', {}, { timeoutMs, onProgress });
      await expect(call).rejects.toMatchObject({ code: 'TIMEOUT' });
    }
    await until(() => sent('tasks/cancel').length > 0);
  },
);

test("the extension's timeout does not end a task whose polls are answered", async () => {
  const { manager } = await serve(NEW, (count) =>
    count < 20 ? { pollInterval: 1e12 } : { status: 'completed', result: DONE },
  );
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  let outcome: unknown;
  const settle = (value: unknown) => {
    outcome = value;
  };
  manager.callTool('s__t').then(settle, settle);
  // Twenty polls take ten minutes, which is twice the timeout.
  while (!outcome) {
    await new Promise(setImmediate);
    await vi.advanceTimersByTimeAsync(10_000);
  }
  expect(outcome).toEqual(DONE);
});

test('poll intervals and ttls are kept within bounds', () => {
  const intervals = [undefined, 'soon', 0, -5, 700, 1e12];
  expect(intervals.map((pollIntervalMs) => stateOf({ pollIntervalMs }).pollIntervalMs)).toEqual([
    1000, 1000, 50, 50, 700, 30_000,
  ]);
  expect([null, 0, 9].map((ttl) => stateOf({ ttl }).ttlMs)).toEqual([undefined, undefined, 9]);
});

test('a question that repeats across polls is asked and answered once', async () => {
  const inputRequests = { who: { method: 'elicitation/create', params: { message: 'Who?' } } };
  const elicitation = vi.fn(() => ({ action: 'decline' }));
  const { manager, sent } = await serve(
    NEW,
    (count) =>
      count < 3
        ? { status: 'input_required', inputRequests }
        : { status: 'completed', result: DONE },
    { handlers: { elicitation } },
  );
  await manager.callTool('s__t');
  expect(elicitation).toHaveBeenCalledOnce();
  expect(sent('tasks/update').map(({ params }) => params.inputResponses)).toEqual([
    { who: { action: 'decline' } },
  ]);
});

test("a question of 2025-11-25 goes to its task's caller, and never to another's call", async () => {
  const elicitation: Handler = (_, { call }) => ({
    action: 'accept',
    content: { id: call?.caller?.id ?? 'unknown' },
  });
  const { manager, server, sent } = await serve(OLD, () => ({}), {
    handlers: { elicitation },
    script: ({ params }) => (params?.name === 'plain' ? null : undefined),
  });
  const askedOf = async (taskId?: string) => {
    const _meta = taskId && { [RELATED_TASK_KEY]: { taskId } };
    return (await server.ask('elicitation/create', { message: 'Who?', _meta })).result.content.id;
  };
  const stop = new AbortController();
  const call = (name: string, id: string) =>
    manager.callTool(name, {}, { caller: { id }, signal: stop.signal });
  const calls = Promise.allSettled([call('s__t', 'a'), call('s__plain', 'b')]);
  await until(() => sent('tasks/get').length > 0);
  expect([await askedOf('1'), await askedOf('2'), await askedOf()]).toEqual([
    'a',
    'unknown',
    'unknown',
  ]);
  stop.abort();
  await calls;
});

test.each([
  [NEW, { status: 'failed', error: { code: -32603, message: 'No ink' } }, 'PROTOCOL', /No ink/],
  [NEW, { status: 'failed', statusMessage: 'No ink' }, 'PROTOCOL', /No ink/],
  [NEW, { status: 'completed' }, 'PROTOCOL', /no result/],
  [OLD, { status: 'cancelled' }, 'CANCELLED', /at the server/],
])('%s: a task that ends as %j rejects', async (revision, state, code, message) => {
  const { manager, sent } = await serve(revision, () => state);
  await expect(manager.callTool('s__t')).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  expect(sent('tasks/cancel')).toEqual([]);
});

test('a failed task of 2025-11-25 never passes for a success', async () => {
  const { manager } = await serve(OLD, () => ({ status: 'failed' }));
  expect(await manager.callTool('s__t')).toEqual({ ...DONE, isError: true });
});

test('a task that vanishes, or whose server crashes, may have run', async () => {
  const script: Script = ({ method }) =>
    method === 'tasks/get' ? { error: { code: -32602, message: 'Task not found' } } : undefined;
  const forgetful = await serve(NEW, () => ({}), { script });
  await expect(forgetful.manager.callTool('s__t')).rejects.toMatchObject({
    code: 'OUTCOME_UNKNOWN',
  });

  const { manager, pipe } = await serve(OLD, () => ({}));
  const call = manager.callTool('s__t', {}, { onProgress: () => pipe.onclose?.() });
  await expect(call).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
});

test('a handle does not reach the task that a restarted server gives the same id', async () => {
  const store = memoryStore();
  const before = await serve(NEW, () => ({}), { store });
  const { handle } = await before.manager.startTask('s__t');
  await before.manager.close();
  const after = await serve(NEW, () => ({ createdAt: 'now', status: 'completed', result: DONE }), {
    store,
  });
  await expect(after.manager.waitForTask(handle)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(after.manager.cancelTask(handle)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(after.sent('tasks/cancel')).toEqual([]);
});

test.each(['callTool', 'startTask'] as const)(
  '%s: a task that is created after the call was aborted is cancelled',
  async (method) => {
    const stop = new AbortController();
    const script: Script = (message) => {
      if (message.method === 'tools/call') stop.abort();
      return undefined;
    };
    const { manager, sent } = await serve(OLD, () => ({}), { script });
    await expect(manager[method]('s__t', {}, { signal: stop.signal })).rejects.toMatchObject({
      code: 'CANCELLED',
    });
    await until(() => sent('tasks/cancel').length > 0);
    expect(sent('tasks/cancel')).toMatchObject([{ params: { taskId: '1' } }]);
    expect(sent('notifications/cancelled')).toEqual([]);
  },
);

test('a task without createdAt is not picked up on another connection', async () => {
  const store = memoryStore();
  const task = { ...TASK, createdAt: undefined };
  const script: Script = ({ method }) =>
    method === 'tools/call' ? { result: { task } } : undefined;
  const host = async () => (await serve(OLD, () => task, { store, script })).manager;
  const { handle } = await (await host()).startTask('s__t');
  await expect((await host()).getTask(handle)).rejects.toMatchObject({ code: 'NOT_FOUND' });
});
