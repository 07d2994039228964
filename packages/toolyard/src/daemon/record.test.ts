import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { compareBuilds } from './build.js';
import { makePrivate, readRecord } from './record.js';

const SAMPLE = fileURLToPath(new URL('../../test/stored/daemon-1.json', import.meta.url));
const sample = JSON.parse(readFileSync(SAMPLE, 'utf8'));

test('a stored record opens whole, and a damaged one counts as none', () => {
  expect(readRecord(SAMPLE)).toEqual(sample);
  const path = join(scratchFolder(), 'record.json');
  // A signal to process 0 or -1 would reach many.
  for (const text of ['', '{"pid": 4', 'null', JSON.stringify({ ...sample, pid: -1 })]) {
    writeFileSync(path, text);
    expect(readRecord(path)).toBeUndefined();
  }
});

test('a home that cannot hold the records is refused with the fix', () => {
  const home = join(scratchFolder(), 'file');
  writeFileSync(home, '');
  expect(() => makePrivate(join(home, 'daemons'))).toThrow(/ENOTDIR.*Set TOOLYARD_HOME/);
});

test.each([
  [{ version: '0.10.0', time: 1 }, 1],
  [{ digest: 'other', path: '/elsewhere', time: sample.build.time + 1 }, 1],
  [{ time: sample.build.time + 1 }, 1],
  [{ digest: 'other' }, 1],
  [{ path: '/elsewhere', time: 1 }, 0],
])('both sides agree on which build is newer: %j', (changes, expected) => {
  const other = { ...sample.build, ...changes };
  expect(Math.sign(compareBuilds(other, sample.build))).toBe(expected);
  expect(Math.sign(compareBuilds(sample.build, other)) + expected).toBe(0);
});
