import { expect, onTestFinished, test, vi } from 'vitest';
import { CallTimeout } from './call-timeout.js';

test('the time runs only while no question is open, and anew after progress', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const timeout = new CallTimeout('a__t', 1000);
  const bounded = timeout.bound(new Promise(() => undefined));
  const failure = expect(bounded).rejects.toMatchObject({ code: 'TIMEOUT' });
  timeout.renew();
  timeout.pause();
  timeout.pause();
  timeout.resume();
  expect(vi.getTimerCount()).toBe(0);
  timeout.resume();
  vi.advanceTimersByTime(900);
  timeout.renew();
  vi.advanceTimersByTime(900);
  expect(vi.getTimerCount()).toBe(1);
  vi.advanceTimersByTime(100);
  await failure;
});
