import { expect, test } from 'vitest';
import { harness } from '../../test/fakes.js';
import { isCredentialName, isSecret, isSecretName } from './index.js';

const SETTINGS = {
  MAX_TOKENS: '4096',
  SORT_KEY: 'name',
  primaryKey: 'user_id',
  AUTH_MODE: 'basic',
  AUTH_ENABLED: 'true',
  TOKEN_URL: 'https://id.example/oauth2/token',
  KEY_FILE: '/etc/ssl/server.pem',
  SESSION_TIMEOUT: '3600',
  TOKENIZER: 'simple',
  GIT_AUTHOR_EMAIL: 'ada@example.org',
  KEYCLOAK_REALM: 'master',
  MODEL: 'llama-3.1-70b-instruct',
  PWD: '/home/ada',
};
const SECRETS = {
  PGPASSWORD: 'postgres',
  DBPASS: 'swordfish',
  Pwd: 'letmein',
  PIN: '1234',
  ENCRYPTION_KEY: 'opensesame',
  API_TOKENS: 'alpha,beta',
  TOKEN_PROD: '123456',
  BASICAUTH: 'ada:lovelace',
  'X-Signature': 'abcdef',
  PRIMARY_KEY: 'C2y6yDjf5/R+ob0N8A7Cgv30VRDJIWEHLM==',
  AUTH_URL: 'https://id.example/?code=abc',
  WEBHOOK_URL: 'https://hooks.example/mytopic',
};

test.each(Object.entries(SETTINGS))('%s=%s is a setting', (name, value) => {
  expect([isSecret(name, value), isSecretName(name, value)]).toEqual([false, false]);
});

test.each(Object.entries(SECRETS))('%s=%s is a secret', (name, value) => {
  expect([isSecret(name, value), isSecretName(name, value)]).toEqual([true, true]);
});

test('a key is known by its shape under any name', () => {
  expect(isSecret('ACME', 'q8Zk41mmB7x9aaQw3')).toBe(true);
  expect(isSecret('MODEL', 'q8Zk41mmB7x9aaQw3')).toBe(true);
});

test('a word under a doubtful name is masked where it stands, but not in other texts', () => {
  expect([isSecretName('SESSION', 'main'), isSecret('SESSION', 'main')]).toEqual([true, false]);
});

test('only a name that ends in a credential leaves no doubt', () => {
  const sure = ['dbPassword', 'X-Api-Key', 'refresh_token'];
  expect([...sure, 'key', 'session', 'token_count'].filter(isCredentialName)).toEqual(sure);
});

test("a manager masks an extension's secrets and leaves its settings", async () => {
  const { add, manager } = harness();
  await add('a', { envs: { ...SETTINGS, ...SECRETS } });
  expect(manager.redact(Object.values(SETTINGS))).toEqual(Object.values(SETTINGS));
  expect(new Set(manager.redact(Object.values(SECRETS)))).toEqual(new Set(['***']));
});
