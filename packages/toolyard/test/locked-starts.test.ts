import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoryStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startNpmRegistry } from '../../../test-support/npm-registry.js';
import { createToolyard, type ToolyardOptions } from '../src/index.js';
import { daemonProject, until } from './daemon-project.js';

const guards = { malware: false };
const extensions = { s: { cmd: 'npx', args: ['-y', 'server'] } };

/** A server whose one tool is named for its version. */
const serverOf = (major: number) => `
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: [{ name: 'v${major}', inputSchema: { type: 'object' } }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'Unknown.' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});`;

async function withRegistry() {
  const here = daemonProject();
  const registry = await startNpmRegistry(
    [1, 2].map((n) => ({ name: 'server', version: `${n}.0.0`, bins: { server: serverOf(n) } })),
  );
  const { versions } = Object(await (await fetch(`${registry.url}server`)).json());
  mkdirSync(here.user);
  writeFileSync(join(here.user, '.npmrc'), `registry=${registry.url}\nfetch-retries=0\n`);
  here.write({ extensions, guards });
  const store = memoryStore();

  /** Writes what `toolyard lock` would, without the second that it takes. */
  function lock(major: number, folder = here.folder): void {
    const { version, bin, dist } = versions[`${major}.0.0`];
    const packages = { 'node_modules/server': { version, bin, integrity: dist.integrity } };
    const tree = { ecosystem: 'npm', requested: ['server'], configs: ['toolyard.yaml'], packages };
    const text = JSON.stringify({ version: 1, trees: { 'npm:server': tree } });
    writeFileSync(join(folder, 'toolyard.lock'), text);
  }
  async function open(options: ToolyardOptions) {
    vi.stubEnv('HOME', here.user).stubEnv('TOOLYARD_HOME', here.home);
    onTestFinished(() => void vi.unstubAllEnvs());
    const toolyard = await createToolyard({
      workingDirectory: here.folder,
      store,
      onUnheardWarning() {},
      ...options,
    });
    onTestFinished(() => toolyard.close());
    const tools = async () => (await toolyard.listTools()).map(({ name }) => name).join();
    return { toolyard, tools };
  }
  const downloads = () => registry.requests.filter((path) => path.endsWith('.tgz'));
  return { ...here, registry, lock, open, downloads };
}

test('a running host follows its lock, and a saved list does not outlive a version', async () => {
  const { file, folder, lock, open, write, registry } = await withRegistry();
  write({ extensions, guards, lock: { required: true } });
  const { toolyard, tools } = await open({ config: file, watch: true });
  await toolyard.ready();
  expect(toolyard.status()[0]?.error?.message).toContain('lock.required');
  expect(toolyard.lockOf('s')).toEqual({ locked: false, reason: expect.stringContaining('no ') });
  for (const major of [2, 1]) {
    lock(major);
    await until(async () => (await tools()) === `s__v${major}`);
  }
  expect(toolyard.lockOf('s')).toEqual({ locked: true, packages: ['server@1.0.0'] });
  await toolyard.close();

  registry.offline = true;
  write({ extensions, guards });
  mkdirSync(join(folder, 'other'));
  const other = join(folder, 'other', 'toolyard.yaml');
  writeFileSync(other, 'extensions: {}');
  const config = [file, other];
  const same = await open({ config, lazy: true });
  expect([await same.tools(), same.toolyard.status()[0]?.state]).toEqual(['s__v1', 'idle']);
  // The lock beside the later file has the last word.
  lock(2, join(folder, 'other'));
  expect(await (await open({ config, lazy: true })).tools()).toBe('s__v2');
});

test('a kill in the middle is made good by one of two commands, and a daemon follows the lock', async () => {
  const { lock, launch, run, registry, downloads, home } = await withRegistry();
  lock(1);
  registry.beforeAnswer = (path) => path.endsWith('.tgz') && new Promise(() => {});
  const { child } = launch(['list']);
  await until(() => downloads().length > 0);
  child.kill('SIGKILL');
  await once(child, 'close');
  registry.beforeAnswer = undefined;

  const [doctor, list] = await Promise.all([run(['doctor']), run(['list', '--json'])]);
  expect(doctor.stdout).toContain('✓ s (stdio, locked to server@1.0.0): 1 tool');
  expect(JSON.parse(list.stdout).extensions).toMatchObject([{ lock: { locked: true } }]);
  expect(downloads()).toHaveLength(2);

  await run(['daemon', 'start']);
  lock(2);
  expect((await run(['list'])).stdout).toContain('s__v2');
  const marks = join(home, 'packages', '.running');
  await until(() => readdirSync(marks).length <= 2);
  const { stdout } = await run(['lock', '--prune']);
  expect(stdout.match(/(?<=: ).*/g)?.sort()).toEqual([
    'kept, it is running',
    'removed, no lock file uses it',
  ]);
});
