import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { parseConfig } from './index.js';

const read = (entry: object) =>
  parseConfig({ mcpServers: { a: entry } }, { homeFolder: '/home/u' });

test('a bad entry is reported with file, line and mend, and the others load', () => {
  const { extensions, invalid, problems } = parseConfig(
    `extensions:
  feed:
    type: sse
    uri: https://feed.example.org/sse
  slow:
    cmd: a
    timeout: soon
  Shop List: { cmd: a, startup_timout: 5 }
  shoplist: { cmd: b }
  off: { enabled: false, type: stdio }
  boxed: { cmd: a, container: { imgae: x } }
`,
    { file: 'a.yaml' },
  );
  expect(extensions.map(({ name }) => name)).toEqual(['Shop List']);
  expect(invalid).toMatchObject([
    { name: 'feed', type: 'sse', invalid: { code: 'CONFIG_INVALID' } },
    { name: 'slow' },
    { name: 'shoplist', invalid: { code: 'NAME_CONFLICT' } },
    { name: 'boxed' },
  ]);
  expect(problems.map(({ severity, message }) => `${severity} ${message}`)).toEqual([
    expect.stringMatching(/^error a.yaml:3: extension "feed": .*streamable_http/),
    expect.stringMatching(/^error a.yaml:7: .*"timeout" must be a number/),
    expect.stringMatching(/^warning a.yaml:8: .*Did you mean "startup_timeout"/),
    expect.stringMatching(/^error a.yaml:9: .*"Shop List" on line 8.*Rename/),
    expect.stringMatching(/^warning a.yaml:10: .*Set "cmd"/),
    expect.stringMatching(/^error a.yaml:11: .*"container"/),
  ]);
});

test('an enabled entry wins its name from a disabled one', () => {
  const config = parseConfig({
    extensions: { A: { cmd: 'old', enabled: false }, a: { cmd: 'new' } },
  });
  expect(config).toMatchObject({ extensions: [{ cmd: 'new' }], invalid: [] });
});

test.each([undefined, 'http', 'streamable-http', 'streamableHttp', 'HTTP', 'remote'])(
  'a url with the type %s is Streamable HTTP',
  (type) => {
    expect(read({ type, url: 'https://example.org/mcp' }).extensions).toEqual([
      {
        type: 'streamable_http',
        name: 'a',
        enabled: true,
        uri: 'https://example.org/mcp',
        sse_fallback: type ? undefined : true,
      },
    ]);
  },
);

test("a third party's type keeps its own fields", () => {
  const entry = { type: 'websocket', url: 'ws://$HOST', tools: { retry: 2 }, timeout: 5 };
  expect(parseConfig({ extensions: { a: entry } })).toMatchObject({
    extensions: [entry],
    problems: [],
  });
});

test('a misspelt command is pointed out beside the fault that it causes', () => {
  const { problems } = read({ comand: 'a', args: ['b'] });
  expect(problems.map(({ severity }) => severity)).toEqual(['error', 'warning']);
  expect(problems[1]?.message).toContain('Did you mean "command"?');
});

test('warns of a reference that would reach the program unexpanded', () => {
  const { problems } = parseConfig({ extensions: { a: { cmd: 'a', envs: { KEY: '${KEY}' } } } });
  expect(problems[0]?.message).toContain('write ${env:KEY}');
});

test('keys that other clients use for something else do not break an entry', () => {
  const entry = {
    transport: { type: 'stdio.', command: 'a' },
    environment: 'prod',
    tools: { x: {} },
  };
  expect(read(entry)).toMatchObject({
    extensions: [{ type: 'stdio', cmd: 'a' }],
    problems: [{ severity: 'warning', message: expect.stringContaining('"tools"') }],
  });
});

describe('command', () => {
  test.each([
    ['uvx weather --units "metric only"', ['uvx', 'weather', '--units', 'metric only']],
    ['/usr/bin/node lib/server.js', ['/usr/bin/node', 'lib/server.js']],
    ['/opt/My Tools/serve', ['/opt/My Tools/serve']],
    ["/Users/o'neil/My Tools/serve", ["/Users/o'neil/My Tools/serve"]],
    ['/opt/My Tools/serve --quiet', ['/opt/My Tools/serve', '--quiet']],
    ['/opt/My\\ Tools/serve now', ['/opt/My Tools/serve', 'now']],
    ['D:\\Apps (x86)\\A - B\\run.exe', ['D:\\Apps (x86)\\A - B\\run.exe']],
    ['D:\\My Apps\\run.exe serve D:\\x', ['D:\\My Apps\\run.exe', 'serve', 'D:\\x']],
    ['"D:\\My Apps\\run" ""', ['D:\\My Apps\\run', '']],
    ['~/bin/serve -v', ['/home/u/bin/serve', '-v']],
    ['sh -c "cd a && b"', ['sh', '-c', 'cd a && b']],
    ['uvx a>=1 ${MODE:-a b}', ['uvx', 'a>=1', '${env:MODE:-a b}']],
  ])('%s', (command, [cmd, ...args]) => {
    expect(read({ command, args: ['z'] }).extensions).toMatchObject([
      { cmd, args: [...args, 'z'] },
    ]);
  });

  test('a file that exists decides where the path ends', () => {
    const folder = join(scratchFolder(), 'node tools');
    mkdirSync(folder);
    const cmd = join(folder, 'my server');
    writeFileSync(cmd, '');
    expect(read({ command: cmd }).extensions).toMatchObject([{ cmd, args: [] }]);
    expect(read({ command: `${cmd} go` }).extensions).toMatchObject([{ cmd, args: ['go'] }]);
  });

  test('leading assignments become variables', () => {
    expect(read({ command: 'A=1 serve', env: { B: 2 } }).extensions).toMatchObject([
      { cmd: 'serve', envs: { A: '1', B: '2' } },
    ]);
  });

  test.each(['cd a && serve', 'serve "open'])('%s is refused', (command) => {
    expect(read({ command })).toMatchObject({ extensions: [], invalid: [{ name: 'a' }] });
  });
});

describe('tool restrictions', () => {
  test.each([
    [
      { includeTools: ['a(x)', 'b'], excludeTools: ['b'] },
      { available_tools: ['a', 'b'], excluded_tools: ['b'] },
    ],
    [{ disabledTools: ['b'] }, { excluded_tools: ['b'] }],
    [{ tools: ['a'] }, { available_tools: ['a'] }],
    [{ available_tools: [] }, { enabled: true }],
    [{ includeTools: [] }, { enabled: false }],
    [{ enabled_tools: [] }, { enabled: false }],
    [{ available_tools: ['a'], includeTools: ['b'] }, { enabled: false }],
  ])('%j', (fields, expected) => {
    const { extensions, problems } = read({ command: 'a', ...fields });
    expect(extensions).toMatchObject([expected]);
    expect(problems).toHaveLength(extensions[0]?.enabled ? 0 : 1);
  });

  test('one that is not understood gets a warning', () => {
    expect(read({ command: 'a', blockedTools: ['x'] }).problems[0]?.message).toContain(
      'blockedTools',
    );
  });
});

test("another type's key gets a warning, unless it is empty", () => {
  expect(read({ type: 'builtin', cwd: '/srv', args: [], colour: 'red' }).problems).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/"cwd" is ignored.*type stdio/) },
  ]);
});

test('an entry with no command is not also blamed for its sound keys', () => {
  expect(read({ disabled_tools: ['x'], args: ['y'] }).problems).toMatchObject([
    { severity: 'error' },
  ]);
});

test.each(['callbackPort', 'requestOptions', 'bearerToken', 'isActive'])(
  'the unknown key %s, which sounds as if it mattered, gets a warning',
  (key) => {
    expect(read({ command: 'a', [key]: 1 }).problems[0]?.message).toContain(`"${key}" is ignored`);
  },
);

test('a no-break space in a header is read as a space, with a warning', () => {
  const headers = { Authorization: 'Bearer\u00a0${T}' };
  expect(read({ url: 'https://example.org/mcp', headers })).toMatchObject({
    extensions: [{ headers: { Authorization: 'Bearer ${env:T}' } }],
    problems: [{ severity: 'warning', message: expect.stringContaining('no-break space') }],
  });
});

test.each([
  ['8080.0', 'http://localhost:8080/callback'],
  ['"8080"', 'http://localhost:8080/callback'],
  ['70000', undefined],
  ['0', undefined],
  ['true', undefined],
])('a callbackPort of %s gives %s', (port, redirect) => {
  const entry = `{ "url": "https://example.org/mcp", "oauth": { "callbackPort": ${port} } }`;
  const { extensions, problems } = parseConfig(`{ "mcpServers": { "a": ${entry} } }`);
  expect(extensions.map(({ redirect_uri }) => redirect_uri)).toEqual([redirect]);
  expect(problems).toMatchObject(redirect ? [] : [{ severity: 'warning' }]);
});
