import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { markExposed } from '@toolyard/sdk/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { readLockFile, updateLockFile } from './lock-file.js';
import { formatLock, parseLock } from './lock-text.js';
import { packageTreeOf } from './package-tree.js';

const SAMPLE = fileURLToPath(new URL('../../test/stored/toolyard-1.lock', import.meta.url));
const text = readFileSync(SAMPLE, 'utf8');

function fileWith(content: string | Buffer): string {
  const path = join(scratchFolder(), 'toolyard.lock');
  writeFileSync(path, content);
  return path;
}

test('opens a lock of version 1 whole', async () => {
  const lock = await readLockFile(SAMPLE);
  expect(lock).toEqual(JSON.parse(text));
  const [aliased] = Object.values(lock?.trees ?? {}).map(packageTreeOf);
  expect(aliased).toMatchObject({
    roots: ['node_modules/ci'],
    packages: { 'node_modules/ci': { name: 'is-ci', dependencies: ['node_modules/ci-info'] } },
  });
});

test('the text does not depend on the order in which members were found', () => {
  const reversed = JSON.parse(text, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  expect(formatLock(reversed)).toBe(text);
});

test('a lock that Windows has saved opens, and is not written again for that', async () => {
  const saved = Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  const path = fileWith(saved);
  expect(await readLockFile(path)).toEqual(JSON.parse(text));
  expect(await updateLockFile(path, (lock) => lock)).toBe(false);
  expect(readFileSync(path)).toEqual(saved);
});

test.each<[string, string, RegExp]>([
  ['is empty', '', /is empty/],
  ['has only white space', '\n', /is empty/],
  ['is cut short', text.slice(0, 200), /not valid JSON/],
  ['has a conflict', text.replace('\n', '\n<<<<<<< HEAD\n'), /merge conflict at line 2/],
  ['is of a later version', '{"version":2,"other":[]}', /version 2.*Upgrade Toolyard/],
  ['has an unknown member', text.replace('"trees"', '"more": 1, "trees"'), /"more"/],
])('a file that %s is refused and never replaced', async (_, content, problem) => {
  const path = fileWith(content);
  const emptied = updateLockFile(path, () => ({ version: 1, trees: {} }));
  await expect(emptied).rejects.toThrow(problem);
  await expect(readLockFile(path)).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  expect(readFileSync(path, 'utf8')).toBe(content);
});

test.each<[string, string | RegExp, string]>([
  ['an address', '"integrity"', '"resolved": "https://x.test/a.tgz", "integrity"'],
  ['a package without a hash', /"integrity": ".*",/, ''],
  ['a hash that npm would not check', '"sha512-', '"sha0-'],
  ['a dependency that is not there', '"node_modules/ci-info"', '"node_modules/other"'],
  ['a git dependency', /"ci-info": ".*"/, '"ci-info": "acme/ci-info"'],
  ['a folder outside the install', '"node_modules/ci-info"', '"node_modules/../x"'],
  ['a program outside its package', '"bin.js"', '"../../x.js"'],
  ['an option in a marker', /"marker": "/, '"marker": "a --index-url x '],
  ['another package in the place of the one that is asked for', '"is-ci",', '"other",'],
  ["one request's tree under another's name", '"npm:playwright@', '"npm:other@'],
])('an edit that brings in %s is refused', (_, before, after) => {
  expect(() => parseLock(text.replace(before, after), 'toolyard.lock')).toThrow(/^toolyard\.lock /);
});

test('only a file that is not there counts as no lock', async () => {
  const path = join(scratchFolder(), 'toolyard.lock');
  expect(await readLockFile(path)).toBeUndefined();
  expect(await updateLockFile(path, (lock) => lock)).toBe(false);
  expect(existsSync(path)).toBe(false);
  await expect(readLockFile(scratchFolder())).rejects.toThrow(/it is not a file/);
  symlinkSync('gone', path);
  await expect(readLockFile(path)).rejects.toThrow(/link to nothing/);
});

test('a lock that appears while a sandbox could make it is used only if Toolyard wrote it', async () => {
  vi.stubEnv('TOOLYARD_HOME', scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const path = join(scratchFolder(), 'toolyard.lock');
  const sandboxEnded = markExposed(path);
  writeFileSync(path, text);
  sandboxEnded();
  await expect(readLockFile(path)).rejects.toThrow(/appeared while a sandboxed server.*Delete it/);

  rmSync(path);
  markExposed(path);
  const lock = parseLock(text, path);
  await updateLockFile(path, () => lock);
  expect(await readLockFile(path)).toEqual(lock);
});
