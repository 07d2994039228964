import {
  chmodSync,
  existsSync,
  lstatSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SECRETS, writeWithFolders } from '../../test/desktop.js';
import { installing, OWN } from '../../test/installing.js';
import { CLIENT_NAMES } from '../clients/clients.js';

const servers = (mcpServers: object, rest = {}) =>
  `${JSON.stringify({ ...rest, mcpServers }, null, 2)}\n`;
const [A, B] = [{ command: 'a' }, { command: 'b' }];

test.for(CLIENT_NAMES)('%s gets the gateway once, and its file back to the byte', async (name) => {
  const it = installing(name);
  const before = it.bytes();
  await it.share();
  const { diff } = await it.install({ dryRun: true });
  expect(diff).toMatch(/^\+.*--daemon/m);
  for (const secret of Object.values(SECRETS)) expect(diff).not.toContain(secret);
  expect([it.bytes(), existsSync(it.home)]).toEqual([before, false]);

  const { taken, left, backup } = await it.install();
  expect(taken).toEqual(it.extensions.map(({ name }) => name));
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  const entries = it.entries();
  expect(entries.at(-1)).toMatchObject({
    name: 'toolyard',
    cmd: OWN.node,
    args: [OWN.program, 'serve', '--daemon', '--config', join(it.folder, 'toolyard.yaml')],
    envs: { TOOLYARD_HOME: it.home },
  });
  for (const entry of entries.slice(0, -1))
    expect(left.map(({ name }) => name)).toContain(entry.name);

  const installed = it.bytes();
  expect(await it.install()).toMatchObject({ changed: false, taken });
  expect(it.bytes()).toEqual(installed);
  expect(await it.uninstall()).toMatchObject({ outcome: 'restored', returned: taken });
  expect([it.bytes(), existsSync(backup)]).toEqual([before, false]);
  expect(await it.uninstall()).toMatchObject({ outcome: 'not-installed', warnings: [] });
});

test.for(CLIENT_NAMES)('%s without a file gets a private one, which goes again', async (name) => {
  const it = installing(name, null);
  await it.install();
  expect(it.entries().map(({ name }) => name)).toEqual(['toolyard']);
  expect(statSync(it.path).mode & 0o777).toBe(0o600);
  await it.install({ config: join(it.folder, 'other.yaml') });
  expect(await it.uninstall()).toMatchObject({ outcome: 'removed' });
  expect(existsSync(it.user)).toBe(false);
});

test('nothing else in the file is touched', async () => {
  const [head, tail] = ['// Mine\n{\n\t"zoom":   1.50,\n\t"context_servers": {\n', '\t},\n}'];
  const stays = '\t\t"b": {"command":"b"}, /* stays */\n';
  const it = installing(
    'zed',
    `${head}\t\t// The first\n\t\t"a": {"command":"a"},\n${stays}${tail}`,
  );
  await it.share('a');
  expect((await it.install()).left).toEqual([
    { name: 'b', reason: expect.stringContaining('toolyard import zed') },
  ]);
  expect(it.text().replace(/\t\t"toolyard": \{\n(?:\t\t\t.*\n)+\t\t\},?\n/, '')).toBe(
    head + stays + tail,
  );
});

test('a further import is taken over too, and what left the shared set does not come back', async () => {
  const it = installing('cursor', servers({ a: A, b: B }));
  await it.share('a');
  await it.install();
  it.extensions.pop();
  await it.share('b');
  expect(await it.install()).toMatchObject({ changed: true, taken: ['a', 'b'], returned: [] });
  await it.uninstall();
  expect(it.text()).toBe(servers({ a: A, b: B }));
});

test('another config gives back what it does not have', async () => {
  const it = installing('cursor', servers({ a: A, b: B }));
  await it.share();
  await it.install();
  it.extensions.pop();
  const config = join(it.folder, 'other.yaml');
  expect(await it.install({ config })).toMatchObject({ taken: ['a'], returned: ['b'] });
  expect(it.data().mcpServers).toEqual({
    b: B,
    toolyard: expect.objectContaining({ args: expect.arrayContaining([config]) }),
  });
  await it.uninstall();
  expect(it.text()).toBe(servers({ a: A, b: B }));
});

test("what was added to the gateway's entry outlasts a further install", async () => {
  const it = installing('cline', servers({ a: { ...A, timeout: 900 } }));
  await it.share();
  await it.install();
  const { toolyard } = it.data().mcpServers;
  expect(toolyard.timeout).toBe(900);
  const own = { ...toolyard, args: [...toolyard.args, '--search'], autoApprove: ['a__read'] };
  it.edit(() => servers({ shared: own }));
  expect(await it.install()).toMatchObject({ changed: false, entry: 'shared' });
  await it.uninstall();
  expect(it.data()).toEqual({ mcpServers: { a: { ...A, timeout: 900 } } });
});

test("an entry named toolyard that is someone else's stays", async () => {
  const theirs = { command: 'toolyard', args: ['serve', '--config', '/work.yaml'] };
  const it = installing('cursor', servers({ toolyard: theirs }));
  expect(await it.install()).toMatchObject({ entry: 'toolyard-2', left: [{ name: 'toolyard' }] });
  it.edit((text) => `${text}\n`);
  await it.uninstall();
  expect(it.data()).toEqual({ mcpServers: { toolyard: theirs } });
});

test('an entry for the same config is replaced, and comes back', async () => {
  const it = installing('cursor', '{}');
  const args = ['serve', '--daemon', '--config', join(it.folder, 'toolyard.yaml')];
  const mine = { command: 'toolyard', args };
  it.edit(() => servers({ mine }));
  expect(await it.install()).toMatchObject({ entry: 'mine', taken: [], left: [] });
  expect(it.entries()).toMatchObject([{ cmd: OWN.node }]);
  it.edit((text) => `${text}\n`);
  await it.uninstall();
  expect(it.data()).toEqual({ mcpServers: { mine } });
});

test('opencode 2 gets its entry one level down, in place of those of both versions', async () => {
  const [a, b] = ['a', 'b'].map((it) => ({ type: 'local', command: [it] }));
  const it = installing('opencode', JSON.stringify({ mcp: { a, servers: { b } } }));
  await it.share();
  await it.install();
  expect(it.data()).toEqual({ mcp: { servers: { toolyard: expect.anything() } } });
});

test.for([
  ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['a byte order mark and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
] as const)('a file with %s stays so', async ([, encode]) => {
  const text = servers({ a: A }, { name: 'Zoë' });
  const [it, plain] = [installing('cursor', encode(text)), installing('cursor', text)];
  for (const one of [it, plain]) await one.share().then(() => one.install());
  expect(it.bytes()).toEqual(encode(plain.text().replaceAll(plain.folder, it.folder)));
  await it.uninstall();
  expect(it.bytes()).toEqual(encode(text));
});

test('a link stays a link, and its file keeps its mode', async () => {
  const it = installing('cursor', servers({ a: A }));
  const real = join(it.folder, 'dotfile');
  renameSync(it.path, real);
  symlinkSync(real, it.path);
  chmodSync(real, 0o640);
  for (const step of [it.install, it.uninstall]) {
    await step();
    expect([lstatSync(it.path).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([
      true,
      0o640,
    ]);
  }
  rmSync(real);
  await expect(it.install()).rejects.toThrow('link to a file that does not exist');
});

test.for([
  ['cursor', '{\n"mcpServers": {', /:2\b.*not valid JSON/],
  ['cursor', 'mcpServers: {}', /not valid in the syntax/],
  ['cursor', '{ "mcpServers": [] }', /must be a map of servers/],
  ['codex', 'model = ', /not valid TOML/],
  ['goose', 'extensions: [a', /YAML/],
  ['gemini', '{ "mcp": { "allowed": ["a"] } }', /Add "toolyard" to "mcp.allowed"/],
  ['gemini', '{ "mcp": { "excluded": ["toolyard"] } }', /Take "toolyard" out/],
] as const)("%s's file %j is left alone", async ([name, text, message]) => {
  const it = installing(name, text);
  await expect(it.install()).rejects.toThrow(message);
  expect(it.text()).toBe(text);
});

test('a read-only file, a loop and a path that looks like a variable are refused', async () => {
  const it = installing('cursor', servers({ a: A }));
  await expect(it.install({ config: it.path })).rejects.toThrow('It is the config too');
  await expect(it.install({ config: join(it.folder, '${a}.yaml') })).rejects.toThrow('variable');
  chmodSync(it.path, 0o444);
  await expect(it.install()).rejects.toThrow('read-only');
  expect(await it.uninstall()).toMatchObject({ outcome: 'not-installed' });
});

test("a server that is off here and on in the shared set stays, as do Goose's own", async () => {
  const it = installing('goose');
  it.edit((text) => text.replace('Issues\n    enabled: true', 'Issues\n    enabled: false'));
  await it.share();
  for (const entry of it.extensions) entry.enabled = true;
  const { taken, left } = await it.install();
  expect(taken).toEqual(['notes']);
  expect(left.map(({ name }) => name)).toEqual(['developer', 'computercontroller', 'tracker']);
  expect(left[2].reason).toMatch(/disabled in Goose.*the gateway offers/);
  expect(it.data().extensions.toolyard).toMatchObject({ enabled: true, name: 'toolyard' });
});

test('a taken server that would lose a blocked variable is pointed out', async () => {
  const it = installing('cursor', servers({ a: { ...A, env: { PYTHONPATH: '/lib' } } }));
  await it.share();
  expect((await it.install()).warnings).toEqual([expect.stringContaining('{ "a": [PYTHONPATH] }')]);
});

test("the client's rules that name a taken server are pointed out", async () => {
  const projects = { '/shop': { disabledMcpServers: ['b'] } };
  const it = installing('claude-code', servers({ a: A, b: B }, { projects }));
  const deny = JSON.stringify({ permissions: { deny: ['mcp__a__delete', 'mcp__bc'] } });
  writeWithFolders(join(it.user, '.claude', 'settings.json'), deny);
  await it.share();
  expect((await it.install()).warnings).toEqual([
    expect.stringMatching(/disabledMcpServers.*rules for b,/),
    expect.stringMatching(/"permissions".*settings.json has rules for a,/),
  ]);
});

test('what the client writes in the meantime is not overwritten', async () => {
  const file = (numStartups: number) => servers({ a: { ...A, args: ['${K:-}'] } }, { numStartups });
  const it = installing('claude-code', file(0));
  await it.share();
  let rewrites = 0;
  // The secret store is asked between the reading and the writing.
  const until = (most: number) => ({
    get: async () => void (rewrites < most && it.edit(() => file(++rewrites))),
  });
  await it.install({ secrets: until(5) });
  expect(it.data()).toEqual({ numStartups: 5, mcpServers: { toolyard: expect.anything() } });
  await it.uninstall();
  expect(it.text()).toBe(file(5));
  await expect(it.install({ secrets: until(1000) })).rejects.toThrow('quit it first');
  expect(it.text()).toBe(file(rewrites));
});

test('another home does not install over, or take out, a gateway whose backup it lacks', async () => {
  const it = installing('cursor', servers({ a: A }));
  await it.share();
  await it.install();
  const home = join(it.folder, 'second');
  for (const step of [it.install, it.uninstall])
    await expect(step({ home })).rejects.toThrow(`TOOLYARD_HOME set to ${it.home}`);
});

test('servers may have the names of what every object has', async () => {
  const before =
    '{ "mcpServers": { "__proto__": { "command": "a" }, "constructor": { "command": "b" } } }';
  const it = installing('cursor', before);
  await it.share();
  expect((await it.install()).taken).toEqual(['__proto__', 'constructor']);
  it.edit((text) => `${text}\n`);
  await it.uninstall();
  expect(it.entries().map(({ name }) => name)).toEqual(['__proto__', 'constructor']);
});

test.for(['cursor', 'goose', 'codex'])('%s gives up hundreds of servers at once', async (name) => {
  const names = Array.from({ length: 300 }, (_, n) => `s${n}`);
  const content = {
    cursor: servers(Object.fromEntries(names.map((command) => [command, { command }]))),
    goose: `extensions:\n${names.map((it) => `  # ${it}\n  ${it}:\n    cmd: ${it}\n`).join('')}`,
    codex: names.map((it) => `# ${it}\n[mcp_servers.${it}]\ncommand = "${it}"\n\n`).join(''),
  };
  const it = installing(name, content[name]);
  await it.share();
  expect((await it.install()).taken).toEqual(names);
  expect(it.entries()).toMatchObject([{ name: 'toolyard' }]);
  expect(it.text()).not.toContain('s299');
});

test('Codex passes the gateway the variables that it passed to the servers', async () => {
  const { share, install, data, edit } = installing(
    'codex',
    `[mcp_servers.db]
command = "db"
env_vars = ["DB_HOST"]

[mcp_servers.web]
url = "https://example.com/mcp"
bearer_token_env_var = "WEB_TOKEN"

[mcp_servers.stays]
command = "stays"
env_vars = ["NOT_TAKEN"]
`,
  );
  await share('db', 'web');
  const secrets = { get: async (name) => (name === 'WEB_TOKEN' ? 'stored' : undefined) };
  await install({ secrets });
  expect(data().mcp_servers.toolyard.env_vars).toEqual(['DB_HOST', 'WEB_TOKEN']);
  edit((text) => text.replace('["DB_HOST", ', '["MINE", "DB_HOST", '));
  expect(await install({ secrets })).toMatchObject({ changed: false });
});
