import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { sandboxLauncher } from '@toolyard/launcher-sandbox';
import { expect, test, vi } from 'vitest';
import { type NpmPackage, startNpmRegistry } from '../../../../test-support/npm-registry.js';
import { malwareRecord, startOsv } from '../../../../test-support/osv-server.js';
import { needProgram } from '../../../../test-support/programs.js';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { lockedProject, NODE_SERVER, writeLock } from '../../test/locked-host.js';
import type { NpmTree } from '../file/format.js';
import { readInstall } from './install-record.js';
import { pruneInstalls } from './prune.js';
import { savedFileIn } from './saved-files.js';

const server = { name: 'server', bins: { server: NODE_SERVER } };

/** Serves the packages, and locks them side by side for `npx FIRST` without the second it takes npm. */
async function published(packages: NpmPackage[], token?: string) {
  const registry = await startNpmRegistry(packages, { token });
  const tree: NpmTree = { ecosystem: 'npm', requested: [packages[0]?.name ?? ''], packages: {} };
  for (const { name } of packages) {
    const headers = { authorization: `Bearer ${token}` };
    const { versions } = Object(await (await fetch(registry.url + name, { headers })).json());
    const { name: _, dist, scripts, ...manifest } = versions['1.0.0'];
    const optional = packages.some((it) => Object(it.manifest?.optionalDependencies)[name]);
    const entry = { ...manifest, integrity: dist.integrity, ...(optional && { optional }) };
    tree.packages[`node_modules/${name}`] = entry;
  }
  registry.requests.length = 0;
  const downloads = () => registry.requests.filter((path) => path.endsWith('.tgz'));
  return { registry, tree, downloads, ...lockedProject([tree], registry.environment) };
}

/** Holds the registry's answers back from the first download until `release` is called. */
function holdDownloads(registry: { beforeAnswer?: (path: string) => unknown }) {
  let [release, reach] = [() => {}, () => {}];
  const released = new Promise<void>((resolve) => (release = resolve));
  const reached = new Promise<void>((resolve) => (reach = resolve));
  registry.beforeAnswer = (path) => {
    if (!path.endsWith('.tgz')) return undefined;
    reach();
    return released;
  };
  return { reached, release };
}

test('a server is installed once for two hosts, and then starts as under npx with no runner or registry', async () => {
  const { registry, downloads, host, installs, root, folder, user } = await published(
    [
      {
        ...server,
        dependencies: { helper: '^1' },
        manifest: { optionalDependencies: { 'for-aix': '1' } },
      },
      {
        name: 'helper',
        files: { 'go.sh': '#!/bin/sh\nexec server from-sh "$@"\n' },
        manifest: { bin: { helper: 'go.sh' } },
      },
      { name: 'for-aix', manifest: { os: ['aix'] } },
    ],
    'registry-token',
  );
  const npmrc = `${registry.url.replace('http:', '')}:_authToken=\${NPM_TOKEN}`;
  writeFileSync(join(folder, '.npmrc'), npmrc);
  writeFileSync(join(folder, 'package.json'), '{}');
  const envs = { NPM_TOKEN: 'registry-token' };
  const [one, two] = [await host(), await host()];
  await Promise.all([one.start('npx -y server', { envs }), two.start('npx server', { envs })]);
  expect(downloads().sort()).toEqual(['/helper/-/helper-1.0.0.tgz', '/server/-/server-1.0.0.tgz']);
  expect(one.logs[0]).toBe('Installing server (3 packages), which is needed only once.');
  const { code = '' } = readInstall(root, installs()[0] ?? '') ?? {};
  expect(existsSync(join(code, '.npmrc'))).toBe(false);

  registry.offline = true;
  registry.requests.length = 0;
  rmSync(user, { recursive: true });
  const later = await host({ required: true });
  const facts = await later.start('npx -y server --flag a&b', { envs: { OWN: 'own' } });
  const bins = join(code, 'node_modules', '.bin');
  expect(facts).toMatchObject({
    parent: process.pid,
    argv: [join(bins, 'server'), '--flag', 'a&b'],
    env: { OWN: 'own', INIT_CWD: folder, PWD: folder, npm_command: 'exec', NODE: process.execPath },
  });
  expect(facts.env.npm_config_user_agent).toMatch(/^npm\/\d+\.\d+\.\d+ node\/v\d/);
  expect(facts.env.PATH.split(delimiter).slice(0, 2)).toEqual([
    bins,
    join(folder, 'node_modules', '.bin'),
  ]);
  const script = await later.start('npx -p server helper x', { name: 'script' });
  expect(script.argv.slice(1)).toEqual(['from-sh', 'x']);
  expect([registry.requests, later.warnings, later.logs]).toEqual([[], [], []]);
  expect(installs()).toHaveLength(1);
});

test('malware two levels down is refused before any download, and also once it is installed', async () => {
  const marker = join(scratchFolder(), 'ran');
  const { registry, host, installs } = await published([
    { ...server, dependencies: { middle: '1' } },
    { name: 'middle', dependencies: { evil: '1' } },
    { name: 'evil', installMarker: marker },
  ]);
  const osv = await startOsv([malwareRecord('MAL-2025-1', 'npm', 'evil')]);
  const check = { endpoint: osv.url, timeout: 60 };
  const refusal = {
    code: 'BLOCKED',
    message: expect.stringMatching(/server@1\.0\.0.+middle@1\.0\.0.+evil@1\.0\.0/),
  };
  const strict = await host({ allow_scripts: ['evil'] }, check);
  await expect(strict.start('npx server')).rejects.toMatchObject(refusal);
  expect([registry.requests, installs(), existsSync(marker)]).toEqual([[], [], false]);

  const lenient = await host(undefined, { ...check, allow: 'MAL-2025-1' });
  await lenient.start('npx server');
  const asked = osv.batches.length;
  await lenient.manager.restartExtension('s');
  expect(osv.batches).toHaveLength(asked);
  expect(lenient.warnings[0]).toContain('guards.malware.allow');
  await expect((await host({}, check)).start('npx server')).rejects.toMatchObject(refusal);
});

test.for([
  ['a tampered tarball', 'dependencies', false],
  ['a tarball that was replaced together with its listed hash', 'dependencies', true],
  ['a tampered optional tarball, which npm would leave out,', 'optionalDependencies', false],
] as const)('%s is refused with a cold cache', async ([, kind, isRelisted]) => {
  const { registry, host, installs } = await published([
    { ...server, manifest: { [kind]: { part: '1' } } },
    { name: 'part' },
  ]);
  if (isRelisted) registry.publish({ name: 'part', files: { 'index.js': 'other' } });
  else registry.tamper('part');
  await expect((await host()).start('npx server')).rejects.toMatchObject({
    code: 'BLOCKED',
    message: expect.stringMatching(/download of part\S* does not have the hash/),
  });
  expect(installs()).toEqual([]);
});

test('a tampered tarball is also refused when npm retries as it does by default', async () => {
  const { registry, host, downloads } = await published([server]);
  registry.tamper('server');
  const envs = { npm_config_fetch_retries: '2' };
  await expect((await host()).start('npx server', { envs })).rejects.toMatchObject({
    code: 'BLOCKED',
  });
  expect(downloads().length).toBeGreaterThan(2);
});

test.for([
  ['passes for bundled', { version: '1.0.0', inBundle: true }, /does not have the hash/],
  ['is in another version', { version: '2.0.0', integrity: 'sha512-AA==' }, /not fit.+part@/s],
] as const)('a lock in which a package %s installs nothing', async ([, entry, problem]) => {
  const { host, installs, tree, lock } = await published([
    { ...server, dependencies: { part: '1' } },
    { name: 'part' },
  ]);
  writeLock(lock, { ...tree, packages: { ...tree.packages, 'node_modules/part': entry } });
  await expect((await host()).start('npx server')).rejects.toThrow(problem);
  expect(installs()).toEqual([]);
});

test('only the scripts of allowed packages run, without secrets, and a failed start names the others', async () => {
  const seen = scratchFolder();
  const postinstall = `env > ${join(seen, 'variables')} && echo > built.js`;
  const inner = { name: 'inner', version: '1.0.0', scripts: { install: `touch ${seen}/inner` } };
  const { host, installs, tree, lock } = await published([
    {
      name: 'server',
      bins: { server: `require('native/built.js');${NODE_SERVER}` },
      dependencies: { native: '1', nosy: '1' },
    },
    {
      name: 'native',
      dependencies: { inner: '1' },
      files: { 'node_modules/inner/package.json': JSON.stringify(inner) },
      manifest: { scripts: { postinstall }, hasInstallScript: true, bundleDependencies: ['inner'] },
    },
    { name: 'nosy', installMarker: join(seen, 'nosy') },
  ]);
  const bundled = { version: '1.0.0', inBundle: true, hasInstallScript: true };
  tree.packages['node_modules/native/node_modules/inner'] = bundled;
  writeLock(lock, tree);
  await expect((await host()).start('npx server')).rejects.toThrow(
    /script of native@1\.0\.0, nosy@1\.0\.0 was not run.+lock: \{ allow_scripts: \["native", "nosy"\] \}/,
  );
  expect(existsSync(join(seen, 'variables'))).toBe(false);

  const envs = { API_KEY: 'the-secret', npm_config__authToken: 'the-secret' };
  await (await host({ allow_scripts: 'native' })).start('npx server', { envs });
  expect(readFileSync(join(seen, 'variables'), 'utf8')).not.toContain('the-secret');
  expect(readdirSync(seen)).toEqual(['variables']);
  expect(installs()).toHaveLength(2);
});

test('an install outlasts the start that began it and a reload, and npm gets none of the server’s secrets', async () => {
  const { registry, downloads, host, folder } = await published([server]);
  const npm = join(folder, 'tools', 'npm');
  mkdirSync(dirname(npm));
  writeFileSync(npm, `#!/bin/sh\nenv >> ${folder}/variables\nexec npm "$@"\n`);
  chmodSync(npm, 0o755);
  const line = `${folder}/tools/npx server`;
  const { reached, release } = holdDownloads(registry);
  const { manager, start, rebuild } = await host();
  const first = start(line, { envs: { API_KEY: 'the-secret' } }).catch((error) => error.code);
  await reached;
  await manager.removeExtension('s');
  await rebuild();
  expect(await first).toBe('CANCELLED');
  release();
  await start(line);
  expect(downloads()).toHaveLength(1);
  const variables = readFileSync(join(folder, 'variables'), 'utf8');
  expect(variables.match(/^npm_config_registry=/gm)).toHaveLength(1);
  expect(variables).not.toContain('the-secret');
});

test('a slow install reports how far it is, and closing the manager ends it with nothing left', async () => {
  const { registry, host, installs } = await published([server]);
  const { reached } = holdDownloads(registry);
  const { manager, start, logs } = await host();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const starting = start('npx server').catch((error) => error.code);
  await reached;
  vi.advanceTimersByTime(5000).useRealTimers();
  expect(logs[1]).toMatch(/^Installing server \(1 package\): 0 of 1 unpacked, \d+ s so far/);
  await manager.close();
  expect([await starting, installs()]).toEqual(['CANCELLED', []]);
});

test('another Node on the PATH runs the server, from an install of its own', async () => {
  const { host, installs, folder } = await published([server]);
  await (await host()).start('npx server');
  const other = join(folder, 'other', 'node');
  mkdirSync(dirname(other));
  const answer = `printf '%s\\n' ${other} 99.0.0 999 x64`;
  const script = `[ "$1" = -p ] && exec ${answer}\nOTHER_NODE=1 exec ${process.execPath} "$@"`;
  writeFileSync(other, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const envs = { PATH: `${dirname(other)}${delimiter}${process.env.PATH}` };
  expect((await (await host()).start('npx server', { envs })).env.OTHER_NODE).toBe('1');
  expect(installs()).toHaveLength(2);
});

/** Notes each start beside its code, tries to change its dependency, and changes a file of its own. */
const KEEPER = `const fs = require('node:fs');
const [notes, own] = ['notes', 'own.txt'].map((name) => require('node:path').join(require.resolve('keeper/package.json'), '..', name));
fs.appendFileSync(notes, 'x');
try { fs.appendFileSync(require.resolve('part/package.json'), ' '); } catch ({ code }) {
  process.env.SEEN = [fs.readFileSync(notes), fs.readFileSync(own), code].join(' ');
}
if (process.env.CHANGE) fs.writeFileSync(own, 'changed');
${NODE_SERVER}`;

test('what a sandboxed server writes beside its code is its own, and outlasts restarts, updates and pruning', async (context) => {
  needProgram(context, 'bwrap');
  const keeper = (own: string) => ({
    name: 'keeper',
    bins: { keeper: KEEPER },
    dependencies: { part: '1' },
    files: { 'own.txt': own, [`${own}/only.txt`]: '' },
  });
  const next = await published([keeper('new'), { name: 'part' }]);
  const { host, root, lock, installs, folder } = await published([keeper('old'), { name: 'part' }]);
  const launchers = { sandbox: sandboxLauncher() };
  const { start, manager, warnings, rebuild } = await host(undefined, false, { launchers });
  const seen = async (name: string, fields = {}) =>
    (await start('yarn dlx keeper', { name, sandbox: true, ...fields })).env.SEEN;
  expect(await seen('a', { envs: { CHANGE: '1' } })).toBe('x old EROFS');
  expect(await seen('b', { per: 'caller' })).toBe('x old EROFS');
  const { content } = await manager.callTool('b__facts', {}, { caller: { id: 'u1' } });
  expect(JSON.parse(Object(content[0]).text).env.SEEN).toBe('x old EROFS');
  expect(savedFileIn(join(root, installs()[0] ?? ''))).toBeUndefined();

  // Another host starts it while the first still runs it, and finds a link in the place of a folder.
  const copy = readdirSync(join(root, '.data')).find((it) => it.startsWith('a-')) ?? '';
  const files = join(root, '.data', copy, 'files', 'node_modules', 'keeper');
  const outside = join(folder, 'outside');
  mkdirSync(outside);
  rmSync(join(files, 'old'), { recursive: true });
  symlinkSync(outside, join(files, 'old'));
  const other = await host(undefined, false, { launchers });
  expect((await other.start('npx keeper', { name: 'a', sandbox: true })).env.SEEN).toBe(
    'xx old EROFS',
  );
  expect(readdirSync(outside)).toEqual([]);
  expect(readFileSync(/\S+own\.txt/.exec(other.warnings.join())?.[0] ?? '', 'utf8')).toBe(
    'changed',
  );
  await other.manager.close();

  for (const name of ['a', 'b']) await manager.removeExtension(name);
  writeLock(lock, next.tree);
  await rebuild();
  warnings.length = 0;
  expect(await seen('a', { envs: next.registry.environment })).toBe('xxx new EROFS');
  expect(readdirSync(files)).not.toContain('old');
  expect(warnings).toEqual([]);
  await manager.close();
  const prune = async () =>
    (await pruneInstalls({ folder: root })).find((it) => it.folder.endsWith(copy));
  expect(await prune()).toMatchObject({
    removed: false,
    reason: expect.stringContaining(join(files, 'notes')),
  });
  expect(installs()).toHaveLength(1);
  for (const saved of [join(files, 'notes'), join(root, '.data', copy, 'changed')])
    rmSync(saved, { recursive: true });
  expect(await prune()).toMatchObject({ removed: true });
});
