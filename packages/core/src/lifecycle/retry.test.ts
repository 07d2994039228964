import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { deferred, harness, never } from '../../test/fakes.js';
import { ToolyardError } from '../index.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], now: 0 }));
afterEach(() => void vi.useRealTimers());

test('a failed start is tried again ever more seldom until it works, but not a wrong config', async () => {
  const tried = { late: [], wrong: [] };
  const connect = ({ name }) => {
    tried[name].push(Date.now());
    if (name === 'wrong') throw new ToolyardError('CONFIG_INVALID', 'Mend it.');
    if (Date.now() < 7000) throw new Error('Not yet.');
  };
  const { manager } = harness({ restart: { retryMs: 1000 } }, { late: connect, wrong: connect });
  await manager.addExtensions(
    ['late', 'wrong'].map((name) => ({ type: 'fake', name, tools: ['tool'] })),
  );
  await vi.advanceTimersByTimeAsync(100_000);
  expect(tried).toEqual({ late: [0, 1000, 3000, 7000], wrong: [0] });
  expect(await manager.listTools()).toMatchObject([{ name: 'late__tool' }]);
});

test('only a retry that nobody asked for is unattended, and only until it has connected', async () => {
  const seen = [];
  const a = ({ context }) => {
    if (seen.push(context.unattended) < 3) throw new ToolyardError('AUTH_REQUIRED', 'Log in.');
  };
  const { add, manager, runs, stateOf } = harness({}, { a });
  await expect(add('a')).rejects.toThrow('Log in.');
  await expect(manager.callTool('a__echo')).rejects.toThrow('Log in.');
  await vi.advanceTimersByTimeAsync(10_000);
  expect([seen, stateOf('a'), runs[2].context.unattended]).toEqual([
    [false, false, true],
    'ready',
    false,
  ]);
});

test.for([
  ['retryMs is Infinity', { retryMs: Number.POSITIVE_INFINITY }, () => {}],
  ['attempts is 0', { attempts: 0 }, () => {}],
  ['it is disabled', {}, (manager) => manager.disableExtension('a')],
  ['it is removed', {}, (manager) => manager.removeExtension('a')],
  ['the manager closes', {}, (manager) => manager.close()],
])('no timer is left when %s', async ([, restart, then]) => {
  const { add, manager } = harness({ restart }, { a: () => Promise.reject(new Error('no')) });
  await expect(add('a')).rejects.toThrow();
  await then(manager);
  expect(vi.getTimerCount()).toBe(0);
});

test('ready() waits for no retry, and one that somebody joins is no longer unattended', async () => {
  const connected = deferred();
  const a = () => (runs.length === 1 ? Promise.reject(new Error('no')) : connected.promise);
  const { add, manager, runs } = harness({}, { a });
  await expect(add('a')).rejects.toThrow();
  await vi.advanceTimersByTimeAsync(5000);
  await manager.ready();
  expect(runs[1].context.unattended).toBe(true);
  const enabling = manager.enableExtension('a');
  expect(runs[1].context.unattended).toBe(false);
  connected.resolve({});
  await enabling;
  expect(runs).toHaveLength(2);
});

test.for([
  [3000, 'restarting'],
  [40_000, 'failed'],
] as const)('after asking for %i ms it is %s', async ([retryAfterMs, state]) => {
  const { add, runs, stateOf } = harness();
  await add('a');
  runs[0].context.closed(new ToolyardError('UNAVAILABLE', 'Busy.', { details: { retryAfterMs } }));
  await vi.advanceTimersByTimeAsync(2999);
  expect([stateOf('a'), runs.length]).toEqual([state, 1]);
  await vi.advanceTimersByTimeAsync(100);
  expect(stateOf('a')).toBe(state === 'failed' ? 'failed' : 'ready');
});

test('a list still waits for an extension that is restarted during its first start', async () => {
  const connected = deferred();
  const { add, manager } = harness({}, { a: () => connected.promise });
  const adding = Promise.allSettled([add('a')]);
  await vi.advanceTimersByTimeAsync(1);
  const before = manager.listTools();
  const restarting = manager.restartExtension('a');
  const after = manager.listTools();
  await vi.advanceTimersByTimeAsync(1);
  connected.resolve({});
  await Promise.all([adding, restarting]);
  const tools = await manager.listTools();
  expect(tools).not.toEqual([]);
  expect([await before, await after]).toEqual([tools, tools]);
});

test('a guard’s untimed work does not count towards the start’s time, and what follows it does', async () => {
  const install = deferred();
  const guards = [{ launch: (spec, { untimed }) => untimed(install.promise.then(() => spec)) }];
  const a = ({ context }) => context.guardLaunch({ cmd: 'x', args: [], env: {} }).then(never);
  const { add, stateOf } = harness({ guards }, { a });
  const failed = expect(add('a', { startup_timeout: 5 })).rejects.toThrow('within 5 s');
  await vi.advanceTimersByTimeAsync(60_000);
  install.resolve();
  await vi.advanceTimersByTimeAsync(4000);
  expect(stateOf('a')).toBe('starting');
  await vi.advanceTimersByTimeAsync(2500);
  await failed;
});
