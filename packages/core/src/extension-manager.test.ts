import { expect, onTestFinished, test, vi } from 'vitest';
import { deferred, harness, names, never, text } from '../test/fakes.js';

test('restarting an extension whose config is refused ends in failed', async () => {
  const { manager, add, stateOf } = harness();
  await expect(add('a', { tools: 5 })).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  await expect(manager.restartExtension('a')).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  expect(stateOf('a')).toBe('failed');
  await expect(manager.callTool('a__echo')).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
});

test('a list waits for an extension that is being enabled', async () => {
  const { manager, add } = harness();
  await add('a');
  await manager.disableExtension('a');
  const enabling = manager.enableExtension('a');
  expect(await names(manager)).toEqual(['a__echo']);
  await enabling;
});

test('adding an extension that is restarting rejects if it does not come back', async () => {
  let broken = false;
  const { add, runs } = harness(
    { restart: { attempts: 2, delayMs: 5 } },
    { a: () => (broken ? Promise.reject(new Error('disk full')) : {}) },
  );
  await add('a');
  broken = true;
  runs[0].context.closed(new Error('crashed'));
  await expect(add('a')).rejects.toMatchObject({
    code: 'START_FAILED',
    message: expect.stringContaining('disk full'),
  });
});

test('an extension that is removed and added twice waits for its first run to be gone', async () => {
  const gone = deferred();
  const { manager, add, runs } = harness({}, { a: () => ({ close: () => gone.promise }) });
  await add('a');
  const steps = [manager.removeExtension('a'), add('a'), manager.removeExtension('a'), add('a')];
  const settled = Promise.allSettled(steps);
  await add('b');
  await add('c');
  const started = runs.map(({ name }) => name);
  gone.resolve();
  await settled;
  expect(started).toEqual(['a', 'b', 'c']);
  expect(await names(manager)).toContain('a__echo');
});

test('a retry reaches an extension that was removed and added again', async () => {
  const back = deferred();
  const held = deferred();
  const hold = (_, next) => {
    held.resolve();
    return back.promise.then(() => next());
  };
  const { manager, add, answer } = harness({ middleware: [hold] });
  await add('a');
  const calling = answer('a__echo');
  await held.promise;
  await manager.removeExtension('a');
  await add('a');
  back.resolve();
  expect(await calling).toBe('a/echo');
});

test.each([Number.NaN, null, '5'])('a timeoutMs of %s is refused', async (timeoutMs) => {
  const { manager, add, runs } = harness();
  await add('a');
  await expect(manager.callTool('a__echo', {}, { timeoutMs })).rejects.toMatchObject({
    code: 'INVALID_ARGUMENTS',
    message: expect.stringContaining('timeoutMs'),
  });
  expect(runs[0].calls).toEqual([]);
});

test('a controller in place of its signal is refused', async () => {
  const { manager, add } = harness();
  await add('a');
  const calling = manager.callTool('a__echo', {}, { signal: new AbortController() });
  await expect(calling).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
});

test('one bad timeoutMs does not keep other calls from timing out', async () => {
  const { manager, add } = harness({}, { a: () => ({ callTool: never }) });
  await add('a', { timeout: 0.05 });
  const calls = [Number.NaN, 1, undefined].map((timeoutMs) =>
    manager.callTool('a__echo', {}, { timeoutMs }).catch(({ code }) => code),
  );
  expect(await Promise.all(calls.slice(1))).toEqual(['TIMEOUT', 'TIMEOUT']);
});

test('a result with a part that is no object is a protocol error', async () => {
  const { manager, add } = harness({}, { a: () => ({ callTool: () => ({ content: [null] }) }) });
  await add('a');
  await expect(manager.callTool('a__echo')).rejects.toMatchObject({ code: 'PROTOCOL' });
});

test('a batch with an entry that is no object still resolves', async () => {
  const { manager } = harness();
  const outcomes = await manager.addExtensions(['a', { type: 'fake', name: 'b' }]);
  expect(outcomes.map(({ ok }) => ok)).toEqual([false, true]);
});

test('an extension may list its tools without a promise', async () => {
  const { add, answer } = harness(
    {},
    { a: () => ({ listTools: () => [{ name: 'now' }], callTool: () => text('at once') }) },
  );
  await add('a');
  expect(await answer('a__now')).toBe('at once');
});

test('a secret that is a common word leaves the members and level of a log alone', async () => {
  const { manager, add, runs } = harness();
  const logs = [];
  manager.on('log', (entry) => logs.push(entry));
  await add('a', { envs: { AUTH_LOG: 'info', AUTH_MODE: 'message' } });
  runs[0].context.log({ level: 'info', message: 'some info' });
  expect(logs).toEqual([{ extension: 'a', level: 'info', message: 'some ***' }]);
});

test('a call says why the extension that would have its tool is not there', async () => {
  const { manager } = harness({}, { bare: () => Promise.reject(new Error('disk full')) });
  await manager.addExtensions([
    { type: 'faek', name: 'My Files' },
    { type: 'fake', name: 'bare', unprefixed: true },
  ]);
  await expect(manager.callTool('myfiles__echo')).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
    extension: 'My Files',
  });
  await expect(manager.callTool('echo')).rejects.toMatchObject({
    code: 'TOOL_NOT_FOUND',
    message: expect.stringContaining('disk full'),
  });
  for (const name of ['myfiles__echo', 'echo']) {
    await expect(manager.callTool(name, {}, { caller: { id: 'guest' } })).rejects.toThrow(
      `There is no tool "${name}". List the tools to see their names.`,
    );
  }
});

test('middleware can see the list without starting or waiting for an extension', async () => {
  const attached = deferred();
  const watcher = Object.assign((_, next) => next(), { attach: attached.resolve });
  const { add, runs } = harness({ middleware: [watcher] });
  await Promise.all([add('a'), add('b', { lazy: true })]);
  const tools = await (await attached.promise).currentTools(undefined);
  expect(tools.map(({ name }) => name)).toEqual(['a__echo']);
  expect(runs).toHaveLength(1);
});

test('calls do not drive a crash loop at full speed, and are still served', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const crashing = (run) => ({
    callTool() {
      run.context.closed(new Error('crashed'));
      return never();
    },
  });
  const { manager, add, runs } = harness({ restart: { delayMs: 100 } }, { a: crashing });
  await add('a');
  const codes = new Set();
  let calling = true;
  const caller = (async () => {
    while (calling && runs.length < 100)
      await manager.callTool('a__echo').catch(({ code }) => codes.add(code));
  })();
  await vi.advanceTimersByTimeAsync(20_000);
  calling = false;
  await vi.advanceTimersByTimeAsync(2000);
  await caller;
  expect(runs.length).toBeGreaterThan(20);
  expect(runs.length).toBeLessThan(35);
  expect([...codes]).toEqual(['OUTCOME_UNKNOWN']);
});
