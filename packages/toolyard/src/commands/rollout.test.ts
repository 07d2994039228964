import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../test/project.js';

test("a plugin's rollout is rolled back and reset from the command line", async () => {
  const { folder, write, run } = project();
  const paths = ['1.0.0', '1.1.0'];
  for (const version of paths) {
    const manifest = {
      name: 'demo.which',
      version,
      description: 'Says its version.',
      run: { module: 'index.mjs' },
    };
    mkdirSync(join(folder, version));
    writeFileSync(join(folder, version, 'plugin.json'), JSON.stringify(manifest));
    writeFileSync(join(folder, version, 'index.mjs'), 'export default (_, { plugin }) => plugin;');
  }
  write({ plugins: { paths, rollouts: { 'demo.which': { share: 1 } } } });
  const serving = async () =>
    (await run('call', 'demo__which', '--json')).json.structuredContent.version;
  const after = async (action: string) =>
    (await run('rollout', action, 'demo.which', '--json')).json.rollouts;
  expect(await after('rollback')).toMatchObject([{ state: 'rolled_back' }]);
  expect(await serving()).toBe('1.0.0');
  expect(await after('reset')).toMatchObject([{ state: 'running' }]);
  expect(await serving()).toBe('1.1.0');
}, 60_000);
