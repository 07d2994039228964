import { literal } from '@toolyard/core';
import { expect, test } from 'vitest';
import { findSecrets, formatConfig, maskConfig, parseConfig } from '../index.js';

const FILES = [
  ['toolyard.yaml', 'extensions'],
  ['any.json', 'mcpServers'],
  ['claude_desktop_config.json', 'mcpServers'],
  ['.mcp.json', 'mcpServers'],
  ['.gemini/settings.json', 'mcpServers'],
  ['librechat.yaml', 'mcpServers'],
  ['.vscode/mcp.json', 'servers'],
  ['.codex/config.toml', 'mcp_servers'],
  ['zed/settings.json', 'context_servers'],
  ['opencode.json', 'mcp'],
] as const;

const read = (entry: object) => parseConfig({ extensions: { a: { cmd: 'x', ...entry } } });

test.for(FILES)('%s passes the fields and references on, with no warning', ([file, key]) => {
  const texts = {
    A: 'Bearer ${caller:TOKEN}',
    B: '${caller:REGION:-eu}',
    C: '${literal:$HOME {x}',
    D: literal('$A $$ ${env:B} ${caller:C} ${{ secrets.D }}'),
  };
  const url = 'https://example.org/${caller:ORG}/mcp';
  const servers = {
    local: { command: 'x', args: [texts.D], env: texts, per: 'session', max_instances: 5 },
    remote: { url, headers: texts },
  };
  const config = parseConfig({ [key]: servers }, { file });
  expect(config.problems).toEqual([]);
  expect(config.extensions).toMatchObject([
    { args: [texts.D], envs: texts, per: 'session', max_instances: 5 },
    { uri: url, headers: texts, per: 'caller' },
  ]);
  expect(parseConfig(formatConfig(config)).extensions).toEqual(config.extensions);
});

test.for([{ type: 'builtin' }, { type: 'third' }, {}])('other spellings are read: %j', (type) => {
  const { extensions } = read({ ...type, Per: ' Tenant ', maxInstances: '7' });
  expect(extensions).toMatchObject([{ per: 'tenant', max_instances: 7 }]);
});

test.for([
  [{ per: 'user' }, 'must be caller, tenant or session'],
  [{ per: true }, 'must be caller, tenant or session'],
  [{ per: ['caller'] }, 'must be caller, tenant or session'],
  [{ per: 'caller', max_instances: 0 }, 'at least 1'],
  [{ per: 'caller', max_instances: 'many' }, 'a whole number'],
  [{ args: ['${caller:T:-s3cret}'] }, '${caller:T} stands in "args"'],
  [{ per: 'tenant', envs: { T: '${caller:T}' } }, 'Use "per: caller"'],
  [{ envs: { T: '${caller: T}' } }, 'without spaces'],
] as const)('%j is refused, and so never shared', ([entry, message]) => {
  expect(read(entry)).toMatchObject({
    extensions: [],
    problems: [{ severity: 'error', message: expect.stringContaining(message) }],
  });
});

test.for([
  { per: null },
  { per: '' },
  { pre: 'caller' },
  { per_user: true },
  { perCaller: true },
  { 'per:caller': null },
  { scope: 'session' },
  { envs: { per: 'caller' } },
  { type: 'third', per_tenant: true },
])('%j gets one warning that callers share', (entry) => {
  const { problems } = parseConfig(JSON.stringify({ extensions: { a: { cmd: 'x', ...entry } } }));
  expect(problems).toMatchObject([{ message: expect.stringContaining('may share') }]);
});

test('a misplaced per and a misspelt reference are named, and unrelated keys are not', () => {
  const { problems } = parseConfig('per: caller\nmcpServers: { a: { command: x } }');
  expect(problems).toMatchObject([{ line: 1, message: expect.stringContaining('top level') }]);
  expect(read({ envs: { T: '${Caller:T}' } }).problems[0]?.message).toContain('${caller:NAME}');
  expect(read({ per: undefined, per_page: 5, user: 'u1', scope: 'project' }).problems).toEqual([]);
});

test('masking keeps a reference to a credential, and hides a literal secret whole', () => {
  const config = parseConfig({
    store: { redis: 'redis://r', secret_key: ['${env:KEY}', 'written-out'] },
    extensions: {
      local: {
        cmd: 'x',
        args: ['--token=${literal:a b}', '--password', literal('pa$$word')],
        envs: { API_KEY: '${caller:API_KEY}', DB: '${literal:hunter2!x}', PRICE: literal('$5') },
      },
      remote: {
        uri: 'https://u:${literal:p/w#d}@example.org/?key=${caller:KEY}',
        envs: { TOKEN_NAME: 'plain' },
        headers: {
          Authorization: 'Bearer ${caller:TOKEN_NAME}',
          'X-Key': '${literal:$ecret}',
          'X-Other': '${caller:OTHER:-s3cret}',
        },
      },
    },
  });
  expect(maskConfig(config)).toMatchObject({
    sections: { store: { secret_key: ['${env:KEY}', '***'] } },
    extensions: [
      {
        args: ['--token=***', '--password', '***'],
        envs: { API_KEY: '${caller:API_KEY}', DB: '***', PRICE: literal('$5') },
      },
      {
        uri: 'https://u:***@example.org/?key=${caller:KEY}',
        envs: { TOKEN_NAME: 'plain' },
        headers: {
          Authorization: 'Bearer ${caller:TOKEN_NAME}',
          'X-Key': '***',
          'X-Other': '${caller:OTHER:-***}',
        },
      },
    ],
  });
  expect(findSecrets(config).map(({ value }) => value)).toContain('pa$$word');
});
