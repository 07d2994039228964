import { parseConfig } from '@toolyard/config';
import { expect, test } from 'vitest';
import { exportConfig } from './export-config.js';
import { possibleSecrets } from './likely-secrets.js';
import { maskLiterals } from './mask-literals.js';
import { restoreSecrets } from './restore-secrets.js';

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
  expect(maskLiterals(entry)).toEqual({
    ...entry,
    envs: {
      ...envs,
      DOOR: '***',
      MODE: '***',
      DATA: '***',
      MIXED: '***',
      FALLBACK: '***',
      PIN: '***',
    },
    headers: { ...headers, 'X-Team': '***' },
  });
});

test('gives each value back after an edit of its neighbours', () => {
  const shown = maskLiterals(entry);
  const edited = { ...shown, envs: { NEW: 'x', ...shown.envs, MODE: 'test' } };
  expect(restoreSecrets(edited, entry, shown)).toEqual({
    ...entry,
    envs: { ...envs, NEW: 'x', MODE: 'test' },
  });
});

test('looks for an odd value in other texts too, but not for a word or a path', () => {
  const secrets = possibleSecrets(entry);
  expect(secrets).toContain(envs.DOOR);
  expect(secrets).not.toContain(envs.MODE);
  expect(secrets).not.toContain(envs.DATA);
});

test('exports no reference that means something else already, and none inside another', () => {
  const args = ['${env:API_TOKEN:-hunter2}'];
  const own = { cmd: 'a', args, envs: { PATH: '/opt/bin', KEY: 'one', OTHER: '${env:A_KEY}' } };
  const config = parseConfig({ extensions: { a: own } });
  const text = exportConfig({ ...config, extensions: config.extensions.map(maskLiterals) });
  expect(parseConfig(text).extensions[0]).toMatchObject({
    args: ['${env:API_TOKEN}'],
    envs: { PATH: '${env:A_PATH}', KEY: '${env:A_KEY_2}', OTHER: '${env:A_KEY}' },
  });
});
