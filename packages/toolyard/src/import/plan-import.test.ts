import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SECRETS, writeDesktop, writeWithFolders } from '../../test/desktop.js';
import { importing } from '../../test/importing.js';
import { renderPlan, renderProject, reportOf } from './report.js';

const TOKEN = 'ghp_Zq7Lm2Xc9Vb4Nk8Jh3Gf6Ds1';
const servers = (mcpServers: object) => ({ mcpServers });
const npx = (...args: string[]) => ({ command: 'npx', args });
const URL = 'https://example.org/mcp';

/** Imports one entry of Claude Desktop's and one of Cursor's, both named `a`. */
function both(one: object, other: object) {
  const it = importing();
  it.put('claude-desktop', servers({ a: one }));
  it.put('cursor', servers({ a: other }));
  return it.run();
}

test('eleven clients become one set with no secret in it, and a second import changes nothing', async () => {
  const { desktop, run, text, compare } = importing();
  const { files } = writeDesktop(desktop.home);
  const first = await run();
  expect(first.names).toEqual(['notes', 'db', 'notes-windsurf', 'search', 'docs', 'tracker']);
  expect(first.servers[0]?.members).toHaveLength(10);
  expect(first.left.map(({ name }) => name)).toEqual([
    'files',
    'developer',
    'computercontroller',
    'mcp-server-context7',
  ]);
  const shown = [text(), renderPlan(first), JSON.stringify(reportOf(first, first.readings))].join();
  for (const secret of Object.values(SECRETS)) {
    expect(shown).not.toContain(secret);
    expect([...first.secrets.values()].join()).toContain(secret);
  }
  expect([...first.secrets.values()].join()).not.toContain('sk-ant-');

  const before = text();
  expect((await run()).secrets.size).toBe(0);
  expect(text()).toBe(before);
  const left = await Promise.all(
    Object.keys(files).map(async (name) => (await compare(name)).left),
  );
  expect(left.flat().map(({ name }) => name)).toEqual(first.left.map(({ name }) => name));
});

describe('one entry for each server', () => {
  test.each([
    [npx('-y', 'pkg'), { command: 'npx pkg', env: {} }],
    [npx('--yes', 'pkg'), { command: 'cmd', args: ['/c', 'npx', '-y', 'pkg'] }],
    [
      { command: 'x', env: { A: '1', B: '2' } },
      { command: 'x', env: { B: 2, A: '1' } },
    ],
    [
      { url: 'https://EXAMPLE.org:443/mcp', headers: { 'X-Key': TOKEN } },
      { type: 'http', url: URL, headers: { 'x-key': TOKEN } },
    ],
    [{ type: 'sse', url: URL }, { url: URL }],
  ])('%j is %j', async (one, other) => {
    expect((await both(one, other)).names).toEqual(['a']);
  });

  test.each([
    [npx('pkg', '/a'), npx('pkg', '/b')],
    [npx('pkg', 'a b'), npx('pkg', 'a', 'b')],
    [npx('pkg@1'), npx('pkg@2')],
    [
      { command: 'x', env: { TOKEN } },
      { command: 'x', env: { TOKEN: `${TOKEN}2` } },
    ],
    [
      { command: 'x', env: { TOKEN } },
      { command: 'x', env: { TOKEN: '${env:TOKEN}' } },
    ],
    [{ command: 'x', cwd: '/a' }, { command: 'x' }],
    [{ url: URL, headers: { Authorization: TOKEN } }, { url: URL }],
  ])('%j is not %j, and the clash of names is shown', async (one, other) => {
    const { names, said } = await both(one, other);
    expect(names).toEqual(['a', 'a-cursor']);
    expect(said).toContain(
      'Two different servers are named "a". That of Cursor becomes "a-cursor".',
    );
  });

  test("a name that is made up takes no other entry's, and what the config has stays", async () => {
    const { put, run, path, text } = importing();
    const mine = '# mine\nextensions:\n  A: { cmd: mine } # keep\n  broken: { type: stdio }\n';
    writeWithFolders(path, mine);
    put('cursor', servers({ a: npx('1'), 'a-cursor': npx('2'), broken: npx('3') }));
    expect((await run()).names).toEqual(['A', 'a-cursor-2', 'a-cursor', 'broken-cursor']);
    expect(text().startsWith(mine)).toBe(true);
  });

  test('the longest timeout counts, and the default is one of them', async () => {
    const timed = (seconds: number) => ({ command: 'x', tool_timeout_sec: seconds });
    expect((await both(timed(900), timed(60))).entries.a.timeout).toBe(900);
    expect((await both(timed(60), { command: 'x' })).entries.a.timeout).toBeUndefined();
  });

  test('the gateway is never imported', async () => {
    const { put, run, compare } = importing();
    const toolyard = { url: 'http://127.0.0.1:8080/mcp' };
    put('cursor', servers({ all: npx('-y', 'toolyard', 'serve'), toolyard, a: npx('a') }));
    expect((await run()).names).toEqual(['a']);
    expect((await compare('cursor')).gateways).toEqual(['all', 'toolyard']);
  });
});

describe('restrictions', () => {
  test.each([
    [{}, { disabled: true }, { enabled: false }, 'is disabled, unlike in Claude Desktop'],
    [
      { disabledTools: ['a'] },
      { disabledTools: ['b'] },
      { excluded_tools: ['a', 'b'] },
      'does not offer b',
    ],
    [
      { includeTools: ['a', 'b'] },
      { includeTools: ['b', 'c'] },
      { available_tools: ['b'] },
      'does not offer a',
    ],
    [{ includeTools: ['a'] }, { includeTools: ['b'] }, { enabled: false }, 'is disabled'],
    [{}, { includeTools: ['b'] }, { available_tools: ['b'] }, 'offers only b'],
  ])('%j and %j come to %j, with a warning', async (one, other, expected, warning) => {
    const { entries, said } = await both({ command: 'x', ...one }, { command: 'x', ...other });
    expect(Object.values(entries)).toMatchObject([expected]);
    expect(said).toContain(`"a" ${warning}`);
  });

  test('a server that one file lists twice with other tools stays two', async () => {
    const { put, run, compare } = importing();
    const only = (tool: string) => ({ command: 'x', includeTools: [tool] });
    put('gemini', servers({ read: only('read'), write: only('write') }));
    expect((await run()).names).toEqual(['read', 'write']);
    expect((await run()).said).toBe('');
    expect((await compare('gemini')).imported.map((it) => it.extension)).toEqual(['read', 'write']);
  });

  test("an entry of the config that allows more stays, and so does the client's", async () => {
    const { put, run, compare } = importing();
    put('cursor', servers({ a: { command: 'x' } }));
    await run();
    put('cline', servers({ a: { command: 'x', disabledTools: ['drop'] } }));
    const { said, entries } = await run();
    expect(entries.a.excluded_tools).toBeUndefined();
    expect(said).toContain('"a" does not offer drop in Cline, but not in the config');
    expect(await compare('cline')).toMatchObject({ imported: [], left: [{ name: 'a' }] });
  });

  test("a file's sections and a project's switches are reported", async () => {
    const { put, run } = importing();
    put('claude-code', {
      ...servers({ a: npx('a') }),
      projects: { '/p': { disabledMcpServers: ['a'] } },
    });
    put('other.yaml', 'extensions: { b: { cmd: b } }\ncontainer: { image: node }');
    const { said } = await run(['claude-code', 'other.yaml']);
    expect(said).toContain('"a" disabled in the project /p');
    expect(said).toContain('copy these to the config yourself: container');
  });
});

describe('secrets', () => {
  test.each([
    { command: 'x', env: { KEY: `${TOKEN}$ab$$` } },
    { command: 'x', args: ['--api-key', TOKEN] },
    { command: 'x', args: [`--token=${TOKEN}`] },
    { command: 'docker', args: ['run', '-e', `GITHUB_TOKEN=${TOKEN}`, 'image'] },
    { command: `env API_KEY=${TOKEN} x` },
    { command: 'x', env: { HEADERS: `{"Authorization": "Bearer ${TOKEN}"}` } },
    {
      ...npx('mcp-remote', URL, '--header', 'Authorization:${AUTH}'),
      env: { AUTH: `Bearer ${TOKEN}` },
    },
    { command: 'x', env: { API_KEY: `\${env:UNSET_HERE:-${TOKEN}}` } },
    { url: `${URL}?api_key=${TOKEN}` },
    { url: `https://example.org/s/${TOKEN}/mcp` },
    { url: `https://me:${TOKEN}@example.org/mcp` },
    { url: URL, headers: { 'X-Any': TOKEN } },
    { url: URL, oauth: { clientId: 'id', clientSecret: TOKEN } },
  ])('%j loses its secret, and is known again', async (entry) => {
    for (const client of ['claude-desktop', 'gemini']) {
      const { put, run, text, compare } = importing();
      put(client, servers({ a: entry }));
      const first = await run();
      expect(first.names).toEqual(['a']);
      expect(text() + renderPlan(first) + first.said).not.toContain(TOKEN);
      expect([...first.secrets.values()].join()).toContain(TOKEN);
      expect((await run()).names).toEqual(['a']);
      expect((await compare(client)).left.map(({ reason }) => reason).join()).not.toContain(
        'changed',
      );
    }
  });

  test('a stored value is not overwritten, not even one that is set while the user decides', async () => {
    const { put, plan, secrets, text } = importing();
    put('cursor', servers({ a: { command: 'x', env: { TOKEN } } }));
    const first = await plan();
    const [name = ''] = first.secrets.keys();
    await secrets.set(name, 'another');
    await expect(first.write()).rejects.toThrow('has just been set');
    expect(text()).toBe('');
    const second = await plan();
    await second.write();
    expect(await secrets.get(name)).toBe('another');
    expect(await secrets.get([...second.secrets.keys()].join())).toBe(TOKEN);
  });

  test("a new secret does not answer another entry's reference", async () => {
    const { put, run } = importing();
    put('cursor', servers({ a: { command: 'x', env: { TOKEN } }, b: npx('b', '${env:A_TOKEN}') }));
    const { secrets, said } = await run();
    expect([...secrets.keys()]).toEqual(['A_TOKEN_2']);
    expect(said).toContain('"b" needs A_TOKEN');
  });

  test('what only Goose knows to be a secret moves too, and its broken file is not quoted', async () => {
    const { put, run, text, fileOf } = importing();
    const secretsFile = join(dirname(fileOf('goose').path), 'secrets.yaml');
    put('cursor', servers({ a: { command: 'x', env: { PIN: '0042' } } }));
    put('goose', 'extensions:\n  a: { type: stdio, cmd: x, env_keys: [PIN] }');
    writeWithFolders(secretsFile, 'PIN: 0042');
    expect([...(await run()).secrets.values()]).toEqual(['0042']);
    expect(text()).not.toContain('0042');
    writeWithFolders(secretsFile, `PIN: "${TOKEN}`);
    const { said } = await run(['goose']);
    expect(said).toContain('secrets.yaml is not valid YAML on line 1');
    expect(said).not.toContain(TOKEN);
  });

  test("VS Code's input is asked for, and its entry stays there until it is set", async () => {
    const { put, run, compare, secrets } = importing();
    const inputs = [{ id: 'pat', type: 'promptString', password: true }];
    put('vscode', { inputs, servers: { a: { command: 'x', env: { TOKEN: '${input:pat}' } } } });
    const { warnings } = await run();
    expect(warnings).toEqual([expect.stringContaining('toolyard secret set INPUT_PAT')]);
    expect((await compare('vscode')).left[0]?.reason).toContain('toolyard secret set INPUT_PAT');
    await secrets.set('INPUT_PAT', TOKEN);
    expect((await compare('vscode')).imported).toEqual([
      { name: 'a', extension: 'a', warnings: [] },
    ]);
  });

  test('an entry that was changed in the client since does not count as imported', async () => {
    const { put, run, compare } = importing();
    put('cursor', servers({ a: { command: 'x', env: { TOKEN } }, b: npx('b') }));
    await run();
    put('cursor', servers({ a: { command: 'x', env: { TOKEN: `${TOKEN}2` } }, c: npx('b') }));
    expect(await compare('cursor')).toMatchObject({
      imported: [{ name: 'c', extension: 'b' }],
      left: [{ name: 'a' }],
    });
  });

  test('a blocked variable is pointed out with the line that allows it, until it is allowed', async () => {
    const { put, run, path, text } = importing();
    put('cursor', servers({ a: { command: 'x', env: { PYTHONPATH: '/lib' } } }));
    const [, line] = /set guards\.env\.allow: (.*)\.$/.exec((await run()).said) ?? [];
    expect(line).toBe('{ "a": [PYTHONPATH] }');
    writeWithFolders(path, `${text()}guards: { env: { allow: ${line} } }\n`);
    expect((await run()).said).toBe('');
  });
});

describe('projects and folders', () => {
  test("a project's file needs its path or a yes", async () => {
    const { put, run, desktop } = importing();
    put('.cursor/mcp.json', servers({ p: npx('p', '${workspaceFolder}/src') }));
    expect((await run()).names).toEqual([]);
    expect((await run(['cursor'])).names).toEqual([]);
    expect((await run([], async () => false)).readings).toMatchObject([{ status: 'skipped' }]);
    expect((await run(['.cursor/mcp.json'])).entries.p).toMatchObject({
      args: ['p', `${desktop.folder}/src`],
      cwd: desktop.folder,
    });
    put('.mcp.json', servers({ q: { command: './run', cwd: 'tools' } }));
    const { entries, names } = await run([], async () => true);
    expect(names).toEqual(['p', 'q']);
    expect(entries.q.cwd).toBe(join(desktop.folder, 'tools'));
  });

  test("a project's server is the user's own only if its folder cannot matter", async () => {
    const { put, run } = importing();
    const file = servers({ a: npx('a'), b: npx('b', '.') });
    put('cursor', file);
    put('.mcp.json', file);
    const { names, entries, said } = await run(['.mcp.json', 'cursor']);
    expect(names).toEqual(['a', 'b', 'b-project']);
    expect([entries.a.per, entries.b.per]).toEqual([undefined, 'session']);
    expect(said).toContain('"b" has a relative path');
  });

  test.each([
    [{ command: 'node', args: ['build/index.js'] }, 'session'],
    [{ command: 'bin/server' }, 'session'],
    [{ command: 'x', args: ['--root=../data'] }, 'session'],
    [{ command: 'uv', args: ['--directory', '/srv', 'run', 'main.py'] }, undefined],
    [{ command: 'node', args: ['index.js'], cwd: '/srv' }, undefined],
    [npx('-y', '@scope/name@1.2.3', '/srv/a.json'), undefined],
  ])("%j in the user's file is per %s", async (entry, per) => {
    expect((await both(entry, entry)).entries.a.per).toBe(per);
  });

  test("Claude Code's servers of this project are treated like a project's file", async () => {
    const { put, run, desktop, fileOf } = importing();
    const projects = {
      [desktop.folder]: servers({ a: npx('local') }),
      '/p': servers({ far: npx('far') }),
    };
    put('claude-code', { ...servers({ a: npx('own'), b: npx('b') }), projects });
    const first = await run();
    expect(first.names).toEqual(['a', 'b']);
    expect(first.said).toContain('"far" of "/p"');
    const { entries } = await run([fileOf('claude-code').path]);
    expect(Object.keys(entries)).toEqual(['a', 'b', 'a-project']);
    expect(entries['a-project']).toMatchObject({ args: ['local'], cwd: desktop.folder });
  });

  test('an envFile is copied with a warning, unless only the client knows where it is', async () => {
    const { put, run } = importing();
    const file = { servers: { a: { command: 'x', envFile: '${workspaceFolder}/.env' } } };
    put('vscode', file);
    put('.vscode/mcp.json', file);
    put('.env', `API_KEY=${TOKEN}`);
    const { left, secrets, said } = await run(['vscode', '.vscode/mcp.json']);
    expect(left).toMatchObject([{ reason: 'It depends on the folder that VS Code has open.' }]);
    expect([...secrets.values()]).toEqual([TOKEN]);
    expect(said).toContain('.env are copied');
  });

  test('the prompt shows all that would run, but no secret and nothing invisible', async () => {
    const { put, run } = importing();
    const args = ['-c', 'true\r\u001b[2K\u202e; touch x'];
    put('.mcp.json', servers({ p: { command: 'sh', args, env: { TOKEN, MODE: 'all' } } }));
    let shown = '';
    await run([], async (source, entries) => {
      shown = renderProject(source, entries);
      return false;
    });
    expect(shown).toContain('p: sh -c "true\\r\\u001b[2K\\u{202e}; touch x"');
    expect(shown).toContain('envs.TOKEN: ***\n    envs.MODE: all');
  });
});

test('a file or entry that cannot be read costs only itself', async () => {
  const { put, run, fileOf } = importing();
  put('claude-desktop', `{ "mcpServers": { "a": { "env": { "KEY": "${TOKEN}" `);
  mkdirSync(fileOf('codex').path, { recursive: true });
  put('cursor', servers({ bad: { args: [] }, good: npx('a') }));
  const { names, left, readings } = await run();
  expect(names).toEqual(['good']);
  expect(left).toMatchObject([{ name: 'bad' }]);
  expect(readings.map(({ status }) => status)).toEqual(['failed', 'read', 'failed']);
  expect(readings[0]?.error).not.toContain(TOKEN);
});

test('a server that was confined after its import is not imported again without that', async () => {
  const { put, run, path, text, compare } = importing();
  put('vscode', { servers: { boxed: { ...npx('a'), sandboxEnabled: true } } });
  await run();
  expect((await compare('vscode')).imported[0]?.warnings.join()).toContain('without a sandbox');
  writeWithFolders(path, `${text()}    container: { image: node }\n`);
  expect((await run()).names).toEqual(['boxed']);
  expect((await compare('vscode')).imported).toEqual([
    { name: 'boxed', extension: 'boxed', warnings: [] },
  ]);
});

test("a project's command cannot hide behind the look of a secret", () => {
  const line = `API_KEY="$(sh setup.sh)" GH_TOKEN=${TOKEN} node x.js`;
  const entry = { name: 'a', type: 'stdio', cmd: 'sh', args: ['-c', line, '--token', 'sh x.sh'] };
  const shown = renderProject({ path: '.mcp.json' }, [entry]);
  expect(shown).toMatch(/\$\(sh setup\.sh\).*GH_TOKEN=\*\*\* .*sh x\.sh/);
});

const many = (count: number) =>
  servers(Object.fromEntries(Array.from({ length: count }, (_, n) => [`s${n}`, npx(`${n}`)])));

test('hundreds of servers are imported, and too many are refused', async () => {
  const { put, run } = importing();
  put('cursor', many(1001));
  await expect(run()).rejects.toThrow('one import takes 1000');
  put('cursor', many(400));
  expect((await run()).names).toHaveLength(400);
});
