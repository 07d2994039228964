import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { memorySecretStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../../test-support/scratch.js';
import { writeWithFolders } from '../../../test/desktop.js';
import { readConfig } from '../../wiring/config-source.js';
import { compareSurroundings } from './differences.js';

/** Why a client is turned away, if the daemon serves this entry from Cursor's file in the home folder. */
async function refusalOf(entry, { directory = process.cwd(), variables = {} }) {
  const home = scratchFolder();
  vi.stubEnv('HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const files = [join(home, '.cursor', 'mcp.json')];
  writeWithFolders(files[0], JSON.stringify({ mcpServers: { a: entry } }));
  const config = await readConfig({ config: files });
  const client = { directory, environment: { ...process.env, ...variables } };
  return (await compareSurroundings(config, files, client, memorySecretStore())).refusal;
}

test.for(['client_secret_key', 'private_key_key'])(
  'a client with its own value of the %s is turned away',
  async (field) => {
    const entry = { url: 'http://127.0.0.1/mcp', client_id: 'app', [field]: 'APP_KEY' };
    expect(await refusalOf(entry, {})).toBeUndefined();
    expect(await refusalOf(entry, { variables: { APP_KEY: 'its own' } })).toContain('APP_KEY');
  },
);

test.for([
  [{ envFile: 'project.env' }, true],
  [{ env: { TOKEN: '${file:project.env}' } }, true],
  [{ args: ['${workspaceFolder}'] }, true],
  [{ args: ['${userHome}'] }, false],
])('with %j, a client in another project is turned away: %s', async ([fields, isRefused]) => {
  const directory = scratchFolder();
  writeFileSync(join(directory, 'project.env'), 'TOKEN=mine');
  const refusal = await refusalOf({ command: 'server', ...fields }, { directory });
  expect(refusal).toEqual(isRefused ? expect.stringContaining('current folder') : undefined);
});
