import { expect, onTestFinished, test, vi } from 'vitest';
import { retryAfterMs } from './retry-after.js';

const date = 'Tue, 03 Mar 2020 10:00:00 GMT';

test.for([
  ['5', 5000],
  ['0', 0],
  ['1.5', 1500],
  ['2, 7', 7000],
  ['9'.repeat(400), 86_400_000],
  ['Tue, 03 Mar 2020 10:00:30 GMT', 30_000],
  ['Tuesday, 03-Mar-20 10:00:30 GMT', 30_000],
  ['Tue Mar  3 10:00:30 2020', 30_000],
  ['2020-03-03T10:00:30Z', 30_000],
  ['Tue, 03 Mar 2020 09:00:00 GMT', 0],
  ['-1', undefined],
  ['in 5', undefined],
  ['', undefined],
] as const)('Retry-After %#, counted on the clock of the server', ([value, expected]) => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(retryAfterMs(new Headers({ 'retry-after': value, date }))).toBe(expected);
});

test("without the server's time, a date is counted from ours", () => {
  vi.setSystemTime(date);
  onTestFinished(() => void vi.useRealTimers());
  expect(retryAfterMs(new Headers({ 'retry-after': 'Tue, 03 Mar 2020 10:00:04 GMT' }))).toBe(4000);
});

test('Retry-After-Ms is the more exact', () => {
  expect(retryAfterMs(new Headers({ 'retry-after': '1', 'retry-after-ms': '250' }))).toBe(250);
  expect(retryAfterMs(new Headers())).toBeUndefined();
});
