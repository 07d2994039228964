import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dockerLauncher } from '@toolyard/launcher-docker';
import { expect, onTestFinished, test } from 'vitest';
import { carryProgram, startDockerEngine } from '../../../../test-support/docker-engine.js';
import { needProgram } from '../../../../test-support/programs.js';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { openYard, writePlugin } from '../../test/yard.js';

const CODE = `import { existsSync } from 'node:fs';
import word from 'library';
const kept = [];
export default ({ path }) => {
  while (!path) kept.push(Buffer.alloc(1e7, 1));
  return { word, sees: existsSync(path) };
};`;

test("a module runs in the manager's container with its libraries, even if trusted", {
  timeout: 180_000,
}, async (context) => {
  const busybox = needProgram(context, 'busybox');
  const engine = await startDockerEngine(context);
  onTestFinished(engine.stop);
  await engine.importImage('node', async (root) => {
    await carryProgram(root, process.execPath, '/bin/node');
    await carryProgram(root, busybox, '/bin/sh');
  });
  const folder = writePlugin(scratchFolder(), 'a', { limits: { memory_mb: 64 } }, CODE);
  mkdirSync(join(folder, 'node_modules/library'), { recursive: true });
  writeFileSync(join(folder, 'node_modules/library/index.js'), 'module.exports = "carried";');
  const launchers = { container: dockerLauncher({ host: engine.host }) };
  const { manager, value } = await openYard(
    { paths: [folder], trusted: ['demo.echo'] },
    { manager: { container: { image: 'node' }, launchers } },
  );
  await expect(value()).rejects.toThrow('memory limit of 64 MB');
  expect(await value('demo__echo', { path: folder })).toEqual({ word: 'carried', sees: false });
  await manager.close();
  expect(await engine.docker('ps', '--all', '--quiet')).toBe('');
});
