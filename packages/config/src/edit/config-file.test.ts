import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { ConfigFile } from './config-file.js';

const entry = (name: string, more = {}) => ({
  name,
  type: 'stdio',
  cmd: 'x',
  args: [],
  enabled: true,
  ...more,
});

test('of many new entries, only those that the file cannot hold are left out', async () => {
  const path = join(scratchFolder(), 'toolyard.yaml');
  const before = '# mine\nextensions:\n  old: { cmd: y }  # stays\n';
  writeFileSync(path, before);
  const file = await ConfigFile.open(path);
  const unfit = [entry('old'), entry('OLD'), entry('odd', { timeout: 'soon' })];
  expect(file.addAll([entry('a'), ...unfit, entry('b')])).toEqual(unfit);
  await file.write();
  expect(file.config.extensions.map(({ name }) => name)).toEqual(['old', 'a', 'b']);
  expect(readFileSync(path, 'utf8').slice(0, before.length)).toBe(before);
});
