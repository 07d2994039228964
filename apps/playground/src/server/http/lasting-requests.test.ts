import { expect, onTestFinished, test, vi } from 'vitest';
import { RELOAD_SECONDS } from '../protocol.js';
import { LastingRequests } from './lasting-requests.js';

test('a request that no page picks up is cancelled, and a late page is told so', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const requests = new LastingRequests();
  const [left, kept] = [requests.start('left'), requests.start('kept')];
  const [before, after] = [vi.fn(), vi.fn()];
  for (const request of [left, kept]) request.listen(before);
  // The new page may be heard before the old one is known to have gone.
  requests.find('kept').listen(after);
  for (const request of [left, kept]) request.leave(before);
  vi.advanceTimersByTime(RELOAD_SECONDS * 1000);
  expect([left, kept].map(({ controller }) => controller.signal.aborted)).toEqual([true, false]);
  left.tell({ type: 'error', error: { code: 'CANCELLED', message: 'Cancelled.' } });
  requests.find('left').listen(after);
  requests.find('unknown').listen(after);
  expect(after.mock.calls.map(([{ error }]) => error.code)).toEqual([
    'CANCELLED',
    'OUTCOME_UNKNOWN',
  ]);
  expect(after.mock.calls[0]?.[0].error.message).toContain('the page was away');
});

test('work that runs to its end while the page is away is not said to be cancelled', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const request = new LastingRequests().start('save');
  const [before, after] = [vi.fn(), vi.fn()];
  request.listen(before);
  request.leave(before);
  vi.advanceTimersByTime(RELOAD_SECONDS * 1000);
  request.tell({ type: 'result', result: 'saved' });
  request.listen(after);
  expect(after.mock.calls).toEqual([[{ type: 'result', result: 'saved' }]]);
});
