import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../../../../../test-support/scratch.js';
import { sharedReads } from './shared-reads.js';

test('a thousand askers share one parse, and each change is seen at once', async () => {
  const path = join(scratchFolder(), 'file');
  const parse = vi.fn((bytes?: Uint8Array) => bytes && JSON.parse(`${bytes}`));
  const read = sharedReads(path, parse);
  writeFileSync(path, '1');
  expect(new Set(await Promise.all(Array.from({ length: 1000 }, read)))).toEqual(new Set([1]));
  expect(await read()).toBe(1);
  expect(parse).toHaveBeenCalledTimes(1);
  writeFileSync(path, '{');
  await expect(read()).rejects.toThrow();
  writeFileSync(path, '2');
  expect(await read()).toBe(2);
  rmSync(path);
  expect(await read()).toBeUndefined();
});
