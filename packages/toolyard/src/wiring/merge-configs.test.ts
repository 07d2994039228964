import { join } from 'node:path';
import { memoryStore } from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { writeWithFolders } from '../../test/desktop.js';
import { createToolyard } from '../index.js';
import { readConfig } from './config-source.js';

/** Two configs, each in a folder of its own. */
function two(first: object, second: object) {
  const folder = scratchFolder();
  const put = (path: string, content: string | object) =>
    writeWithFolders(
      join(folder, path),
      typeof content === 'string' ? content : JSON.stringify(content),
    );
  put('a/one.json', { extensions: {}, ...first });
  put('b/two.json', { extensions: {}, ...second });
  const source = { config: ['a/one.json', 'b/two.json'], workingDirectory: folder };
  return {
    folder,
    put,
    async read() {
      const config = await readConfig(source);
      const said = config.problems.map(({ message }) => message.replaceAll(`${folder}/`, ''));
      return { ...config, said };
    },
    async open(options = {}) {
      const toolyard = await createToolyard({
        ...source,
        store: memoryStore(),
        onUnheardWarning: () => undefined,
        ...options,
      });
      onTestFinished(() => toolyard.close());
      await toolyard.ready();
      return toolyard;
    },
  };
}

test('a later entry replaces an earlier one, with a warning unless they are equal', async () => {
  const same = { cmd: 'same' };
  const { extensions, invalid, said } = await two(
    { extensions: { a: { cmd: 'a', excluded_tools: ['drop'] }, same, b: { type: 'stdio' } } },
    { extensions: { A: { cmd: 'later' }, same, b: { cmd: 'b' } } },
  ).read();
  expect(extensions.map(({ cmd }) => cmd)).toEqual(['later', 'same', 'b']);
  expect(invalid).toEqual([]);
  expect(said).toEqual([
    'b/two.json: extension "A" replaces the one in a/one.json, which does not offer drop. To have both, rename one.',
    'b/two.json: extension "b" replaces the one in a/one.json. To have both, rename one.',
  ]);
});

const tools = (rules: object) => ({ guards: { access: { tools: rules } } });
const strict = { guards: { env: { strict: true } } };

test.each([
  [
    tools({ deny: 'a' }),
    tools({ deny: ['b', 'a'], ask: ['c'] }),
    tools({ deny: ['a', 'b'], ask: ['c'] }),
  ],
  [strict, { guards: { env: true } }, strict],
  [{ guards: { env: true } }, strict, strict],
  [strict, { guards: null }, strict],
  [
    strict,
    { guards: { malware: { allow: ['x'] } } },
    { guards: { ...strict.guards, malware: { allow: ['x'] } } },
  ],
  [
    { policy: { quotas: { rate: 1 } } },
    { policy: { quotas: [{ concurrency: 2 }] } },
    { policy: { quotas: [{ rate: 1 }, { concurrency: 2 }] } },
  ],
])('%j and %j lose nothing', async (first, second, merged) => {
  const { sections, said } = await two(first, second).read();
  expect({ sections, said }).toEqual({ sections: merged, said: [] });
});

test.each([
  [
    tools({ deny: ['a'] }),
    { guards: { access: false } },
    '"guards.access" replaces the setting in a/one.json.',
  ],
  [
    strict,
    { guards: { env: { strict: false } } },
    '"guards.env.strict" replaces the setting in a/one.json.',
  ],
  [
    tools({ allow: ['a'] }),
    tools({ allow: ['*'] }),
    '"guards.access.tools.allow" replaces the setting in a/one.json.',
  ],
  [
    { container: { image: 'x', network: false } },
    { container: { id: 'y' } },
    '"container" replaces the setting in a/one.json.',
  ],
  [
    {},
    { guards: { malware: false } },
    '"guards.malware" is off, also for the entries of a/one.json.',
  ],
])('%j gives way to %j, with a warning', async (first, second, warning) => {
  const { sections, said } = await two(first, second).read();
  expect({ sections, said }).toEqual({ sections: second, said: [`b/two.json: ${warning}`] });
});

test('an exception to a guard of the first file gets a warning', async () => {
  const { said } = await two(tools({ default: 'deny' }), tools({ allow: ['*'] })).read();
  expect(said).toEqual([
    'b/two.json: "guards.access.tools.allow" may loosen "guards.access" of a/one.json.',
  ]);
});

test("each file's paths count from its own folder", async () => {
  const file = (name: string) => ({
    extensions: { [name]: { cmd: '${workspaceFolder}/run' } },
    plugins: { scan: 'plugins' },
    transports: ['kind', { package: './own.mjs' }],
  });
  const { read, put, folder } = two(
    { ...file('x'), guards: { malware: { offline: 'osv' } } },
    file('y'),
  );
  for (const side of ['a', 'b']) put(`${side}/node_modules/kind/package.json`, '{}');
  const { extensions, sections } = await read();
  const each = (path: string) => ['a', 'b'].map((side) => join(folder, side, path));
  expect(extensions.map(({ cmd }) => cmd)).toEqual(each('run'));
  expect(sections).toEqual({
    plugins: { scan: each('plugins') },
    guards: { malware: { offline: join(folder, 'a/osv') } },
    transports: each('').flatMap((side) => [
      join(side, 'node_modules/kind'),
      { package: join(side, 'own.mjs') },
    ]),
  });
});

test('every file is watched and protected, and one that is emptied is not applied', async () => {
  const developer = { extensions: { developer: { type: 'builtin' } } };
  const { open, put } = two(tools({ deny: ['shell'] }), developer);
  const toolyard = await open({ watch: true });
  for (const path of ['a/one.json', 'a/toolyard.lock', 'b/two.json']) {
    const result = await toolyard.callTool('write_file', { path, content: '' });
    expect(JSON.stringify(result)).toContain('is protected');
  }
  put('a/one.json', { extensions: { todo: { type: 'platform' } } });
  await expect.poll(() => toolyard.status().map(({ name }) => name)).toContain('todo');
  put('a/one.json', '');
  await expect(toolyard.reload()).rejects.toThrow('one.json: the config lists no extensions');
});
