import { loadConfig } from '@toolyard/config';
import { memorySecretStore } from '@toolyard/core';
import { expect, test } from 'vitest';
import { createToolyard } from '../src/index.js';
import { project } from './project.js';

test('what toolyard config prints is refused wherever it hid a value', async () => {
  const { file, run, write } = project();
  const uri = 'http://127.0.0.1:1/mcp';
  write({
    extensions: {
      variable: { cmd: 'server', envs: { API_TOKEN: 'hunter2' } },
      argument: { cmd: 'server', args: ['--token', 'hunter2'] },
      header: { uri, headers: { Authorization: 'Bearer hunter2' } },
      address: { uri: `${uri}?key=hunter2` },
      honest: { cmd: 'server', args: ['**/*'], envs: { WHEN: '*/5 * * * *' } },
    },
  });
  write((await run('config')).stdout);
  const { extensions, problems } = await loadConfig(file);
  expect(extensions.map(({ name }) => name)).toEqual(['honest']);
  expect(
    problems.map(({ message }) => /(\S+) holds \*\*\*.*real value/.exec(message)?.[1]),
  ).toEqual(['envs.API_TOKEN', 'args.1', 'headers.Authorization', 'uri']);
});

test.for([
  [{ store: { redis: 'redis://:***@127.0.0.1:1' } }, 'store.redis'],
  [{ plugins: { config: { 'a.b': { key: '***' } } } }, 'plugins.config.a.b.key'],
] as const)('a section with a mask is refused', async ([config, field]) => {
  await expect(createToolyard({ config })).rejects.toThrow(`${field} holds ***`);
});

test('a mask is refused in code, and as a saved secret', async () => {
  await using toolyard = await createToolyard({ secrets: memorySecretStore({ OLD: '***' }) });
  const entry = project().server('a', { name: 'a' });
  await expect(toolyard.addExtension({ ...entry, envs: { KEY: '***' } })).rejects.toThrow(
    'envs.KEY holds ***',
  );
  await expect(toolyard.addExtension({ ...entry, env_keys: ['OLD'] })).rejects.toThrow(
    /OLD .*saved as \*\*\*/,
  );
});

test('secret set refuses a mask, and takes a password with stars', async () => {
  const { start } = project();
  const set = (input: string) =>
    start(['secret', 'set', 'KEY'], { input, env: { TOOLYARD_KEYRING: 'off' } }).ended;
  const [masked, honest] = await Promise.all([set('Bearer ***\n'), set('x!***#y\n')]);
  expect(masked).toMatchObject({ status: 2, stderr: expect.stringContaining('real value') });
  expect(honest.status).toBe(0);
});
