import { expect, test } from 'vitest';
import { possibleSecrets } from './likely-secrets.js';
import { maskForPage } from './mask-entry.js';
import { restoreSecrets } from './restore-secrets.js';

const show = (entry) => maskForPage(entry, (value) => value);

function edit(fields, changes) {
  const original = { type: 'stdio', name: 'a', ...fields };
  return restoreSecrets({ ...show(original), ...changes }, original, show(original));
}

const envs = {
  DOOR: 'open sesame',
  MODE: 'production',
  DATA: '/var/lib/data',
  MIXED: '${env:HOME}/notes',
  FALLBACK: '${env:DOOR:-plain}',
  PIN: '123',
  DEBUG: 'true',
  PASSED: '${env:PASSED}',
};
const headers = { 'X-Team': 'blue', Authorization: 'Bearer ${PASSED}' };
const entry = { type: 'streamable_http', name: 'a', uri: 'http://127.0.0.1/', envs, headers };

test('masks every variable and header but switches and references', () => {
  const masked = { DOOR: '***', MODE: '***', DATA: '***', MIXED: '***', FALLBACK: '***' };
  expect(show(entry)).toEqual({
    ...entry,
    envs: { ...envs, ...masked, PIN: '***' },
    headers: { ...headers, 'X-Team': '***' },
  });
});

test('gives each value back after an edit of its neighbours', () => {
  expect(edit(entry, { envs: { NEW: 'x', ...show(entry).envs, MODE: 'test' } })).toEqual({
    ...entry,
    envs: { ...envs, NEW: 'x', MODE: 'test' },
  });
});

test('looks for an odd value in other texts too, but not for a word or a path', () => {
  const secrets = possibleSecrets({ ...entry, args: ['--password=hunter2'] });
  expect(secrets).toEqual(expect.arrayContaining([envs.DOOR, 'hunter2']));
  expect(secrets).not.toContain(envs.MODE);
  expect(secrets).not.toContain(envs.DATA);
});

test('follows each secret when arguments move', () => {
  const args = ['--token', 'first', '--password', 'second', '--api-key=third'];
  const moved = ['--api-key=***', '--password', '***', '-v', '--token', '***'];
  expect(edit({ args }, { args: moved }).args).toEqual([
    ...['--api-key=third', '--password', 'second', '-v', '--token', 'first'],
  ]);
});

test('refuses a mask that could stand for either secret, for none, or for a part of a changed value', () => {
  const args = ['--token', 'first', '--token', 'second'];
  expect(() => edit({ args }, { args: ['--token', '***'] })).toThrow(/in args/);
  expect(() => edit({ envs: { API_KEY: 'x' } }, { envs: { NEW_KEY: '***' } })).toThrow(
    /envs.NEW_KEY/,
  );
  const uri = 'https://old.example/mcp?api_key=hunter2';
  expect(() => edit({ uri }, { uri: 'https://new.example/mcp?api_key=***' })).toThrow(/in uri/);
});

test('leaves code and prose alone, and takes only the shape of a key in them for a secret', () => {
  const code = 'sort_key = "length"\nprint("***")\ntoken = "q8Zk41mmB7x9aa77bc"\n';
  const python = { type: 'inline_python', name: 'a', code, description: 'token: counting' };
  expect(show(python)).toEqual(python);
  expect(new Set(possibleSecrets(python))).toEqual(new Set(['q8Zk41mmB7x9aa77bc']));
});
