import { expect, test } from 'vitest';
import { findSecrets, maskConfig, parseConfig } from '../index.js';

const masked = (entry: object) =>
  maskConfig(parseConfig({ extensions: { a: entry } })).extensions[0];

test.each([
  { cmd: 'a', envs: { API_KEY: 'hunter2' } },
  { cmd: 'a', envs: { dbPassword: '${env:P:-hunter2}' } },
  { cmd: 'a', envs: { DATABASE_URL: 'postgres://me:hunter2@db/x' } },
  { cmd: 'a', envs: { CONNECTION: 'Server=db;Password=hunter2;' } },
  { cmd: 'a', envs: { HEADERS: '{"Authorization": "Bearer hunter2"}' } },
  { cmd: 'a', envs: { ACME: 'q8hunter2Zk41mmB7x' } },
  { cmd: 'a', envs: { DB: 'hunter2' } },
  { cmd: 'a', envs: { ACME: 'my-hunter2-phrase' } },
  { cmd: 'a', args: ['--token', 'hunter2'] },
  { cmd: 'a', args: ['--api-key=hunter2'] },
  { cmd: 'a', args: ['--header', 'Authorization: Bearer hunter2'] },
  { cmd: 'a', args: ['-e', 'GITHUB_PAT=hunter2', 'sk-hunter2abcdef'] },
  { cmd: 'sh', args: ['-c', 'serve --password hunter2 | cat'] },
  { uri: 'https://hunter2@example.org/mcp?page=1&api_key=hunter2' },
  { uri: 'https://example.org/s/Zk41hunter2mmB7x9aa/mcp' },
  { uri: 'https://example.org', headers: { Authorization: 'Basic hunter2', 'X-Acme': 'hunter2' } },
  { type: 'inline_python', code: 'API_KEY = "hunter2"' },
  { type: 'custom', login: { password: 'hunter2' } },
])('hides the secret in %j', (entry) => {
  expect(JSON.stringify(masked(entry))).toContain('***');
  expect(JSON.stringify(masked(entry))).not.toContain('hunter2');
});

test.each([
  {
    cmd: 'npx',
    args: ['-y', '@scope/server-filesystem@1.2.3', '/srv/My Files', '--token', '${env:T}'],
  },
  { cmd: 'node', args: ['/tmp/build-4f9a77c01b2e4d55/server.js', 'C:\\keys\\server.js'] },
  {
    cmd: 'a',
    envs: { PORT: '5432', TOKEN: '${env:T}', HOST: 'db.example.org', TZ: 'America/New_York' },
    env_keys: ['KEY'],
  },
  {
    cmd: 'a',
    envs: { REGION: 'us-east-1', MODE: 'production', DEBUG: 'app:*', DATA: './v2files' },
  },
  { cmd: 'a', envs: { ME: 'someone1@example.org', DB: 'server01.local:5432', SAY: 'hello there' } },
  { uri: 'https://${HOST}/mcp?key=${KEY}', client_secret_key: 'CLIENT_SECRET' },
  {
    uri: 'https://example.org',
    grant: 'client_credentials',
    private_key_key: 'CRM_KEY',
    private_key_id: 'key-2026',
    private_key_algorithm: 'PS256',
  },
  {
    uri: 'https://example.org',
    headers: { Authorization: 'Bearer ${T}', Pair: '$A/$B', Region: 'eu' },
  },
])('keeps all of %j', (entry) => {
  expect(masked(entry)).toMatchObject(entry);
});

test('masks sections, and leaves the original as it was', () => {
  const config = parseConfig({
    store: { redis: 'redis://:hunter2@cache:6379' },
    model: { api_key: 'hunter2', max_tokens: 9 },
    gateway: { tokens: [{ token: 'hunter2' }] },
  });
  expect(maskConfig(config).sections).toEqual({
    store: { redis: 'redis://:***@cache:6379' },
    model: { api_key: '***', max_tokens: 9 },
    gateway: { tokens: [{ token: '***' }] },
  });
  expect(JSON.stringify(config)).toContain('hunter2');
});

test.each([
  { envs: { A: 'swordfish' }, headers: { Authorization: 'Bearer ${A}' } },
  { envs: { A: 'swordfish' }, env_keys: ['A'] },
  { envs: { A: 'swordfish' }, client_id: 'app', client_secret_key: 'A' },
  { envs: { A: 'swordfish' }, private_key_key: 'A' },
  { private_key_key: '-----BEGIN swordfish' },
  { envs: { A: 'swordfish!' } },
  { headers: { 'X-Acme': 'swordfish' } },
])('hides a plain word by its use in %j', (fields) => {
  const entry = masked({ uri: 'https://example.org', ...fields });
  expect(JSON.stringify(entry)).toContain('***');
  expect(JSON.stringify(entry)).not.toContain('swordfish');
});

test('findSecrets gives each part that is masked, with the name that it stands under', () => {
  const entry = {
    cmd: 'a',
    args: ['--token', 'one', '--api-key="two"', 'sk-threeabcdefg', '--fast'],
    envs: { URL: 'postgres://me:four@db/x', PASSWORD: '${env:P:-five}', MODE: 'fast' },
  };
  expect(findSecrets(parseConfig({ extensions: { a: entry }, gateway: { pin: 6 } }))).toEqual([
    { name: '--token', value: 'one' },
    { name: '--api-key', value: 'two' },
    { name: '', value: 'sk-threeabcdefg' },
    { name: 'password', value: 'four' },
    { name: 'PASSWORD', value: 'five' },
    { name: 'pin', value: '6' },
  ]);
});

test('a rule of shaping is judged by its arguments, and not by the name of its tool', () => {
  const config = parseConfig({
    shaping: { a__get_token: { name: 'fetch', fixed: { token: 'abc' } } },
  });
  expect(maskConfig(config).sections.shaping).toEqual({
    a__get_token: { name: 'fetch', fixed: { token: '***' } },
  });
});
