import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { faultyServer, fixture, start } from '../test/harness.js';

const MEGABYTE = 'x'.repeat(2 ** 20);
const codeOf = (call) =>
  call.then(
    () => 'answered',
    ({ code }) => code,
  );
const count = (seen, method) => seen.filter((each) => each === method).length;

async function frozen(fields?) {
  const server = await start({}, { restart: false, ...fields });
  const [pid] = server.started();
  process.kill(pid, 'SIGSTOP');
  return { ...server, pid };
}

describe('a server that stops reading', () => {
  test('never gets the calls that ended meanwhile, and gets the others in order', async () => {
    const { manager, text, about, pid } = await frozen();
    const cancelled = new AbortController();
    const first = text('s__echo', { text: MEGABYTE });
    const ended = Array.from({ length: 20 }, (_, at) =>
      codeOf(text('s__echo', { text: MEGABYTE }, at % 2 ? { timeoutMs: 20 } : cancelled)),
    );
    const order: string[] = [];
    const kept = ['a', 'b'].map(async (word) => order.push(await text('s__echo', { text: word })));
    cancelled.abort();
    expect(new Set(await Promise.all(ended))).toEqual(new Set(['TIMEOUT', 'CANCELLED']));

    process.kill(pid, 'SIGCONT');
    await Promise.all(kept);
    expect(await first).toBe(MEGABYTE);
    expect(order).toEqual(['a', 'b']);
    const { seen } = await about();
    expect(count(seen, 'tools/call')).toBe(4);
    expect(count(seen, 'notifications/cancelled')).toBe(0);
    expect(manager.status()[0].state).toBe('ready');
  });

  test('fails a call that was never written as one that did not run, when it dies', async () => {
    const { text, pid } = await frozen();
    const codes = [1, 2].map(() => codeOf(text('s__echo', { text: MEGABYTE })));
    process.kill(pid, 'SIGKILL');
    expect(await Promise.all(codes)).toEqual(['OUTCOME_UNKNOWN', 'UNAVAILABLE']);
  });

  test('is cut off if it goes on asking', async () => {
    const { text } = await start({}, { restart: false });
    await expect(text('s__ask', { count: 400 })).rejects.toThrow('asks for more than it reads');
  });
});

test('a burst of large calls to a healthy server loses none', async () => {
  const { text } = await start();
  const sizes = Array.from({ length: 40 }, (_, at) => 2 ** 20 - at);
  const answers = sizes.map((size) => text('s__echo', { text: MEGABYTE.slice(0, size) }));
  expect((await Promise.all(answers)).map(({ length }) => length)).toEqual(sizes);
});

test('a call that is cancelled in the tick that made it is not written', async () => {
  const { text, about } = await start();
  const controller = new AbortController();
  const call = codeOf(text('s__echo', { text: 'no' }, controller));
  controller.abort();
  expect(await call).toBe('CANCELLED');
  expect(count((await about()).seen, 'tools/call')).toBe(1);
});

test.each([
  ['stdout', 'retrying\n'],
  ['stdout', '{oops}\n'],
  ['stderr', 'e\n'],
  ['stdout', '{"jsonrpc":"2.0","method":"notifications/message","params":{"data":"m"}}\n'],
])('a flood on %s of %j takes turns with other work, and loses nothing', async (to, lines) => {
  const { manager, text, logs } = await start();
  const before = logs.length;
  let inThisTurn = 0;
  let most = 0;
  manager.on('log', () => {
    if (inThisTurn++ === 0) setImmediate(() => (inThisTurn = 0));
    most = Math.max(most, inThisTurn);
    // Makes each line cost what it does when it is printed.
    for (const until = performance.now() + 0.01; performance.now() < until; );
  });
  expect(await text('s__noise', { to, lines, count: 10_000 })).toBe('quiet');
  await expect.poll(() => logs.length - before).toBe(10_000);
  expect(most).toBeLessThan(600);
});

test('the answer behind a flood arrives although the server exits at once', async () => {
  const { manager, text } = await start({}, { restart: false });
  manager.on('log', () => {
    for (const until = performance.now() + 0.02; performance.now() < until; );
  });
  const args = { to: 'stdout', lines: 'n\n', count: 20_000, exit: true };
  expect(await text('s__noise', args)).toBe('quiet');
});

test('a host that was suspended reads a waiting answer before it judges the timeout', async () => {
  const { config } = faultyServer();
  const host = spawn(process.execPath, [fixture('suspended-host.mjs'), JSON.stringify(config)]);
  onTestFinished(() => void host.kill('SIGKILL'));
  const lines = createInterface({ input: host.stdout })[Symbol.asyncIterator]();
  expect((await lines.next()).value).toBe('stopping');
  await sleep(1200);
  host.kill('SIGCONT');
  expect(JSON.parse((await lines.next()).value)).toEqual([2, 3 * 2 ** 20, 'TIMEOUT']);
  await once(host, 'exit');
});

describe('after three timeouts in a row', () => {
  async function timeOutThrice(text) {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    for (let round = 0; round < 3; round++)
      expect(await codeOf(text('s__hang', {}, { timeoutMs: 30 }))).toBe('TIMEOUT');
  }

  test('a server that ignores the probe is restarted', async () => {
    const { manager, text, pid, alive } = await frozen({ restart: true });
    const errors: unknown[] = [];
    manager.on('status', ({ error }) => errors.push(error?.message));
    await timeOutThrice(text);
    await vi.advanceTimersByTimeAsync(10_000);
    await expect.poll(() => errors.join()).toContain('has stopped answering');
    expect(await text('s__echo', { text: 'back' })).toBe('back');
    await expect.poll(alive).not.toContain(pid);
  });

  test('a server that answers the probe, even with an error, is left alone', async () => {
    const { text, about, started } = await start();
    await timeOutThrice(text);
    expect(count((await about()).seen, 'ping')).toBe(1);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(await text('s__echo', { text: 'same' })).toBe('same');
    expect(started()).toHaveLength(1);
  });

  test('a server that may be busy with an earlier call is left to finish it', async () => {
    const { text, pid } = await frozen();
    const patient = text('s__echo', { text: 'worth the wait' });
    await timeOutThrice(text);
    await vi.advanceTimersByTimeAsync(60_000);
    process.kill(pid, 'SIGCONT');
    expect(await patient).toBe('worth the wait');
  });
});
