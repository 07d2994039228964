import type { JsonObject } from '@toolyard/core';
import { expect, test } from 'vitest';
import { maskEntry } from './mask-entry.js';
import { restoreSecrets } from './restore-secrets.js';

function edit(fields: JsonObject, changes: JsonObject): JsonObject {
  const original = { type: 'stdio', name: 'a', ...fields };
  const shown = maskEntry(original);
  return restoreSecrets({ ...shown, ...changes }, original, shown);
}

test('follows each secret when arguments move', () => {
  const args = ['--token', 'first', '--password', 'second'];
  expect(edit({ args }, { args: ['--password', '***', '-v', '--token', '***'] }).args).toEqual([
    ...['--password', 'second', '-v', '--token', 'first'],
  ]);
});

test('keeps the password of a URL whose other parts change, and takes a new value', () => {
  const envs = { DB: 'postgres://app:hunter2@old/db', API_KEY: 'old' };
  expect(
    edit({ envs }, { envs: { DB: 'postgres://other:***@new/db', API_KEY: 'new' } }).envs,
  ).toEqual({
    DB: 'postgres://other:hunter2@new/db',
    API_KEY: 'new',
  });
});

test('refuses a mask that could stand for either secret, or for none', () => {
  const args = ['--token', 'first', '--token', 'second'];
  expect(() => edit({ args }, { args: ['--token', '***'] })).toThrow(/in args/);
  expect(() => edit({ envs: { API_KEY: 'x' } }, { envs: { NEW_KEY: '***' } })).toThrow(
    /envs.NEW_KEY/,
  );
});

test('masks only the literals of code, and restores them after an edit', () => {
  const code = 'token = "abc"\ndef f(key: str): return sorted(key, key=len), "***"\n';
  const shown = String(maskEntry({ type: 'inline_python', name: 'a', code }).code);
  expect(shown).toBe(code.replace('abc', '***'));
  expect(edit({ code }, { code: `import os\n${shown}` }).code).toBe(`import os\n${code}`);
});
