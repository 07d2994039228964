import { expect, test } from 'vitest';
import { runText } from '../../../test/running-set.js';
import { Starts } from './starts.js';

test('an edit that fails is no crash, and leaves the start time of what still runs', async () => {
  const { manager, entries } = await runText('extensions: {}');
  const starts = new Starts(manager);
  await entries.save({ name: 'own', cmd: 'works' });
  const before = starts.of('own');
  expect(before.readyAt).toBeDefined();
  await expect(entries.save({ name: 'own', cmd: 'fail' }, { replacing: 'own' })).rejects.toThrow();
  expect(starts.of('own')).toBe(before);
});
