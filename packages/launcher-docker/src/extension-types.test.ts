import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ExtensionManager, type ManagerOptions } from '@toolyard/core';
import { builtin } from '@toolyard/transport-builtin';
import { inlinePython } from '@toolyard/transport-inline-python';
import { stdio } from '@toolyard/transport-stdio';
import { expect, onTestFinished, vi } from 'vitest';
import type { DockerEngine } from '../../../test-support/docker-engine.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { commandLines, testWithEngine } from '../test/harness.js';
import { importRuntimes, RUNTIME_MOUNTS, repository } from '../test/images.js';
import { dockerLauncher } from './index.js';

vi.setConfig({ testTimeout: 300_000 });

const test = testWithEngine(importRuntimes);
const server = fileURLToPath(new URL('../test/probe-server.mjs', import.meta.url));
const probe = { type: 'stdio', name: 'box', cmd: 'node', args: ['/server.mjs'] };
const container = { image: 'runtimes', mounts: [...RUNTIME_MOUNTS, `${server}:/server.mjs`] };

function managerOn(engine: DockerEngine, options: ManagerOptions = {}) {
  const developer = {
    name: 'developer',
    description: 'The one inside the container',
    unprefixed: true,
    create: () => Promise.reject(new Error('It must not run on the host.')),
  };
  const manager = new ExtensionManager({
    transports: [stdio(), inlinePython(), builtin({ servers: [developer] })],
    launchers: { container: dockerLauncher({ host: engine.host }) },
    ...options,
  });
  onTestFinished(() => manager.close());
  const text = async (name: string, args: Record<string, unknown>) =>
    (await manager.callTool(name, args)).content.map((part) => part.text).join('');
  return { manager, text };
}

test("stdio runs inside the manager's container, and a memory hog is reported", async ({
  engine,
}) => {
  const secret = `${randomUUID()}\nmore`;
  const hostFile = join(scratchFolder(), 'private');
  writeFileSync(hostFile, 'private');
  const { manager, text } = managerOn(engine, {
    container: { ...container, memory_mb: 128 },
    environment: { TOKEN: secret },
  });
  await manager.addExtension({ ...probe, env_keys: ['TOKEN'] });
  expect(await text('box__probe', { variable: 'TOKEN' })).toBe(secret);
  expect(commandLines().join()).not.toContain(secret.slice(0, 36));
  expect(await text('box__probe', { file: hostFile })).toContain('ENOENT');
  await expect(text('box__probe', {})).rejects.toMatchObject({
    code: 'OUTCOME_UNKNOWN',
    message: expect.stringMatching(/memory/),
  });
  expect(await text('box__probe', { variable: 'HOME' })).toBe('/tmp');
  await manager.close();
  expect(await engine.docker('ps', '-aq')).toBe('');
});

test('inline Python runs inside, and a dependency that the image lacks is explained', async ({
  engine,
}) => {
  const { manager, text } = managerOn(engine);
  const code = 'import os\n\ndef exists(path: str) -> str:\n    return str(os.path.exists(path))\n';
  const python = { type: 'inline_python', code, container, startup_timeout: 200 };
  await manager.addExtension({ ...python, name: 'py' });
  expect(await text('py__exists', { path: '/wheels' })).toBe('True');
  expect(await text('py__exists', { path: repository })).toBe('False');
  await expect(
    manager.addExtension({ ...python, name: 'needy', dependencies: ['humanize'] }),
  ).rejects.toThrow(/in the image.*network/s);
  await manager.close();
  expect(await engine.docker('ps', '-aq')).toBe('');
});

test("the developer builtin's shell is confined to its mounts", async ({ engine }) => {
  const [project, elsewhere] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(elsewhere, 'private'), 'host only');
  const { manager, text } = managerOn(engine, { workingDirectory: project });
  await manager.addExtension({
    type: 'builtin',
    name: 'developer',
    container: { image: 'runtimes', mounts: [...RUNTIME_MOUNTS, repository, '.:/project:rw'] },
  });
  const output = await text('shell', { command: `pwd > made; cat ${elsewhere}/private` });
  expect(output).toContain('No such file');
  expect(readFileSync(join(project, 'made'), 'utf8')).toBe('/project\n');
  await manager.close();
  expect(await engine.docker('ps', '-aq')).toBe('');
});

test('closing while it starts leaves nothing, and with no launcher nothing starts', async ({
  engine,
}) => {
  const { manager } = managerOn(engine);
  const adding = manager.addExtensions([
    { ...probe, args: ['-e', 'setInterval(() => {}, 1e3)'], container },
  ]);
  await expect.poll(() => engine.docker('ps', '-aq')).not.toBe('');
  await manager.close();
  expect(await adding).toMatchObject([{ ok: false }]);
  expect(await engine.docker('ps', '-aq')).toBe('');

  const bare = managerOn(engine, { launchers: {} }).manager;
  await expect(bare.addExtension({ ...probe, args: [server], container })).rejects.toThrow(
    /container/,
  );
});
