import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import sample from '../../test/stored/task-1.json' with { type: 'json' };
import {
  type ConnectContext,
  ExtensionManager,
  type ExtensionTasks,
  type Handler,
  type ManagerOptions,
  type Middleware,
  memoryStore,
  type TaskHandle,
  type ToolResult,
  ToolyardError,
} from '../index.js';
import { untilAborted } from '../timing/waits.js';

const caller = { id: 'u1', tenant: 't1' };
const RESULT = { content: [], structuredContent: { kept: 1, other: 2 } };
const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 30_000, interval: 5 });

/** A server whose tasks outlive its hosts. They end when the test says so, and `quick` is no task. */
function lab(ttlMs?: number, laterTtlMs?: number) {
  const jobs: { end(result: ToolResult): void; ended: Promise<ToolResult>; asks: boolean }[] = [];
  const cancelled: string[] = [];
  const store = memoryStore();
  const tasksOn = (context: ConnectContext): ExtensionTasks => ({
    async start(name, args) {
      if (name === 'quick') return { result: RESULT };
      let end = (_: ToolResult): void => undefined;
      const ended = new Promise<ToolResult>((resolve) => {
        end = resolve;
      });
      const id = String(jobs.push({ end, ended, asks: !!args.asks }) - 1);
      return { task: { id, status: 'working', ttlMs, message: `With ${context.env.KEY}` } };
    },
    async wait(id, call, report) {
      const job = jobs[Number(id)];
      if (!job) throw new ToolyardError('NOT_FOUND', 'It is gone.');
      report({ status: 'working', ttlMs: laterTtlMs, message: `With ${context.env.KEY}` });
      if (job.asks) job.end({ ...RESULT, answer: await context.handlers.elicitation?.({}, call) });
      const result = await untilAborted(call.signal, job.ended);
      report({ status: 'completed' });
      return result;
    },
    cancel: async (id) => void cancelled.push(id),
  });
  const connect = async (_: unknown, context: ConnectContext) => ({
    listTools: async () =>
      ['slow', 'quick'].map((name) => ({ name, inputSchema: { type: 'object' } })),
    callTool: async () => RESULT,
    close: async () => undefined,
    tasks: tasksOn(context),
  });
  const transports = [{ apiVersion: 1, type: 'lab', config: z.object({}), connect } as const];
  async function host(options: ManagerOptions = {}, entry = {}) {
    const manager = new ExtensionManager({ store, transports, ...options });
    onTestFinished(() => manager.close());
    await manager.addExtension({
      type: 'lab',
      name: 'lab',
      envs: { KEY: 'sk-4f9a8b7c6d5e4f3a' },
      ...entry,
    });
    return manager;
  }
  return { host, jobs, cancelled, store, transports };
}

test('middleware sees a started task once, with its real result, and again after a restart', async () => {
  const { host, jobs } = lab();
  const seen: unknown[] = [];
  const stamp: Middleware = async (call, next) => {
    seen.push(!!call.resumed);
    return { ...(await next()), stamped: true };
  };
  const first = await host({ middleware: [stamp] });
  const { handle, status } = await first.startTask('lab__slow', {}, { fields: ['kept'] });
  expect(status).toBe('working');
  jobs[0]?.end(RESULT);
  const result = { content: [], structuredContent: { kept: 1 }, stamped: true };
  expect(await first.waitForTask(handle)).toEqual(result);
  expect(await first.cancelTask(handle)).toMatchObject({ status: 'completed', result });
  expect(seen).toEqual([false]);

  expect(await (await host({ middleware: [stamp] })).waitForTask(handle)).toEqual(result);
  expect([seen, jobs.length]).toEqual([[false, true], 1]);
});

test('a tool that answers at once gives a completed task, and a refused start rejects', async () => {
  const manager = await lab().host();
  const task = await manager.startTask('lab__quick');
  expect(task).toMatchObject({ status: 'completed', result: RESULT });
  expect(await manager.waitForTask(task.handle)).toEqual(RESULT);
  await expect(manager.startTask('lab__none')).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
});

test("another caller's handle, and an edited one, fail as an unknown one does", async () => {
  const { host, cancelled } = lab();
  const first = await host();
  const { handle } = await first.startTask('lab__slow', {}, { caller });
  const unknown = await first.getTask(crypto.randomUUID(), { caller }).catch((error) => error);
  expect(unknown.code).toBe('NOT_FOUND');
  for (const manager of [first, await host()]) {
    for (const other of [undefined, { id: 'u1' }, { id: 'u2', tenant: 't1' }]) {
      for (const method of ['getTask', 'waitForTask', 'cancelTask'] as const)
        await expect(manager[method](handle, { caller: other })).rejects.toThrow(unknown.message);
    }
    for (const edited of [{ ...handle, version: 2 }, { ...handle, id: `../${handle.id}` }, null])
      await expect(manager.getTask(edited as TaskHandle, { caller })).rejects.toThrow(
        unknown.message,
      );
  }
  expect(cancelled).toEqual([]);
  expect(await first.scope({ caller }).cancelTask(handle)).toMatchObject({ status: 'cancelled' });
  expect(cancelled).toEqual(['0']);
});

test('a caller who loses the tool loses the task', async () => {
  const manager = await lab().host();
  const { handle } = await manager.startTask('lab__slow', {}, { caller });
  const refuse = () => Promise.reject(new Error('No'));
  for (const guard of [{ list: () => [] }, { call: refuse }]) {
    const remove = manager.use({ guards: [guard] });
    await expect(manager.getTask(handle, { caller })).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await remove();
  }
  const narrow = manager.scope({ caller, extensions: [] });
  await expect(narrow.getTask(handle)).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
});

test('a question waits for somebody to wait, and goes to the next if the first leaves', async () => {
  const unasked = vi.fn(() => ({}));
  const manager = await lab().host({ handlers: { elicitation: unasked } });
  const { handle } = await manager.startTask('lab__slow', { asks: true });
  await until(async () => (await manager.getTask(handle)).status === 'input_required');
  const stop = new AbortController();
  const leave = () => new Promise<never>(() => stop.abort());
  await expect(
    manager.waitForTask(handle, { signal: stop.signal, handlers: { elicitation: leave } }),
  ).rejects.toMatchObject({ code: 'CANCELLED' });
  const handlers = { elicitation: () => ({ action: 'accept' }) };
  expect((await manager.waitForTask(handle, { handlers })).answer).toEqual({ action: 'accept' });
  expect(unasked).not.toHaveBeenCalled();
});

test("cancelling a task aborts the signal of the waiter's question", async () => {
  const manager = await lab().host({ handlers: { elicitation: () => ({}) } });
  const { handle } = await manager.startTask('lab__slow', { asks: true });
  let signal: AbortSignal | undefined;
  const elicitation: Handler = (_, { call }) => {
    signal = call?.signal;
    return new Promise(() => undefined);
  };
  const waiting = manager.waitForTask(handle, { handlers: { elicitation } }).catch((it) => it);
  await until(() => signal);
  await manager.cancelTask(handle);
  expect(await waiting).toMatchObject({ code: 'CANCELLED' });
  expect(signal?.aborted).toBe(true);
});

test('a task outlives its scope and holds its extension, but only until its ttl', async () => {
  const manager = await lab(60_000).host({}, { idle_timeout: 5 });
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  // So that the idle timer is one of the fake ones.
  await manager.restartExtension('lab');
  const scope = manager.scope();
  await scope.startTask('lab__slow');
  await scope.close();
  await vi.advanceTimersByTimeAsync(50_000);
  expect(manager.status()[0]?.state).toBe('ready');
  await vi.advanceTimersByTimeAsync(30_000);
  expect(manager.status()[0]?.state).toBe('idle');
});

test('removing with drain and closing neither wait for a task nor cancel it', async () => {
  const { host, cancelled } = lab();
  const [one, other] = [await host(), await host()];
  await one.startTask('lab__slow');
  await other.startTask('lab__slow');
  await one.removeExtension('lab', { drain: true });
  await other.close();
  expect(cancelled).toEqual([]);
});

test('a retry or fallback starts nothing while the task may be running', async () => {
  const { host, jobs } = lab();
  const outcomes: unknown[] = [];
  const stubborn: Middleware = async (_, next) => {
    await next().catch((error) => outcomes.push(error.code));
    await next({ name: 'lab__quick' }).catch((error) => outcomes.push(error.code));
    return next();
  };
  const manager = await host({ middleware: [stubborn] });
  const { handle } = await manager.startTask('lab__slow');
  await manager.restartExtension('lab');
  jobs[0]?.end(RESULT);
  expect(await manager.waitForTask(handle)).toEqual(RESULT);
  expect([outcomes, jobs.length]).toEqual([['OUTCOME_UNKNOWN', 'FORBIDDEN'], 1]);
});

test('no secret is stored or shown, and a task that cannot be stored is cancelled', async () => {
  const { host, store, cancelled } = lab();
  const set = vi.spyOn(store, 'set');
  const manager = await host();
  const task = await manager.startTask('lab__slow', { key: 'sk-4f9a8b7c6d5e4f3a' });
  expect(task.message).toBe('With ***');
  expect(set.mock.lastCall?.[1]).toMatchObject({ args: { key: '***' } });
  set.mockRejectedValue(new Error('The disk is full.'));
  await expect(manager.startTask('lab__slow')).rejects.toThrow('The disk is full.');
  expect(cancelled).toEqual(['1']);
});

test('one caller has at most 1,000 running tasks', async () => {
  const manager = await lab().host();
  const start = (id: string) => manager.startTask('lab__slow', {}, { caller: { id } });
  const [first] = await Promise.all(Array.from({ length: 1000 }, () => start('a')));
  await expect(start('a')).rejects.toMatchObject({ code: 'QUOTA_EXCEEDED' });
  await start('b');
  await manager.cancelTask(first?.handle ?? '', { caller: { id: 'a' } });
  await start('a');
});

test('a host that reuses its caller object gives nobody the task of another', async () => {
  const { host } = lab();
  const { handle } = await (await host()).startTask('lab__slow', {}, { caller });
  const manager = await host();
  const reused = { ...caller };
  const getting = manager.getTask(handle, { caller: reused });
  reused.id = 'u2';
  await getting;
  await expect(manager.getTask(handle, { caller: reused })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  });
});

test('a caller that is a getter of the options does not become the host', async () => {
  const call = vi.fn();
  const manager = await lab().host({ guards: [{ call }] });
  await manager.startTask('lab__slow', {}, Object.create({ caller }));
  expect(call.mock.lastCall?.[0].caller).toEqual(caller);
});

test('a task is followed and stored for longer when its server raises the ttl', async () => {
  const { host, jobs } = lab(60_000, 36_000_000);
  const [manager, replica] = [await host({}, { timeout: 1e6 }), await host()];
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { handle } = await manager.startTask('lab__slow');
  const waiting = Promise.allSettled([manager.waitForTask(handle)]);
  await vi.advanceTimersByTimeAsync(7_200_000);
  jobs[0]?.end(RESULT);
  expect(await waiting).toEqual([{ status: 'fulfilled', value: RESULT }]);
  expect(await replica.waitForTask(handle)).toEqual(RESULT);
});

test('no removal waits for a task, even for one that is just being started', async () => {
  const { host, cancelled, transports } = lab();
  const manager = await host();
  const starting = manager.startTask('lab__slow');
  const removing = manager.removeExtension('lab', { drain: true });
  await expect(starting).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  await removing;
  expect(cancelled).toEqual(['0']);

  const bare = new ExtensionManager();
  onTestFinished(() => bare.close());
  const removeTransport = bare.use({ transports });
  await bare.addExtension({ type: 'lab', name: 'lab' });
  await bare.startTask('lab__slow');
  await removeTransport();
});

test("a busy caller's results displace no other's", async () => {
  const manager = await lab().host();
  const { handle } = await manager.startTask('lab__quick', {}, { caller });
  const { handle: oldest } = await manager.startTask('lab__quick');
  for (let count = 0; count < 1000; count++) await manager.startTask('lab__quick');
  expect(await manager.waitForTask(handle, { caller })).toEqual(RESULT);
  await expect(manager.getTask(oldest)).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('the stored sample opens', async () => {
  const { host, jobs, store } = lab();
  await (await host()).startTask('lab__slow');
  jobs[0]?.end(RESULT);
  for (const [key, value] of Object.entries(sample.store)) await store.set(key, value);
  const result = await (await host()).waitForTask(sample.handle as TaskHandle, { caller });
  expect(result.structuredContent).toEqual({ kept: 1 });
});

test("a task's question goes to the handlers of its scope, and not the manager's", async () => {
  const answering = (by: string) => ({ elicitation: () => ({ by }) });
  const manager = await lab().host({ handlers: answering('manager') }, { per: 'session' });
  const scope = manager.scope({ caller, handlers: answering('scope') });
  const { handle } = await scope.startTask('lab__slow', { asks: true });
  expect((await scope.waitForTask(handle)).answer).toEqual({ by: 'scope' });
});

test.for(['next', 'callTool'])(
  "a task that outlives its scope reaches no further by %s than the scope's extensions",
  async (way) => {
    const { host, jobs } = lab();
    const fallback: Middleware = async (call, next) => {
      const result = await next();
      if (!result.isError) return result;
      return way === 'next' ? next({ name: 'other__quick' }) : call.callTool('other__quick');
    };
    const manager = await host({ middleware: [fallback] });
    await manager.addExtension({ type: 'lab', name: 'other' });
    const scope = manager.scope({ caller, extensions: ['lab'] });
    const { handle } = await scope.startTask('lab__slow');
    await scope.close();
    jobs[0]?.end({ content: [], isError: true });
    await expect(manager.waitForTask(handle, { caller })).rejects.toMatchObject({
      code: 'TOOL_NOT_FOUND',
    });
  },
);
