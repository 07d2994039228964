import { getEventListeners } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { never } from '../../test/fakes.js';
import { backOffMs, settlesWithin, sleep, startTimer, untilAborted, withTimeout } from './index.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a wait past the range of timers does not end at once', async () => {
  const fire = vi.fn();
  startTimer(Number.POSITIVE_INFINITY, fire);
  await vi.advanceTimersByTimeAsync(1e9);
  expect(fire).not.toHaveBeenCalled();
});

test('a back-off doubles up to its cap, however many attempts there were', () => {
  expect([0, 1, 2, 3, 5000].map((n) => backOffMs(n, 100, 500))).toEqual([100, 200, 400, 500, 500]);
  expect(backOffMs(5000, 0, 500)).toBe(0);
});

test('an aborted sleep rejects with the reason and leaves no timer', async () => {
  const controller = new AbortController();
  const sleeping = sleep(1000, controller.signal);
  controller.abort('enough');
  await expect(sleeping).rejects.toBe('enough');
  expect(vi.getTimerCount()).toBe(0);
});

test('settlesWithin tells work that ended, either way, from work that did not', async () => {
  const all = [Promise.resolve(), Promise.reject(new Error('no')), never()];
  const verdicts = Promise.all(all.map((work) => settlesWithin(10, work)));
  await vi.advanceTimersByTimeAsync(10);
  expect(await verdicts).toEqual([true, true, false]);
});

test('withTimeout aborts and leaves work that ignores its signal', async () => {
  const signals = [];
  const outcome = withTimeout(2000, (signal) => signals.push(signal) && never()).catch((e) => e);
  await vi.advanceTimersByTimeAsync(2000);
  expect(await outcome).toMatchObject({ code: 'TIMEOUT', message: 'It gave no answer for 2 s.' });
  expect(signals[0].reason).toBe(await outcome);
});

test('waits that end leave no listener on the signal, and an aborted one starts no work', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  expect([await untilAborted(signal, 1), await withTimeout(9, () => 2, { signal })]).toEqual([
    1, 2,
  ]);
  expect([getEventListeners(signal, 'abort'), vi.getTimerCount()]).toEqual([[], 0]);
  controller.abort('enough');
  const work = vi.fn();
  await expect(withTimeout(9, work, { signal })).rejects.toBe('enough');
  expect(work).not.toHaveBeenCalled();
});

// Node keeps a signal from `AbortSignal.any` for as long as it has a listener, and its reason with it.
test('work that never ends leaves no listener once it is given up', async () => {
  const outer = new AbortController();
  const signals = [];
  const work = (signal) => signals.push(signal) && never();
  const ended = Promise.allSettled([10, 1000].map((ms) => withTimeout(ms, work, outer)));
  await vi.advanceTimersByTimeAsync(100);
  outer.abort();
  await Promise.allSettled([ended, untilAborted(outer.signal, never())]);
  const left = [...signals, outer.signal].map(
    (signal) => getEventListeners(signal, 'abort').length,
  );
  expect(left).toEqual([0, 0, 0]);
});
