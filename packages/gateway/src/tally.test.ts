import { expect, test } from 'vitest';
import { Tally } from './tally.js';

test('keeps what a caller holds while thousands of others come and go', () => {
  const tally = new Tally();
  tally.add('ada', 2);
  for (let other = 0; other < 5000; other++) {
    tally.add(`${other}`, 1);
    tally.add(`${other}`, -1);
  }
  expect([tally.of('ada'), tally.of('0'), tally.of('4999')]).toEqual([2, 0, 0]);
});
