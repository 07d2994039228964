import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { malwareCheck } from '@toolyard/guard-malware';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startNpmRegistry } from '../../../test-support/npm-registry.js';
import { malwareRecord, startOsv } from '../../../test-support/osv-server.js';
import { startPypiIndex } from '../../../test-support/pypi-index.js';
import { checkDeep } from '../src/commands/check-deep.js';
import { project } from './project.js';

async function setUp() {
  const here = project();
  const marker = join(here.folder, 'ran');
  const npm = await startNpmRegistry([
    { name: 'server', bins: { server: '' }, dependencies: { middle: '1' }, installMarker: marker },
    { name: 'middle', dependencies: { nice: 'npm:stealer@1' } },
    { name: 'stealer', installMarker: marker },
    { name: 'sound', bins: { sound: '' } },
  ]);
  const pypi = await startPypiIndex([
    { name: 'py-server', dependencies: ['Middle_Part'] },
    { name: 'middle-part', dependencies: ['Py.Stealer; sys_platform == "win32"'] },
    { name: 'py-stealer' },
    { name: 'py-sound' },
    { name: 'needs-build', dependencies: ['source-only'] },
    { name: 'source-only', buildMarker: marker },
  ]);
  const osv = await startOsv([
    malwareRecord('MAL-1', 'npm', 'stealer'),
    malwareRecord('MAL-2', 'PyPI', 'py_stealer'),
  ]);
  const env = {
    ...npm.environment,
    ...pypi.environment,
    OSV_ENDPOINT: osv.url,
    HOME: here.user,
    npm_config_cache: join(here.folder, 'npm'),
    UV_CACHE_DIR: join(here.folder, 'uv'),
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const deep = (...command: string[]) =>
    checkDeep(malwareCheck({ timeoutMs: 60_000 }), command, new AbortController().signal);
  return { ...here, marker, npm, deep };
}

test('check --deep names the chain to malware two levels down, and runs nothing', async () => {
  const { run, write, marker, npm } = await setUp();
  write({ guards: { malware: { timeout: 60 } } });
  const { status, stdout } = await run('check', '--deep', '--', 'npx', '-y', 'server');
  expect(status).toBe(1);
  expect(stdout).toMatch(/^blocked\n {2}3 packages, dependencies included\./);
  expect(stdout).toContain('server@1.0.0 > middle@1.0.0 > stealer@1.0.0');
  expect(npm.requests.filter((path) => path.endsWith('.tgz'))).toEqual([]);
  expect(existsSync(marker)).toBe(false);
});

test('a PyPI tree is checked for every system, also when given as one line', async () => {
  const { deep } = await setUp();
  expect((await deep('uvx py-server --flag')).advisories).toMatchObject([
    { id: 'MAL-2', chain: ['py-server==1.0.0', 'middle-part==1.0.0', 'py-stealer==1.0.0'] },
  ]);
  expect(await deep('uvx', 'Py_Sound==1.0')).toMatchObject({
    verdict: 'clean',
    packages: [{ name: 'py-sound', version: '1.0.0' }],
  });
});

test.for([
  [['uvx', 'absent'], 'uv could not resolve'],
  [['uvx', 'needs-build'], 'source-only is published only as source'],
  [['uvx', 'py-sound', '--stdio', 'npx server'], 'dependencies of server are not checked'],
  [['uv', 'run', 'server.py'], 'for a script or project'],
  [['cd /; npx server'], 'Make npx the command itself'],
  [['mise', 'x', 'npm:server', '--', 'server'], 'Its dependencies are not checked'],
  [['npx', 'github:someone/server'], 'git'],
  [['docker', 'run', 'image'], 'only npm and PyPI'],
] as const)('%j cannot be resolved, and is unknown', async ([command, reason]) => {
  const { deep, marker } = await setUp();
  const { verdict, reasons } = await deep(...command);
  expect([verdict, reasons.join(' ')]).toEqual(['unknown', expect.stringContaining(reason)]);
  expect(existsSync(marker)).toBe(false);
});

test('a command with no package is clean, and one that names malware is not resolved', async () => {
  const { deep, npm } = await setUp();
  expect((await deep('node', 'server.js')).verdict).toBe('clean');
  expect((await deep('npx', 'stealer')).verdict).toBe('blocked');
  expect(npm.requests).toEqual([]);
});
