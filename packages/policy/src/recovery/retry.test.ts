import { ToolyardError } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addFlaky, outcome, text, yard } from '../../test/yard.js';
import { retry } from './retry.js';

async function flaky(fields = {}) {
  const { manager } = await yard({ middleware: [retry({ delayMs: 1 })] });
  return { manager, runs: await addFlaky(manager, 'x', fields) };
}

const unavailable = () => new ToolyardError('UNAVAILABLE', 'The connection was refused.');

test.for(['read', 'put'])(
  'two crashes of the server are hidden from a caller of %s',
  async (tool) => {
    const { manager } = await flaky();
    expect(await manager.callTool(`x__${tool}`, { fails: 2 })).toEqual(text('run 3'));
  },
);

test('a hang of a read-only tool is hidden', async () => {
  const { manager } = await flaky({ timeout: 1 });
  expect((await manager.callTool('x__read', { fails: 1, how: 'hang' })).isError).toBeUndefined();
});

test.for([
  ['crash', 'OUTCOME_UNKNOWN', 300],
  ['hang', 'TIMEOUT', 1],
] as const)(
  'a call with side effects runs once when it meets a %s',
  async ([how, code, timeout]) => {
    const { manager, runs } = await flaky({ timeout });
    expect(await outcome(manager.callTool('x__charge', { fails: 1, how }))).toBe(code);
    await expect.poll(runs).toBe(1);
  },
);

test.for([
  [{ name: 'BUSY', code: 3001 }, 4],
  [{ name: 'DECLINED', code: 3002 }, 1],
  [{ name: 'BAD_CARD', code: 1001 }, 1],
] as const)('the error %o leads to %i runs', async ([error, expected]) => {
  const { manager, runs } = await flaky();
  const result = await manager.callTool('x__charge', { fails: 9, error });
  expect(result._meta?.['toolyard/error']).toEqual(error);
  expect(runs()).toBe(expected);
});

test('a call that was never sent is retried after 1, 2 and 4 s, give or take a quarter', async () => {
  const run = vi.fn(() => Promise.reject(unavailable()));
  const { manager } = await yard({ middleware: [retry()] }, { x: { t: run } });
  const waits: number[] = [];
  const realTimeout = setTimeout;
  const spy = vi.spyOn(globalThis, 'setTimeout').mockImplementation((callback, ms = 0) => {
    const isWait = !Number.isInteger(ms) && ms < 6000;
    if (isWait) waits.push(ms);
    return realTimeout(callback, isWait ? 0 : ms);
  });
  onTestFinished(() => spy.mockRestore());
  expect(await outcome(manager.callTool('x__t'))).toBe('UNAVAILABLE');
  expect(run).toHaveBeenCalledTimes(4);
  expect(waits.map((ms, index) => Math.abs(ms / 2 ** index - 1000) <= 250)).toEqual([
    true,
    true,
    true,
  ]);
});

test('there is no wait for a disabled extension, past the deadline, or after an abort', async () => {
  const run = vi.fn(() => Promise.reject(unavailable()));
  const slow = retry({ delayMs: 3_600_000, maxDelayMs: 3_600_000 });
  const { manager } = await yard({ middleware: [slow] }, { x: { t: run } });
  expect(await outcome(manager.callTool('x__t', {}, { timeoutMs: 600_000 }))).toBe('UNAVAILABLE');
  const controller = new AbortController();
  const waiting = outcome(manager.callTool('x__t', {}, { signal: controller.signal }));
  await expect.poll(() => run.mock.calls.length).toBe(2);
  controller.abort();
  expect(await waiting).toBe('CANCELLED');
  await manager.disableExtension('x');
  expect(await outcome(manager.callTool('x__t'))).toBe('UNAVAILABLE');
});

test('a tool that passes on the fault of a call it made is not run again', async () => {
  let runs = 0;
  const { manager } = await yard(
    { middleware: [retry({ delayMs: 1 })] },
    {
      inner: { t: () => Promise.reject(unavailable()) },
      outer: { t: (_, call) => call.callTool('inner__t', { run: ++runs }) },
    },
  );
  await Promise.allSettled([manager.callTool('outer__t')]);
  expect(runs).toBe(1);
});

const busy = (status: number, retryAfterMs: number) =>
  new ToolyardError(status === 429 ? 'QUOTA_EXCEEDED' : 'UNAVAILABLE', 'Busy.', {
    details: { status, retryAfterMs },
  });

test.for([429, 503])('after a %i the retry waits as long as the server says', async (status) => {
  const times: number[] = [];
  const t = () =>
    times.push(performance.now()) > 1 ? text('ran') : Promise.reject(busy(status, 200));
  const quick = retry({ delayMs: 1, maxDelayMs: 1 });
  const { manager } = await yard({ middleware: [quick] }, { x: { t } });
  expect(await manager.callTool('x__t')).toEqual(text('ran'));
  expect((times[1] ?? 0) - (times[0] ?? 0)).toBeGreaterThan(195);
});

test.for([
  ['passes the deadline', busy(503, 50_000), { timeoutMs: 40_000 }],
  ['is over a minute, with no deadline', busy(429, 61_000), {}],
  [
    "is a quota's own",
    new ToolyardError('QUOTA_EXCEEDED', '', { details: { retryAfterMs: 1 } }),
    {},
  ],
] as const)('the caller is told of a wait that %s', async ([, error, options]) => {
  const t = vi.fn(() => Promise.reject(error));
  const { manager } = await yard({ middleware: [retry({ delayMs: 1 })] }, { x: { t } });
  await expect(manager.callTool('x__t', {}, options)).rejects.toMatchObject({
    details: error.details,
  });
  expect(t).toHaveBeenCalledOnce();
});
