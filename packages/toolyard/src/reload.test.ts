import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isAlive, project } from '../test/project.js';
import { folderOf } from '../test/reloading.js';
import { createToolyard } from './index.js';

async function open(config) {
  const toolyard = await createToolyard({ config });
  const warnings = [];
  toolyard.on('warning', ({ message }) => warnings.push(message));
  onTestFinished(() => toolyard.close());
  return { toolyard, warnings };
}

test('after a reload the earlier entry has the bare name, as after a fresh start', async () => {
  const { server, starts } = project();
  const [a, b] = ['a', 'b'].map((name) => server(name, { unprefixed: true }));
  const { toolyard } = await open({ extensions: { a } });
  const owner = async () =>
    (await toolyard.listTools()).find(({ name }) => name === 'mirror')?.extension;
  await toolyard.reload({ extensions: { b, a } });
  expect(await owner()).toBe('b');
  await toolyard.reload({ extensions: { a, b } });
  expect(await owner()).toBe('a');
  expect(toolyard.status().map(({ name }) => name)).toEqual(['a', 'b']);
  expect([...starts('a'), ...starts('b')]).toHaveLength(2);
});

test('a config whose only entry is disabled and unfinished is applied, an empty file is not', async () => {
  const { server, file, write } = project();
  write({ extensions: { a: server('a') } });
  const { toolyard } = await open(file);
  write('');
  await expect(toolyard.reload()).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  expect(toolyard.status()).toHaveLength(1);
  write({ extensions: { draft: { type: 'stdio', enabled: false } } });
  await toolyard.reload();
  expect(toolyard.status()).toEqual([]);
});

test('changed search paths need no new start, and a changed store does', async () => {
  const { toolyard, warnings } = await open({ extensions: {} });
  await toolyard.reload({ extensions: {}, search_paths: ['/opt/tools'] });
  expect(warnings).toEqual([]);
  await toolyard.reload({ extensions: {}, store: { redis: 'redis://127.0.0.1:9' } });
  expect(warnings).toEqual([expect.stringContaining('"store.redis"')]);
});

test('a newer config ends the starts of older ones that hang, and does not wait for them', async () => {
  const { server, starts } = project();
  const { toolyard } = await open({ extensions: { a: server('a') } });
  await toolyard.ready();
  const hang = `fs.appendFileSync(process.env.STARTS, process.pid + '\\n'); process.stdin.resume()`;
  const overtaken = [];
  for (const save of [1, 2, 3]) {
    const a = server('a', { args: ['-e', hang], description: `${save}`, startup_timeout: 3600 });
    overtaken.push(toolyard.reload({ extensions: { a } }));
    await expect.poll(() => starts('a')).toHaveLength(1 + save);
  }
  await toolyard.reload({ extensions: { a: server('a', { description: 'fixed' }) } });
  await Promise.all(overtaken);
  expect(toolyard.status()).toMatchObject([{ state: 'ready', description: 'fixed' }]);
  expect(starts('a').slice(1).map(isAlive)).toEqual([false, false, false, true]);
});

const transportOf = (type) => `export default { apiVersion: 1, type: '${type}', connect() {} };`;

test('the paths in a file that a reload names count from that file', async () => {
  const { toolyard } = await open({ extensions: {} });
  const folder = folderOf({ 'other.yaml': 'transports: ./own.mjs', 'own.mjs': transportOf('own') });
  await expect(toolyard.reload(join(folder, 'other.yaml'))).resolves.toEqual([]);
});

test('a config that is saved while Toolyard opens it is not missed', async () => {
  const folder = folderOf({
    'toolyard.yaml': 'transports: ./saves.mjs',
    'saves.mjs': `import { writeFileSync } from 'node:fs';
      writeFileSync(new URL('toolyard.yaml', import.meta.url), 'policy: { retry: true }');
      ${transportOf('saves')}`,
  });
  const toolyard = await createToolyard({ config: join(folder, 'toolyard.yaml'), watch: true });
  onTestFinished(() => toolyard.close());
  await expect.poll(() => toolyard.config.sections).toEqual({ policy: { retry: true } });
});
