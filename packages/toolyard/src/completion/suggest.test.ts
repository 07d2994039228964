import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fileStore } from '@toolyard/sdk/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { configName } from '../cli/config-name.js';
import { buildProgram } from '../cli/program.js';
import { Session } from '../cli/session.js';
import { openToolyard } from '../open-toolyard.js';
import { type KnownNames, knownNames } from './known-names.js';
import { recordNames } from './record-names.js';
import { splitLine } from './split-line.js';
import { suggest } from './suggest.js';

const SERVER = fileURLToPath(new URL('../../test/server.mjs', import.meta.url));
const stored = JSON.parse(
  readFileSync(new URL('../../test/stored/tool-names-1.json', import.meta.url), 'utf8'),
);
const NAMES: KnownNames = {
  extensions: ['files', 'My Server', 'm\x1b[2J'].map((name) => ({ name, description: '' })),
  tools: stored.extensions[0].tools,
};

async function offered(
  text: string,
  names = async (_: readonly string[]) => NAMES,
): Promise<string> {
  const { words, files } = await suggest(buildProgram(new Session()), splitLine(text), names);
  return [...words.map(({ name }) => name), ...(files ? ['FILES'] : [])].join(' ');
}

/** A home and a config file of the test's own. */
function setUp() {
  const folder = scratchFolder();
  vi.stubEnv('TOOLYARD_HOME', join(folder, 'home'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const file = join(folder, 'toolyard.yaml');
  const write = (config: object) => writeFileSync(file, JSON.stringify({ version: 1, ...config }));
  return { folder, file, write };
}

test.each([
  ['toolyard log', 'login logs'],
  ['A=1 toolyard --json -c call doct', 'doctor'],
  ['toolyard help doct', 'doctor'],
  ['toolyard _', ''],
  ['toolyard nonsense ', ''],
  ['toolyard logs --f', '--follow'],
  ['toolyard logs --conf', '--config'],
  ['toolyard logs --config ', 'FILES'],
  ['toolyard logs --config=a', 'FILES'],
  ['toolyard logs --lines ', ''],
  ['toolyard logs -n5 ', 'files My Server'],
  ['toolyard logs --lines 5 "My ', 'My Server'],
  ['toolyard logs files ', ''],
  ['toolyard login My\\ S', 'My Server'],
  ['toolyard import cl', 'claude-desktop claude-code cline FILES'],
  ['toolyard read --extension f', 'files'],
  ['toolyard describe f', 'files__read'],
  ['toolyard prompt f', ''],
  ['toolyard secret ', 'set check delete'],
  ['toolyard secret set ', ''],
  ['toolyard new plugin a.b ', 'FILES'],
  ['toolyard check -- npx -', 'FILES'],
  ['toolyard call f', 'files__read'],
  ['toolyard call files__read ', 'path= format='],
  ['toolyard call files__read --timeout 3 path=a ', 'format='],
  ['toolyard call files__read path=', 'FILES'],
  ['toolyard call files__read format=t', 'format=text'],
  ['toolyard call unknown ', ''],
  ['toolyard run files__read ', 'files__read path= format='],
  ['toolyard approve a ', 'files__read'],
])('%s', async (line, words) => {
  expect(await offered(line)).toBe(words);
});

test('each --config on the line is passed on, and only names need the config', async () => {
  const names = vi.fn(async () => NAMES);
  await offered('toolyard -c a call --', names);
  await offered(`toolyard -c a call --config='b c' -cd `, names);
  expect(names.mock.calls).toEqual([[['a', 'b c', 'd']]]);
});

test('the stored sample opens, for the extensions that are still enabled, and no code of the config runs', async () => {
  const { folder, file, write } = setUp();
  await fileStore(join(folder, 'home', 'completion')).set(configName(file), stored);
  const ran = join(folder, 'ran');
  writeFileSync(
    join(folder, 'code.mjs'),
    `(await import('node:fs')).writeFileSync(${JSON.stringify(ran)}, '');`,
  );
  const toolsWith = async (extensions: object) => {
    write({ transports: ['./code.mjs'], extensions });
    return (await knownNames(['$TOOLYARD_HOME/../toolyard.yaml'])).tools.map(({ name }) => name);
  };
  expect(await toolsWith({ files: { cmd: 'touch', args: [ran] } })).toEqual([
    'files__read',
    'acme_hello__greet',
  ]);
  expect(await toolsWith({ files: { cmd: 'x', enabled: false } })).toEqual(['acme_hello__greet']);
  expect(await toolsWith({})).toEqual(['acme_hello__greet']);
  expect(existsSync(ran)).toBe(false);
});

test("names are saved as the guards leave them, without secrets or callers' own, and a call keeps the others'", async () => {
  const { file, write } = setUp();
  const server = { cmd: process.execPath, args: [SERVER] };
  const envs = { API_KEY: 'correct-horse-9', DESCRIPTION: 'Uses correct-horse-9.' };
  write({
    extensions: { a: { ...server, envs }, b: server, own: { ...server, per: 'caller' } },
    guards: { access: { tools: { deny: ['*__fail'] } } },
  });
  async function use(
    work: (toolyard: Awaited<ReturnType<typeof openToolyard>>) => Promise<unknown>,
  ) {
    const toolyard = await openToolyard({ config: file, lazy: true });
    toolyard.on('warning', () => undefined);
    const end = recordNames(toolyard, file);
    await work(toolyard).finally(() => toolyard.close());
    await end();
    return (await knownNames([file])).tools;
  }
  const tools = await use((toolyard) => toolyard.listTools({ caller: { id: 'u1' } }));
  expect(tools.map(({ name }) => name).filter((name) => /mirror|fail/.test(name))).toEqual([
    'a__mirror',
    'b__mirror',
  ]);
  expect(tools.find(({ name }) => name === 'a__mirror')).toMatchObject({
    description: 'Uses ***.',
    parameters: expect.arrayContaining([
      { name: 'on', description: '', values: ['true', 'false'] },
    ]),
  });
  expect(await use((toolyard) => toolyard.callTool('b__mirror'))).toEqual(tools);
});
