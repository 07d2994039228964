import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { loadOrDownloadAgain } from './fresh-download.js';

test('a damaged model is replaced, but only by one that has loaded', async () => {
  const folder = scratchFolder();
  const fileIn = (cache: string) => join(cache, 'maker', 'model', 'config.json');
  const put = (cache: string, text: string) => {
    mkdirSync(dirname(fileIn(cache)), { recursive: true });
    writeFileSync(fileIn(cache), text);
  };
  const load = (online: boolean) =>
    loadOrDownloadAgain('maker/model', folder, async (cache) => {
      if (online && !existsSync(fileIn(cache))) put(cache, '{"whole":true}');
      return JSON.parse(readFileSync(fileIn(cache), 'utf8'));
    });
  put(folder, '{"who');
  await expect(load(false)).rejects.toThrow(SyntaxError);
  expect(readFileSync(fileIn(folder), 'utf8')).toBe('{"who');
  expect(await load(true)).toEqual({ whole: true });
  expect(await load(false)).toEqual({ whole: true });
  expect(readdirSync(folder)).toEqual(['maker']);
});
