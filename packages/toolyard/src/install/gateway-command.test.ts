import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { OWN } from '../../test/installing.js';
import { gatewayCommand } from './gateway-command.js';

const command = (environment: Record<string, string>, own = {}, config = '/etc/toolyard.yaml') =>
  gatewayCommand({ ...OWN, ...own, environment }, [config]);

test("Toolyard's own variables and the lasting part of PATH are carried over, and no others", () => {
  const PATH = ['.', '/usr/bin', '/no/such', scratchFolder(), resolve('node_modules/.bin')].join(
    ':',
  );
  const carried = { TOOLYARD_KEYRING: 'off', DOCKER_HOST: 'ssh://me@box', no_proxy: 'a,b' };
  const others = { TOKEN: 't', OSV_ENDPOINT: '' };
  expect(command({ ...carried, PATH }).warnings).toEqual([]);
  expect(command({ ...carried, ...others, PATH, TOOLYARD_HOME: 'state' }).variables).toEqual({
    ...carried,
    TOOLYARD_HOME: resolve('state'),
    PATH: '/opt/node/bin:/usr/bin',
  });
});

test('a password is neither carried over nor shown', () => {
  const result = command({ HTTPS_PROXY: 'http://me:hunter2@proxy:3128' });
  expect(result.warnings).toEqual([expect.stringContaining('HTTPS_PROXY may have a password')]);
  expect(JSON.stringify(result)).not.toContain('hunter2');
});

test('a path that will not last is warned of', () => {
  const folder = scratchFolder();
  const program = '/home/u/.npm/_npx/1f/node_modules/toolyard/bin/toolyard.js';
  expect(command({ TOOLYARD_HOME: folder }, { program }, join(folder, 'a.yaml')).warnings).toEqual([
    expect.stringMatching(/^Toolyard .* in a cache/),
    expect.stringMatching(/^The config .* in a temporary folder/),
    expect.stringMatching(/^TOOLYARD_HOME is in a temporary folder/),
  ]);
});

test("Homebrew's Node is named by the link that outlasts an upgrade", () => {
  const folder = scratchFolder();
  const node = join(folder, 'Cellar/node/24.1.0/bin/node');
  for (const bin of [join(node, '..'), join(folder, 'opt')]) mkdirSync(bin, { recursive: true });
  writeFileSync(node, '');
  expect(command({}, { node }).node).toBe(node);
  symlinkSync(join(node, '../..'), join(folder, 'opt/node'));
  expect(command({}, { node }).node).toBe(join(folder, 'opt/node/bin/node'));
});
