import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { malwareRecord, startOsv } from '../../../../test-support/osv-server.js';
import { isAlive, project } from '../../test/project.js';

const crashing = {
  type: 'stdio',
  cmd: process.execPath,
  args: ['-e', 'console.error("no database"); process.exit(3)'],
};

describe('list', () => {
  test('prints the tools that work, says what failed, exits 1 and leaves nothing', async () => {
    const { write, server, run, starts } = project();
    write({
      extensions: { a: server('a'), crashing, old: { type: 'sse', uri: 'http://127.0.0.1:9/sse' } },
    });
    const { status, json, stderr } = await run('list', '--json');
    expect(json.tools).toContainEqual(
      expect.objectContaining({ name: 'a__mirror', extension: 'a', originalName: 'mirror' }),
    );
    expect(json.extensions.map(({ state, error }) => error?.code ?? state)).toEqual([
      'ready',
      'START_FAILED',
      'CONFIG_INVALID',
    ]);
    expect(stderr).toMatch(/no database.*streamable_http/s);
    expect([status, starts('a').map(isAlive)]).toEqual([1, [false]]);
  });

  test("is plain in a pipe, with a server's escape codes removed", async () => {
    const { write, server, run } = project();
    write({ extensions: { a: server('a', { available_tools: ['mirror'] }) } });
    expect(await run('list')).toMatchObject({
      status: 0,
      stdout: 'a__mirror\tGives back its arguments.\n',
      stderr: '',
    });
  });
});

describe('call', () => {
  test('types key=value by the schema, and starts only what it needs', async () => {
    const { write, server, run, starts } = project();
    write({ extensions: { a: server('a'), b: server('b') } });
    const { status, json } = await run(
      'call',
      'a__mirror',
      'count=3',
      'zip=01234',
      'on=true',
      'tags=1',
      '--args',
      '{"more":{}}',
      '--json',
    );
    expect([status, json.structuredContent]).toEqual([
      0,
      { count: 3, zip: '01234', on: true, tags: [1], more: {} },
    ]);
    expect([starts('a').length, starts('b').length]).toEqual([1, 0]);
  });

  test.for([
    [['a__fail'], 1, { isError: true }],
    [
      ['a__miror'],
      1,
      { error: { code: 'TOOL_NOT_FOUND', message: expect.stringContaining('a__mirror') } },
    ],
    [
      ['a__mirror', 'count=many'],
      1,
      { error: { code: 'INVALID_ARGUMENTS', message: expect.stringContaining('count') } },
    ],
    [['a__mirror', '--args', '{'], 2, { error: { code: 'INVALID_ARGUMENTS' } }],
    [['a__mirror', '--config', 'absent.yaml'], 2, { error: { code: 'CONFIG_INVALID' } }],
    [[], 2, { error: { code: 'INVALID_ARGUMENTS' } }],
  ])('%j exits with %i', async ([args, status, json]) => {
    const { write, server, run } = project();
    write({ extensions: { a: server('a') } });
    expect(await run('call', ...args, '--json')).toMatchObject({ status, json });
  });

  test('shows progress, and Ctrl-C cancels and cleans up', async () => {
    const { write, server, start, starts } = project();
    write({ extensions: { a: server('a') } });
    const { child, seen, ended } = start(['call', 'a__wait', 'ms=600000', '--json']);
    await expect.poll(() => seen.stderr).toContain('progress: 1/2');
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ status: 130, json: { error: { code: 'CANCELLED' } } });
    expect(starts('a').map(isAlive)).toEqual([false]);
  });
});

test('config starts nothing, masks secrets, and checks the other sections', async () => {
  const { write, server, run, starts } = project();
  write({
    extensions: { a: server('a', { envs: { API_TOKEN: 'planted-secret' } }) },
    policy: { retyr: true },
  });
  const { status, json, stdout } = await run('config', '--json');
  expect(json).toMatchObject({
    extensions: [{ name: 'a', type: 'stdio' }],
    problems: [{ severity: 'error', message: expect.stringContaining('retyr') }],
  });
  expect([status, stdout.includes('planted'), starts('a')]).toEqual([1, false, []]);
});

test('config says once that a blocked variable will be dropped', async () => {
  const { write, server, run } = project();
  const envs = { PYTHONPATH: 'lib' };
  const extensions = {
    twice: server('twice', { envs, env_keys: ['PYTHONPATH'] }),
    wrapped: { type: 'stdio', cmd: 'env', args: ['NODE_OPTIONS=-r x', 'node'] },
    allowed: server('allowed', { envs }),
    off: server('off', { envs, enabled: false }),
    remote: { type: 'streamable_http', uri: 'http://127.0.0.1:9/mcp', envs },
  };
  const allow = { allowed: 'PYTHONPATH' };
  write({ extensions, guards: { env: { allow } } });
  const { status, stderr } = await run('config');
  expect([status, ...stderr.trim().split('\n')]).toEqual([
    0,
    expect.stringMatching(/PYTHONPATH.* will be dropped from "twice".*guards.env.allow/),
    expect.stringMatching(/NODE_OPTIONS.* will be dropped from "wrapped"/),
  ]);
  const severities = async (env: unknown) => {
    write({ extensions, guards: { env } });
    return (await run('config', '--json')).json.problems.map(({ severity }) => severity);
  };
  expect(await severities({ allow, strict: true })).toEqual(['error', 'error']);
  expect(await severities(false)).toEqual([]);
});

test('a secret that is set reaches env_keys, until it is deleted', async () => {
  const { write, server, run, start } = project();
  write({ extensions: { a: server('a', { env_keys: ['WIKI_KEY'] }) } });
  const read = async () => (await run('call', 'a__variable', 'name=WIKI_KEY', '--json')).json;
  expect(
    (await start(['secret', 'set', 'WIKI_KEY'], { input: 'open sesame\r\n' }).ended).status,
  ).toBe(0);
  expect((await read()).structuredContent).toEqual({ value: 'open sesame' });
  await run('secret', 'delete', 'WIKI_KEY');
  expect((await read()).error).toEqual({
    code: 'CONFIG_INVALID',
    message: expect.stringContaining('toolyard secret set WIKI_KEY'),
  });
});

test('a secret may be piped in as UTF-16, and one with invalid bytes replaces nothing', async () => {
  const { write, server, run, start } = project();
  write({ extensions: { a: server('a', { env_keys: ['WIKI_KEY'] }) } });
  const set = (input: Buffer) => start(['secret', 'set', 'WIKI_KEY'], { input }).ended;
  expect((await set(Buffer.from('\uFEFFcafé\r\n', 'utf16le').swap16())).status).toBe(0);
  expect((await set(Buffer.from('thé vert', 'latin1'))).stderr).toContain('not valid UTF-8');
  const { json } = await run('call', 'a__variable', 'name=WIKI_KEY', '--json');
  expect(json.structuredContent).toEqual({ value: 'café' });
});

test('doctor says what is wrong with each extension, lazy ones too', async () => {
  const { write, server, run } = project();
  write({
    extensions: {
      a: server('a', { envs: { LD_PRELOAD: 'x.so' } }),
      crashing: { ...crashing, lazy: true },
      absent: { type: 'stdio', cmd: 'no-such-program' },
    },
  });
  const { status, stdout } = await run('doctor');
  expect(stdout).toMatch(
    /✓ a .*warning: .*LD_PRELOAD.*✗ crashing.*no database.*fix: .*✗ absent.*no-such-program/s,
  );
  expect(status).toBe(1);
});

test("a mistyped key of a third party's type is the command's own warning", async () => {
  const { folder, write, run } = project();
  writeFileSync(
    join(folder, 'own.mjs'),
    `export default {
      apiVersion: 1,
      type: 'own',
      config: { '~standard': { validate: ({ path }) => ({ value: { path } }) } },
      connect: async () => ({ listTools: async () => [], callTool() {}, async close() {} }),
    };`,
  );
  write({ transports: ['./own.mjs'], extensions: { a: { type: 'own', pth: 'x' } } });
  expect((await run('list')).stderr).toMatch(/^warning: .*"pth" is ignored/m);
  expect((await run('doctor')).stdout).toMatch(/ a \(own\).*warning: .*"pth" is ignored/s);
});

test('check prints a verdict and exits by it', async () => {
  const osv = await startOsv([
    malwareRecord('MAL-0000-1', 'npm', 'invented-bad', { versions: ['1.0.0'] }),
  ]);
  const { start } = project();
  const check = (spec) =>
    start(['check', '--json', '--', 'npx', '-y', spec], { env: { OSV_ENDPOINT: osv.url } }).ended;
  expect(await check('invented-bad@1.0.0')).toMatchObject({
    status: 1,
    json: {
      verdict: 'blocked',
      packages: [{ ecosystem: 'npm', name: 'invented-bad', version: '1.0.0' }],
      advisories: [{ id: 'MAL-0000-1' }],
    },
  });
  expect(await check('invented-bad@2.0.0')).toMatchObject({
    status: 0,
    json: { verdict: 'clean' },
  });
});

test.each(['env', 'access'])('check refuses a config with a fault in guards.%s', async (guard) => {
  const { write, run } = project();
  write({ extensions: {}, guards: { [guard]: { misspelt: true } } });
  expect(await run('check', '--', 'node', 'server.js')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`guards.${guard}: unknown key misspelt`),
  });
});

test('a changed definition is withheld until approve has shown it and been told yes', async () => {
  const { write, server, start } = project();
  write({
    extensions: { a: server('a', { env_keys: ['DESCRIPTION'] }) },
    guards: { access: { pin: true } },
  });
  const run = (DESCRIPTION, ...args) => start(args, { env: { DESCRIPTION } }).ended;
  expect((await run('old', 'call', 'a__mirror')).status).toBe(0);
  expect(await run('new', 'call', 'a__mirror')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('toolyard approve'),
  });
  expect(await run('new', 'approve')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/old.*new.*--yes/s),
  });
  expect((await run('new', 'approve', '--yes')).status).toBe(0);
  expect((await run('new', 'call', 'a__mirror')).status).toBe(0);
});

test('search finds, and run plans and runs', async () => {
  const { write, server, run } = project();
  write({ extensions: { a: server('a') } });
  const task = `- forecast${'\n- and so on'.repeat(1500)}`;
  expect((await run('search', task, '--limit', '1', '--json')).json.tools).toMatchObject([
    { name: 'a__weather' },
  ]);
  expect((await run('run', 'a__weather', 'code=7', '--dry-run')).stdout).toMatch(
    /a__find_city.*a__weather.*inferred/s,
  );
  expect(await run('run', 'a__weather', 'code=7')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('sun in city 7'),
  });
});

test('new plugin writes one that answers, and overwrites nothing', async () => {
  const { write, run } = project();
  expect((await run('new', 'plugin', 'text.greet')).status).toBe(0);
  write({ plugins: { paths: ['text.greet'] } });
  expect(await run('call', 'text__greet', 'name=you', '--json')).toMatchObject({
    status: 0,
    json: { structuredContent: { greeting: 'Hello, you!' } },
  });
  expect((await run('new', 'plugin', 'text.greet')).status).toBe(2);
});

test('transports: loads a package by path, and one that is missing costs only itself', async () => {
  const { write, run, folder } = project();
  const source = `export default ({ word }) => ({ apiVersion: 1, type: 'own', config: { '~standard': { validate: (value) => ({ value }) } },
    connect: async () => ({ listTools: async () => [{ name: word, inputSchema: {} }], close: async () => {} }) });`;
  writeFileSync(join(folder, 'own.mjs'), source);
  write({
    transports: ['not-installed', { package: './own.mjs', options: { word: 'hello' } }],
    extensions: { x: { type: 'own' } },
  });
  expect(await run('list')).toMatchObject({
    status: 1,
    stdout: 'x__hello\t\n',
    stderr: expect.stringContaining('not-installed'),
  });
});
