import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { malwareRecord, startOsv } from '../../../test-support/osv-server.js';
import { protectedServer } from '../../transport-http/test/oauth-provider.js';
import { cursorLink } from './adding.js';
import { startRegistry } from './mcp-registry.js';
import { isAlive, project } from './project.js';

afterEach(() => void vi.unstubAllEnvs());

/** A project with a registry, and an `npx` that starts the test server in place of any package. */
async function withRegistry() {
  const here = project();
  const { cmd, args } = here.server('weather');
  const bin = join(here.folder, 'bin');
  mkdirSync(bin);
  const starts = join(here.folder, 'weather.starts');
  writeFileSync(join(bin, 'npx'), `#!/bin/sh\nSTARTS='${starts}' exec '${cmd}' '${args[0]}'\n`);
  chmodSync(join(bin, 'npx'), 0o755);
  // No registry has these packages, so none is locked.
  writeFileSync(join(bin, 'npm'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const npm = (identifier: string, environmentVariables: object[] = []) => ({
    name: `com.acme/${identifier}`,
    packages: [
      {
        registryType: 'npm',
        identifier,
        version: '1.0.0',
        transport: { type: 'stdio' },
        environmentVariables,
      },
    ],
  });
  const key = {
    name: 'API_KEY',
    description: 'From \u001b[8mthe site',
    isRequired: true,
    isSecret: true,
  };
  const registry = await startRegistry([npm('weather', [key]), npm('evil')]);
  const osv = await startOsv([malwareRecord('MAL-1', 'npm', 'evil')]);
  vi.stubEnv('PATH', `${bin}${delimiter}${process.env.PATH}`);
  vi.stubEnv('TOOLYARD_REGISTRY', registry.url);
  vi.stubEnv('OSV_ENDPOINT', osv.url);
  return { ...here, osv, saved: savedIn(here.folder) };
}

/** The config and the secrets in Toolyard's own folder. */
const savedIn = (folder: string) => () =>
  ['toolyard.yaml', 'secrets.json']
    .map((name) => join(folder, 'home', name))
    .map((path) => existsSync(path) && readFileSync(path, 'utf8'));

test('adds a first server with its secret in the store, and removes it', async () => {
  const { folder, server, run } = project();
  const { cmd, args } = server('one');
  writeFileSync(join(folder, 'mine.mjs'), readFileSync(args[0]));
  const added = await run(
    'add',
    'one',
    '-e',
    'API_KEY=hunter2',
    '--',
    'NODE_OPTIONS=-x',
    cmd,
    'mine.mjs',
    '-c',
    '--yes',
  );
  expect(added).toMatchObject({ status: 0, stdout: expect.stringContaining('with 6 tools') });
  expect(added.stderr).toContain('guards.env.allow: { "one": [NODE_OPTIONS] }');
  const [config] = savedIn(folder)();
  expect(config).toMatch(/\/mine\.mjs\s+- -c\s+- --yes/);
  expect(config + added.stderr).not.toContain('hunter2');
  expect((await run('call', 'one__variable', 'name=API_KEY')).stdout).toMatch(/hunter2|\*{3}/);

  expect((await run('remove', 'one')).stderr).toContain('Still in the secret store: ONE_API_KEY');
  expect(savedIn(folder)()[0]).not.toContain('one');
});

test('switches an entry, and suggests a name that is near', async () => {
  const { write, run } = project();
  write('extensions:\n  one:\n    cmd: run\n');
  expect(await run('disable', 'oen')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "one"?'),
  });
  expect((await run('disable', 'One', '--json')).json).toMatchObject({
    name: 'one',
    changed: true,
  });
  expect((await run('enable', 'one', '--dry-run')).stdout).toContain(
    '-    enabled: false\n+    enabled: true',
  );
});

test('tries only the new entry, and replaces an old one only when told to and the new one starts', async () => {
  const { file, write, server, starts, run } = project();
  write({ extensions: { old: server('old'), other: server('other') } });
  const before = readFileSync(file, 'utf8');
  const { cmd, args } = server('old');
  expect((await run('add', 'Old', '--', cmd)).stderr).toContain('--replace');
  expect(await run('add', 'old', '--replace', '--', 'no-such-program')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect(readFileSync(file, 'utf8')).toBe(before);
  expect((await run('add', 'old', '--replace', '--', cmd, ...args)).stdout).toContain(
    'Replaced old',
  );
  expect(JSON.parse(readFileSync(file, 'utf8')).extensions.old).toEqual({
    type: 'stdio',
    cmd,
    args,
  });
  expect([starts('old'), starts('other')]).toEqual([[], []]);
});

test("tries a server in the config's container, and never beside it", async () => {
  const { write, server, starts, run } = project();
  write({ container: { image: 'node:22' }, extensions: {} });
  const { cmd, args, envs } = server('one');
  const added = await run(
    'add',
    'one',
    '-e',
    `STARTS=${envs.STARTS}`,
    '--force',
    '--',
    cmd,
    ...args,
  );
  expect(added).toMatchObject({ status: 0, stderr: expect.stringContaining('no-engine.sock') });
  expect(starts('one')).toEqual([]);
});

test('saves a server that wants a login, and says how to log in', async () => {
  const { uri } = await protectedServer();
  const added = await project().run('add', 'My Web', uri, '--config', 'mine.yaml', '--json');
  expect(added).toMatchObject({ status: 0, json: { trial: 'needs-login' } });
  expect(added.stderr).toContain("toolyard login 'My Web' --config mine.yaml");
});

test('runs nothing for a dry run or without consent, and never runs or saves malware', async () => {
  const { run, starts, saved, osv } = await withRegistry();
  expect((await run('add', 'com.acme/weather', '--dry-run')).stdout).toContain(
    '+      API_KEY: ${env:WEATHER_API_KEY}',
  );
  expect(await run('add', 'com.acme/evil')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/npx -y evil@1\.0\.0.*--yes/s),
  });
  expect(osv.requests).toEqual([]);
  expect(await run('add', 'com.acme/evil', '--yes', '--force')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('MAL-1'),
  });
  expect([starts('weather'), saved()]).toEqual([[], [false, false]]);
});

test('on a terminal: chooses among matches, asks for a secret unseen, and asks before it runs', async (context) => {
  const { inTerminal, starts, saved } = await withRegistry();
  const terminal = inTerminal(context, 'add', 'weath');
  await terminal.answer(/1 {2}com\.acme\/weather.*Number/s, '1');
  await terminal.answer(/npx -y weather@1\.0\.0.*From the site.*API_KEY \(hidden\)/s, 'hunter2');
  await expect.poll(terminal.plain).toContain('Run this, and add weather? [y/N]');
  expect([starts('weather'), saved()]).toEqual([[], [false, false]]);
  terminal.type('y\r');
  expect(await terminal.ended).toMatchObject({
    status: 0,
    text: expect.stringContaining('with 6 tools'),
  });
  expect(terminal.raw()).not.toContain('hunter2');
  expect(terminal.raw()).not.toContain('\u001b[8m');
  expect(saved()).toEqual([
    expect.stringContaining('${env:WEATHER_API_KEY}'),
    expect.stringContaining('hunter2'),
  ]);
});

test.for([
  ['n\r', 1],
  ['\u0003', 130],
] as const)(
  'on a terminal: %j at the question runs and stores nothing',
  async ([keys, status], context) => {
    const { inTerminal, starts, saved } = await withRegistry();
    const terminal = inTerminal(
      context,
      'add',
      cursorLink({ command: 'npx', env: { TOKEN: '${env:TOKEN}' } }),
    );
    await terminal.answer('(hidden)', 'hunter2');
    await expect.poll(terminal.plain).toContain('[y/N]');
    terminal.type(keys);
    expect((await terminal.ended).status).toBe(status);
    expect([starts('weather'), saved()]).toEqual([[], [false, false]]);
  },
);

test('on a terminal: offers to save a server that failed, whose output has the secret masked', async (context) => {
  const { folder, inTerminal } = project();
  const script = 'console.error("bad key", process.env.KEY); process.exit(1)';
  const terminal = inTerminal(
    context,
    'add',
    'one',
    '--secret',
    'KEY',
    '--',
    process.execPath,
    '-e',
    script,
  );
  await terminal.answer('Value of KEY (hidden)', 'hunter2-hunter2');
  await terminal.answer(/bad key \*\*\*.*Save it anyway/s, 'y');
  expect((await terminal.ended).status).toBe(0);
  expect(savedIn(folder)()).toEqual([
    expect.stringMatching(/env_keys:\s+- KEY/),
    expect.stringContaining('hunter2'),
  ]);
});

/** Starts an `add` of a server that waits for a file `go` before it speaks. */
async function startHeldBack() {
  const here = project();
  const { cmd, args } = here.server('one');
  const script = `echo $$ > one.starts; until [ -e go ]; do sleep 0.05; done; exec '${cmd}' '${args[0]}'`;
  here.write('extensions: {}\n');
  const adding = here.start(['add', 'one', '-e', 'API_KEY=hunter2', '--', 'sh', '-c', script]);
  await expect.poll(() => here.starts('one')[0]).toBeGreaterThan(0);
  return {
    ...here,
    adding,
    left: () => [readFileSync(here.file, 'utf8'), savedIn(here.folder)()[1]],
  };
}

test('Ctrl-C during the try ends the server and saves nothing', async () => {
  const { adding, starts, left } = await startHeldBack();
  adding.child.kill('SIGINT');
  expect((await adding.ended).status).toBe(130);
  await expect.poll(() => isAlive(starts('one')[0])).toBe(false);
  expect(left()).toEqual(['extensions: {}\n', false]);
});

test('leaves a file alone that changed during the try, and stores no secret', async () => {
  const { adding, folder, write, left } = await startHeldBack();
  write('# Mine\n');
  writeFileSync(join(folder, 'go'), '');
  expect(await adding.ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('has just been changed'),
  });
  expect(left()).toEqual(['# Mine\n', false]);
});

test("adds to another client's file, but nothing that needs the secret store", async () => {
  const { folder, server, run } = project();
  const path = join(folder, 'claude_desktop_config.json');
  writeFileSync(path, '{}');
  const { cmd, args } = server('one');
  const add = (...flags: string[]) => run('add', 'one', '-c', path, ...flags, '--', cmd, ...args);
  expect((await add('--secret', 'KEY')).stderr).toContain('toolyard import');
  expect((await add('-e', 'API_KEY=hunter2')).stderr).toContain('is written into the file');
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({
    mcpServers: { one: { command: cmd, args, env: { API_KEY: 'hunter2' } } },
  });
});

test('a replaced entry keeps its tool filter, and what it loses is named', async () => {
  const { write, server, run, file } = project();
  const { cmd, args } = server('old');
  write({ extensions: { old: { cmd: 'gone', available_tools: ['fail'], timeout: 5 } } });
  const { stdout, stderr } = await run('add', 'old', '--replace', '--', cmd, ...args);
  expect(stdout).toContain('with 1 tool.');
  expect(stderr).toContain('Not kept from the old entry: timeout.');
  expect(JSON.parse(readFileSync(file, 'utf8')).extensions.old.available_tools).toEqual(['fail']);
  expect((await run('remove', 'old', '--yes')).status).toBe(0);
});
