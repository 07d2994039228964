import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { type NpmPackage, startNpmRegistry } from '../../../../test-support/npm-registry.js';
import { type PypiPackage, startPypiIndex } from '../../../../test-support/pypi-index.js';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { readLaunch } from '../launch/read-launch.js';
import { NotLockable } from '../launch/reading.js';
import { npmPackagesOf } from './npm-packages.js';
import { resolveCommandTree, resolveTree } from './resolve-tree.js';

const bins = { serve: '' };
const integrity = 'sha512-AA==';
const yesterday = new Date(Date.now() - 86_400_000);

/** Resolves in a folder that is also the user's home. */
function resolverIn(folder: string, variables: Record<string, string>) {
  const env = { HOME: join(folder, 'user'), XDG_CONFIG_HOME: join(folder, 'user'), ...variables };
  return async (line: string, minAgeDays = 0) => {
    const [cmd = '', ...args] = line.split(' ');
    const launch = await readLaunch({ cmd, args });
    if (launch.kind !== 'lockable') throw new Error(`${line} is ${launch.kind}`);
    return resolveTree(launch, { env, workingDirectory: folder, minAgeDays });
  };
}

async function withNpm(packages: NpmPackage[], folder = scratchFolder()) {
  return resolverIn(folder, (await startNpmRegistry(packages)).environment);
}

async function withPypi(packages: PypiPackage[], folder = scratchFolder()) {
  return resolverIn(folder, (await startPypiIndex(packages)).environment);
}

test("an npm tree has every system's packages, and comes from the project's private registry", async () => {
  const folder = scratchFolder();
  const marker = join(folder, 'ran');
  const optionalDependencies = { 'for-mac': '1', 'for-aix': '1', unpublished: '1' };
  const registry = await startNpmRegistry(
    [
      { name: '@acme/files', bins, dependencies: { native: '^1', old: 'npm:native@0.9.0' } },
      { name: 'native', version: '0.9.0' },
      { name: 'native', installMarker: marker, manifest: { optionalDependencies } },
      { name: 'for-mac', manifest: { os: ['darwin'], cpu: ['arm64'] } },
      { name: 'for-aix', manifest: { os: 'aix', engines: ['node'] } },
    ],
    { token: 'hunter2' },
  );
  const settings = `registry=${registry.url}\n${registry.url.slice(5)}:_authToken=\${TOKEN}\nomit=optional\npackage-lock=false\n`;
  writeFileSync(join(folder, '.npmrc'), settings);
  const { tree, warnings } = await resolverIn(folder, { TOKEN: 'hunter2' })('npx @acme/files');

  const hashed = { integrity: expect.stringMatching(/^sha512-/), version: '1.0.0' };
  expect(tree.packages).toEqual({
    'node_modules/@acme/files': {
      ...hashed,
      bin: { serve: 'bin/serve.js' },
      dependencies: { native: '^1', old: 'npm:native@0.9.0' },
    },
    'node_modules/native': {
      ...hashed,
      hasInstallScript: true,
      optionalDependencies: { 'for-mac': '1', 'for-aix': '1' },
    },
    'node_modules/old': { ...hashed, name: 'native', version: '0.9.0' },
    'node_modules/for-mac': { ...hashed, optional: true, os: ['darwin'], cpu: ['arm64'] },
    'node_modules/for-aix': { ...hashed, optional: true, os: ['aix'] },
  });
  expect(warnings).toEqual([expect.stringContaining('the optional unpublished.')]);
  expect(existsSync(marker)).toBe(false);
});

test('a git dependency deep in the tree is not lockable, and its prepare script does not run', async () => {
  const folder = scratchFolder();
  const [repository, marker] = [join(folder, 'repository'), join(folder, 'ran')];
  mkdirSync(repository);
  const manifest = { name: 'forked', version: '1.0.0', scripts: { prepare: `touch ${marker}` } };
  writeFileSync(join(repository, 'package.json'), JSON.stringify(manifest));
  for (const line of ['init -q', 'add .', '-c user.name=u -c user.email=u@x.test commit -qm one'])
    execFileSync('git', line.split(' '), { cwd: repository, env: { PATH: process.env.PATH } });
  const resolve = await withNpm(
    [
      { name: 'files', bins, dependencies: { middle: '1' } },
      { name: 'middle', dependencies: { forked: `git+${pathToFileURL(repository)}` } },
    ],
    folder,
  );
  const error = await resolve('npx files').catch((thrown) => thrown);
  expect(error).toBeInstanceOf(NotLockable);
  expect(error.message).toMatch(/from a git repository/);
  expect(error.message).not.toContain(folder);
  expect(existsSync(marker)).toBe(false);
});

test('bundled packages are listed, and a dependency on a URL is not lockable', async () => {
  const files = { 'node_modules/inner/package.json': '{"name":"inner","version":"2.0.0"}' };
  const manifest = { bundleDependencies: ['inner'] };
  const registry = await startNpmRegistry([
    { name: 'files', bins, dependencies: { inner: '2' }, files, manifest },
  ]);
  const dependencies = { far: `${registry.url}files/-/files-1.0.0.tgz` };
  registry.publish({ name: 'linked', bins, dependencies });
  const resolve = resolverIn(scratchFolder(), registry.environment);
  await expect(resolve('npx linked')).rejects.toThrow(/takes far from .* a URL/);
  expect((await resolve('npx files')).tree.packages).toMatchObject({
    'node_modules/files/node_modules/inner': { version: '2.0.0', inBundle: true },
  });
});

test.each<[object, RegExp]>([
  [{ version: '1.0.0' }, /no hash for a@1\.0\.0/],
  [{ version: '1.0.0', integrity, dependencies: { b: 'https://x.test/b.tgz' } }, /takes b from/],
  [{ version: '1.0.0', integrity, optionalDependencies: { b: 'acme/b' } }, /takes b from/],
  [{ version: '1.0.0', integrity, bin: { a: '../../a' } }, /"bin"/],
])('what npm gives as %j is not lockable', (entry, reason) => {
  expect(() => npmPackagesOf({ packages: { 'node_modules/a': entry } })).toThrow(reason);
});

test('a bundled package needs no hash or range of its own', () => {
  const { packages } = npmPackagesOf({
    packages: {
      'node_modules/a': { version: '1.0.0', integrity, dependencies: { b: 'file:../b' } },
      'node_modules/a/node_modules/b': { version: '2.0.0', inBundle: true },
    },
  });
  expect(packages['node_modules/a']?.dependencies).toEqual({ b: '2.0.0' });
});

test('min_age_days keeps young releases out of a whole tree', async () => {
  const young = { version: '1.1.0', published: yesterday };
  const [npm, pypi] = await Promise.all([
    withNpm([
      { name: 'files', bins, dependencies: { part: '^1' } },
      { name: 'part' },
      { name: 'part', ...young },
    ]),
    withPypi([
      { name: 'time', dependencies: ['part'] },
      { name: 'part' },
      { name: 'part', ...young },
    ]),
  ]);
  const [files, time, now] = await Promise.all([
    npm('npx files@latest', 7),
    pypi('uvx time', 7),
    pypi('uvx time'),
  ]);
  expect(files.tree.packages).toMatchObject({ 'node_modules/part': { version: '1.0.0' } });
  expect(time.tree.packages).toMatchObject([{ name: 'part', version: '1.0.0' }, { name: 'time' }]);
  expect(now.tree.packages).toMatchObject([{ name: 'part', version: '1.1.0' }, { name: 'time' }]);
  await expect(pypi('uvx part==1.1.0', 7)).rejects.toThrow(/younger than 7 days/);
});

test("a PyPI tree has every system's packages and hashes, from the oldest Python that can run it", async () => {
  const folder = scratchFolder();
  // A project's settings have no say in what `uvx` runs.
  writeFileSync(join(folder, 'uv.toml'), 'override-dependencies = ["part==9"]');
  // Nor is its Python started, which would run whatever the project has put there.
  mkdirSync(join(folder, '.venv/bin'), { recursive: true });
  writeFileSync(join(folder, '.venv/pyvenv.cfg'), '');
  writeFileSync(join(folder, '.venv/bin/python3'), `#!/bin/sh\n: > ${folder}/ran`, { mode: 0o755 });
  const dependencies = ['Win_Part; sys_platform == "win32"', 'part; extra == "cli"'];
  const resolve = await withPypi(
    [
      { name: 'time', requiresPython: '>=3.12', dependencies },
      { name: 'Win_Part', dependencies: ['part'] },
      { name: 'part', tags: ['py3-none-win_amd64', 'py3-none-macosx_11_0_arm64'] },
    ],
    folder,
  );
  const hash = expect.stringMatching(/^sha256:/);
  expect((await resolve('uvx time[cli]')).tree).toEqual({
    ecosystem: 'PyPI',
    requested: ['time[cli]'],
    minPython: '3.12',
    packages: [
      { name: 'part', version: '1.0.0', via: ['time', 'win-part'], hashes: [hash, hash] },
      { name: 'time', version: '1.0.0', hashes: [hash] },
      {
        name: 'win-part',
        version: '1.0.0',
        marker: "sys_platform == 'win32'",
        via: ['time'],
        hashes: [hash],
      },
    ],
  });
  await expect(resolve('uvx --python 3.11 time')).rejects.toThrow(/Python>=3\.12/);
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});

test('a source package or a URL in a PyPI tree is not lockable, and nothing is built', async () => {
  const folder = scratchFolder();
  const buildMarker = join(folder, 'ran');
  const index = await startPypiIndex([
    { name: 'time', dependencies: ['source'] },
    { name: 'source', buildMarker },
  ]);
  index.publish({
    name: 'linked',
    dependencies: [`source @ ${index.origin}/files/source-1.0.0.tar.gz`],
  });
  const options = { env: { HOME: folder, ...index.environment }, workingDirectory: folder };
  expect(await resolveCommandTree(['uvx', 'time'], options)).toEqual({
    kind: 'unlockable',
    reason: expect.stringMatching(/^source is published only as source/),
  });
  expect(await resolveCommandTree(['uvx', 'linked'], options)).toEqual({
    kind: 'unlockable',
    reason: expect.stringMatching(/takes source from .* a URL/),
  });
  expect(existsSync(buildMarker)).toBe(false);
});

test.for<[string, string, Record<string, string>?]>([
  ['uv/uv.toml', 'no-binary-package = ["Part"]'],
  ['uv/uv.toml', 'no-binary = true'],
  ['uv/uv.toml', '[pip]\nno-binary = ["part"]'],
  ['system/uv/uv.toml', 'no-binary-package = ["part"]'],
  ['own.toml', 'no-binary-package = ["part"]', { UV_CONFIG_FILE: 'own.toml' }],
  ['uv/uv.toml', '', { UV_NO_BINARY_PACKAGE: 'part', UV_NO_BINARY: '1' }],
])('%s with %j builds nothing, and its index still counts', async ([name, text, variables]) => {
  const folder = scratchFolder();
  const buildMarker = join(folder, 'ran');
  const index = await startPypiIndex([{ name: 'part' }, { name: 'part', buildMarker }]);
  mkdirSync(join(folder, name, '..'), { recursive: true });
  writeFileSync(join(folder, name), `index = [{ url = "${index.url}", default = true }]\n${text}`);
  const env = { XDG_CONFIG_HOME: folder, XDG_CONFIG_DIRS: join(folder, 'system'), ...variables };
  const { tree, warnings } = await resolverIn(folder, env)('uvx part');
  expect(tree.packages).toMatchObject([{ name: 'part' }]);
  expect(warnings.join().includes('part to be built')).toBe(!text.startsWith('[pip]'));
  expect(existsSync(buildMarker)).toBe(false);
});

test("an index's password is used, and is in no error", async () => {
  const index = await startPypiIndex([{ name: 'time' }], { token: 'hunter2' });
  const resolve = resolverIn(scratchFolder(), { UV_HTTP_RETRIES: '0' });
  const line = `uvx --default-index ${index.url.replace('//', '//u:hunter2@')} time`;
  expect(JSON.stringify(await resolve(line))).not.toMatch(/hunter2|127\.0\.0\.1/);
  index.offline = true;
  const tokens = line.replace('/simple/', '/hunter2/simple/?key=hunter2');
  const error = await resolve(tokens).catch((thrown) => thrown);
  expect(error.message).toMatch(/^uv could not resolve it.+127\.0\.0\.1/);
  expect(error.message).not.toContain('hunter2');
});

test("a name that the runner would not take from npm's registry is not looked up there", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  writeFileSync(join(folder, 'node_modules/.bin/ours'), '');
  writeFileSync(join(folder, 'bunfig.toml'), '[install]\nregistry = "https://r.test"');
  const registry = await startNpmRegistry([{ name: 'ours', bins }]);
  const resolve = resolverIn(folder, registry.environment);
  await expect(resolve('npx ours')).rejects.toThrow(/project's own copy of ours/);
  await expect(resolve('bunx ours@1')).rejects.toThrow(/that npm does not read/);
  writeFileSync(join(folder, '.yarnrc.yml'), 'npmRegistryServer: https://r.test');
  await expect(resolve('yarn dlx ours')).rejects.toThrow(/that npm does not read/);
  expect(registry.requests).toEqual([]);
});

test('uv run reads its file of settings from the folder that it changes to', async () => {
  const [folder, index] = [scratchFolder(), await startPypiIndex([{ name: 'part' }])];
  mkdirSync(join(folder, 'app'));
  writeFileSync(join(folder, 'app', 'own.toml'), `index-url = "${index.url}"`);
  const command = 'uv run --config-file own.toml --with part s.py'.split(' ');
  const env = { HOME: folder, XDG_CONFIG_HOME: folder, UV_WORKING_DIR: 'app' };
  const found = await resolveCommandTree(command, { env, workingDirectory: folder });
  expect(found).toMatchObject({ kind: 'resolved' });
});
