import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ExtensionManager, type Transport } from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { parseConfig } from '../index.js';

const URL = 'https://example.org/mcp';

test('Goose, with its settings and its names for bundled extensions', () => {
  const config = parseConfig(
    `GOOSE_DEFAULT_EXTENSION_TIMEOUT: 40
GOOSE_SEARCH_PATHS: [~/bin]
extensions:
  developer: { type: platform, bundled: true, timeout: null }
  extensionmanager: { type: platform, name: Extension Manager, timeout: 2000 }
  shop: { type: stdio, cmd: shop, args: [$A, ~], cwd: $ROOT/x, env: { ROOT: . } }
policy: { retry: {} }`,
    { homeFolder: '/home/u' },
  );
  expect(config).toMatchObject({
    extensions: [
      { type: 'builtin', name: 'developer', timeout: 40 },
      { type: 'platform', name: 'Extension Manager', timeout: 2000 },
      { args: ['$A', '~'], cwd: '$ROOT/x', envs: { ROOT: '.' } },
    ],
    problems: [],
    sections: { policy: { retry: {} } },
    searchPaths: ['/home/u/bin'],
  });
});

test('a Goose recipe', () => {
  const config = parseConfig(
    'version: 2\ntitle: T\nextensions:\n- { type: builtin, name: memory }\n- { cmd: a }',
  );
  expect(config).toMatchObject({
    extensions: [{ name: 'memory' }],
    invalid: [{ name: 'entry 2' }],
  });
});

test('Claude Desktop has no variables', () => {
  const entry = { command: 'a', args: ['${A}'], env: { B: '$BB', C: 'x$$y' } };
  const { extensions } = parseConfig({ globalShortcut: '', mcpServers: { a: entry } });
  expect(extensions).toMatchObject([{ args: entry.args, envs: entry.env }]);
});

test('Claude Code, as a bare map', () => {
  const config = parseConfig({
    search: { command: '${BIN:-find}', args: ['${A}', 'x$B'], timeout: 30_000 },
    loop: { command: 'sh', args: ['-c', 'for f in *; do echo ${f} ${TOKEN}; done'] },
    web: { type: 'http', url: URL, oauth: { clientId: 'me', clientSecret: '${S}', scope: 'a b' } },
  });
  expect(config.sections).toEqual({});
  expect(config.extensions).toMatchObject([
    { name: 'search', cmd: '${env:BIN:-find}', args: ['${env:A}', 'x$B'], timeout: 30 },
    { args: ['-c', 'for f in *; do echo ${f} ${env:TOKEN}; done'] },
    { client_id: 'me', client_secret_key: 'S', scopes: ['a', 'b'] },
  ]);
});

test('Cursor, with its folders and envFile', () => {
  const project = join(scratchFolder(), 'my $project');
  mkdirSync(project);
  writeFileSync(join(project, '.env'), '\uFEFF# note\r\nexport A="one two"\r\nB=file\r\n');
  const a = {
    command: 'node ${workspaceFolder}/a.js',
    cwd: '${workspaceFolder}',
    envFile: '.env',
    env: { B: '${userHome}' },
  };
  const config = parseConfig(
    { mcpServers: { a, b: { command: 'b', envFile: 'missing' } } },
    { file: join(project, '.cursor', 'mcp.json'), homeFolder: '/home/u' },
  );
  expect(config.extensions).toMatchObject([
    {
      args: [`${project}/a.js`],
      cwd: project.split('$').join('$$'),
      envs: { A: 'one two', B: '/home/u' },
    },
  ]);
  expect(config.invalid[0]?.invalid.message).toContain('no such file');
});

test('VS Code, in mcp.json and in its settings', () => {
  const mcp = {
    inputs: [{ id: 'region', default: 'eu' }],
    servers: { a: { type: 'http', url: 'https://${input:team-id}.example.org/${input:region}' } },
  };
  for (const config of [parseConfig(mcp), parseConfig({ mcp })]) {
    expect(config.extensions[0]?.uri).toBe(
      'https://${env:INPUT_TEAM_ID}.example.org/${env:INPUT_REGION:-eu}',
    );
    expect(config.problems[0]?.message).toContain('toolyard secret set INPUT_TEAM_ID');
  }
});

test('Windsurf and Cline', () => {
  const config = parseConfig({
    mcpServers: {
      a: { serverUrl: URL, disabled: true },
      b: { transportType: 'stdio', command: 'b', timeout: 999, autoApprove: ['x'] },
    },
  });
  expect(config).toMatchObject({
    extensions: [{ uri: URL, enabled: false }, { timeout: 999 }],
    problems: [],
  });
});

test('Gemini CLI', () => {
  const config = parseConfig({
    model: { name: 'theirs' },
    mcp: { excluded: ['b'] },
    extensions: { disabled: ['x'] },
    mcpServers: { a: { httpUrl: URL, timeout: 1000 }, b: { command: 'b', args: ['$dir', '${D}'] } },
  });
  expect(config.sections).toEqual({});
  expect(config).toMatchObject({
    extensions: [
      { uri: URL, timeout: 1 },
      { enabled: false, args: ['${env:dir}', '${env:D}'] },
    ],
    problems: [],
  });
});

test('Codex', () => {
  const config = parseConfig(`model = "theirs"
[[profiles]]
a.b = 1
[plugins."x@y"]
enabled = true
[mcp_servers.a]
command = "a"
env_vars = ["K", { name = "L" }]
startup_timeout_sec = 2.5
enabled_tools = ["x"]
[mcp_servers.b]
url = "${URL}"
bearer_token_env_var = "T"
http_headers = { Price = "$USD" }
env_http_headers = { Team = "TEAM" }
tool_timeout_sec = 1200`);
  expect(config.sections).toEqual({});
  expect(config.extensions).toMatchObject([
    { envs: { K: '${env:K:-}', L: '${env:L:-}' }, startup_timeout: 2.5, available_tools: ['x'] },
    {
      headers: { Price: '$$USD', Team: '${env:TEAM}', Authorization: 'Bearer ${env:T}' },
      env_keys: ['TEAM', 'T'],
      timeout: 1200,
    },
  ]);
});

test('Zed, old and new', () => {
  const config = parseConfig({
    context_servers: {
      a: { command: { path: 'a', args: ['x'], env: { K: 'v' } }, settings: {} },
      b: { source: 'custom', command: 'b', timeout: 1200 },
      c: { source: 'extension', settings: {} },
    },
  });
  expect(config).toMatchObject({
    extensions: [{ cmd: 'a', args: ['x'], envs: { K: 'v' } }, { timeout: 1200 }],
    invalid: [{ name: 'c' }],
  });
});

test('opencode, with its top-level tool switches', () => {
  const config = parseConfig({
    mcp: {
      a: { type: 'local', command: ['my a', 'x'], environment: { K: '{env:K}' }, timeout: 500 },
      b: { type: 'remote', url: URL, headers: { K: '${env:J} {env:K} $x' } },
    },
    tools: { a_drop: false, 'b*': false },
    permission: { a_push: 'deny' },
  });
  expect(config.extensions).toMatchObject([
    { cmd: 'my a', args: ['x'], envs: { K: '${env:K}' }, timeout: 0.5, excluded_tools: ['drop'] },
    { enabled: false, headers: { K: '${env:J} ${env:K} $$x' } },
  ]);
  expect(config.problems[0]?.message).toContain('"permission" restricts tools');
});

test('the manager resolves what was rewritten, in one pass and by whole names', async () => {
  let seen: unknown;
  const probe: Transport<{ headers: Record<string, string> }> = {
    apiVersion: 1,
    type: 'streamable_http',
    config: z.object({ headers: z.record(z.string(), z.string()) }),
    async connect({ headers }, context) {
      seen = {
        ...context.env,
        headers: Object.values(headers).map((text) => context.expand(text)),
      };
      return {
        listTools: async () => [],
        callTool: async () => ({ content: [] }),
        close: async () => {},
      };
    },
  };
  const environment = { TOKEN: '$TOKEN_2', TOKEN_2: 'two' };
  const manager = new ExtensionManager({ transports: [probe], environment });
  onTestFinished(() => manager.close());
  const env = { WHOLE: '$TOKEN_2', PASSWORD: 'pa$$-$WORD', PART: 'x/$TOKEN_2' };
  const headers = { A: '$TOKEN/$TOKEN_2', B: 'pa$$w$ord$' };
  await manager.addExtensions(
    parseConfig({ mcpServers: { a: { url: URL, env, headers } } }).extensions,
  );
  expect(seen).toEqual({
    WHOLE: 'two',
    PASSWORD: env.PASSWORD,
    PART: 'x/two',
    headers: ['$TOKEN_2/two', headers.B],
  });
});
