import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { startNpmRegistry } from '../../../test-support/npm-registry.js';
import { malwareRecord, startOsv } from '../../../test-support/osv-server.js';
import { startPypiIndex } from '../../../test-support/pypi-index.js';
import { project } from './project.js';

afterEach(() => void vi.unstubAllEnvs());

/** A project whose user has set npm and uv to loopback registries. */
async function withRegistries() {
  const here = project();
  const { args } = here.server('files');
  const serve = `import(${JSON.stringify(`file://${args[0]}`)});`;
  const marker = join(here.folder, 'ran');
  const npm = await startNpmRegistry([
    { name: 'files', bins: { files: serve }, dependencies: { native: '^1' } },
    { name: 'native', installMarker: marker },
    { name: 'wrapper', bins: { wrapper: serve }, dependencies: { middle: '1' } },
    { name: 'middle', dependencies: { evil: '1' } },
    { name: 'evil', installMarker: marker },
  ]);
  const pypi = await startPypiIndex([{ name: 'time' }, { name: 'mcp' }, { name: 'shout' }]);
  const osv = await startOsv([malwareRecord('MAL-1', 'npm', 'evil')]);
  vi.stubEnv('OSV_ENDPOINT', osv.url);
  mkdirSync(join(here.user, '.config/uv'), { recursive: true });
  writeFileSync(join(here.user, '.npmrc'), `registry=${npm.url}\nfetch-retries=0\n`);
  writeFileSync(join(here.user, '.config/uv/uv.toml'), `index-url = "${pypi.url}"\n`);
  return { ...here, npm, pypi, marker };
}

test('locks every kind of launch, checks the lock offline, and updates one entry', async () => {
  const { folder, write, run, npm, pypi, marker } = await withRegistries();
  mkdirSync(join(folder, 'shout'));
  const manifest = {
    name: 'text.shout',
    version: '1.0.0',
    description: 'Shouts.',
    input: { type: 'object' },
    run: { command: ['uvx', 'shout'] },
  };
  writeFileSync(join(folder, 'shout/plugin.json'), JSON.stringify(manifest));
  const extensions = {
    files: { cmd: 'npx', args: ['-y', 'files', '${env:UNSET_FOLDER}'], env_keys: ['UNSET_KEY'] },
    // The blocklist drops this variable from a start, so it chooses no index here either.
    time: { cmd: 'uvx', args: ['${env:UNSET_NAME:-time}'], envs: { UV_INDEX: `${npm.url}other` } },
    inline: { type: 'inline_python', code: 'def one() -> int: return 1' },
    boxed: { cmd: 'npx', args: ['wrapper'], container: { image: 'node:22' } },
    plain: { cmd: 'node', args: ['server.js'] },
  };
  write({ extensions, plugins: { paths: ['shout'] } });
  expect(await run('lock')).toMatchObject({
    status: 0,
    stdout: `files: locked, files@1.0.0 (2 packages)
  Install scripts that will not run: native. If it needs one, add it to lock.allow_scripts.
time: locked, time==1.0.0 (1 package)
inline: locked, mcp==1.0.0 (1 package)
boxed: not locked. It runs in a container, which fetches its own packages.
text.shout@1.0.0: locked, shout==1.0.0 (1 package)
`,
  });
  const text = readFileSync(join(folder, 'toolyard.lock'), 'utf8');
  expect([text.includes('127.0.0.1'), text.includes(folder), existsSync(marker)]).not.toContain(
    true,
  );
  expect(npm.requests.filter((path) => path.startsWith('/other'))).toEqual([]);

  pypi.publish({ name: 'time', version: '1.1.0' }, { name: 'mcp', version: '1.1.0' });
  expect((await run('lock', '--update', 'time')).stdout).toBe(
    'time: updated, time==1.1.0 (1 package)\n  ~ time 1.0.0 -> 1.1.0\n',
  );
  npm.offline = true;
  pypi.offline = true;
  expect(await run('lock', '--check')).toMatchObject({ status: 0 });
  write({ extensions: { ...extensions, time: { cmd: 'uvx', args: ['time@2'] } } });
  expect(await run('lock', '--check', '--json')).toMatchObject({
    status: 1,
    json: {
      ok: false,
      entries: expect.arrayContaining([{ name: 'time', status: 'missing' }]),
      unused: ['pypi:shout', 'pypi:time'],
    },
  });
});

test('add locks a first server and tries that tree, refuses deep malware, and remove drops it', async () => {
  const { environment, run, marker } = await withRegistries();
  const path = join(environment.TOOLYARD_HOME, 'toolyard.lock');
  const trees = () => Object.keys(JSON.parse(readFileSync(path, 'utf8')).trees);
  expect(await run('add', 'files', '--json', '--', 'npx', '-y', 'files')).toMatchObject({
    status: 0,
    json: { trial: 'started', lock: { roots: ['files@1.0.0'] } },
  });
  expect(await run('add', 'bad', '--force', '--', 'npx', '-y', 'wrapper')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/not added.*wrapper@1\.0\.0.*middle@1\.0\.0.*evil@1\.0\.0/),
  });
  // npx itself would have run an install script in either tree.
  expect([trees(), existsSync(marker)]).toEqual([['npm:files'], false]);
  await run('add', 'files', '--replace', '--force', '--', 'uvx', 'time');
  expect(trees()).toEqual(['pypi:time']);
  expect((await run('remove', 'files')).stderr).toContain('Dropped pypi:time');
  expect(trees()).toEqual([]);
});

test('add leaves no lock for a server that is not saved, and adds nothing unlocked under required', async () => {
  const { folder, write, run } = await withRegistries();
  write({ extensions: {}, lock: { required: true } });
  const [broken, unknown] = [
    await run('add', 'time', '--', 'uvx', 'time'),
    await run('add', 'none', '--force', '--', 'uvx', 'unpublished'),
  ];
  expect(broken).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/locked.*Nothing was saved/s),
  });
  expect(unknown).toMatchObject({ status: 1, stderr: expect.stringContaining('lock.required') });
  expect(existsSync(join(folder, 'toolyard.lock'))).toBe(false);
});

test('a server with deep malware does not start after a lock, and an unknown registry is not guessed', async () => {
  const { write, run, pypi, marker } = await withRegistries();
  const ours = { cmd: 'uvx', args: ['time'], envs: { UV_INDEX: '${env:UNSET_INDEX}' } };
  write({
    extensions: { bad: { cmd: 'npx', args: ['-y', 'wrapper'] }, ours },
    guards: { env: { allow: { ours: ['UV_INDEX'] } }, malware: { timeout: 60 } },
  });
  expect(await run('lock')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/bad: blocked.*\nours: failed.*variable that is not set/),
  });
  expect((await run('list', 'bad')).stderr).toContain(
    'MAL-1 in wrapper@1.0.0 > middle@1.0.0 > evil@1.0.0',
  );
  expect([existsSync(marker), pypi.requests]).toEqual([false, []]);
});
