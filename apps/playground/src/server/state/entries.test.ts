import { readFileSync } from 'node:fs';
import { parseConfig } from '@toolyard/config';
import { expect, test } from 'vitest';
import { harness } from '../../../../../packages/core/test/fakes.js';
import { scratchFolder } from '../../../../../test-support/scratch.js';
import { Masker } from '../secrets/masker.js';
import { Entries } from './entries.js';

test('a password that is a word spoils no saved value, and goes with its entry', async () => {
  const config = parseConfig({
    extensions: {
      db: { type: 'fake', envs: { PGPASSWORD: 'postgres', PGUSER: 'postgres' } },
      other: { type: 'fake', description: 'Backs up postgres' },
    },
  });
  const { manager } = harness();
  await manager.addExtensions(config.extensions);
  const masker = new Masker();
  masker.follow(manager);
  const entries = new Entries(manager, config, masker, scratchFolder());
  const [db, other] = parseConfig(readFileSync(await entries.saveExport(), 'utf8')).extensions;
  expect(db.envs).toEqual({ PGPASSWORD: expect.stringContaining('env:'), PGUSER: 'postgres' });
  expect(other.description).toBe('Backs up postgres');
  expect(masker.mask('postgres')).toBe('***');
  await entries.remove('db');
  expect(masker.mask('postgres')).toBe('postgres');
});
