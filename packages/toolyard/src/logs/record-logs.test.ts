import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { createToolyard } from '../create-toolyard.js';
import { logFolder } from './log-files.js';
import { LogReader } from './log-reader.js';
import { recordLogs } from './record-logs.js';

const SERVER = fileURLToPath(new URL('../../test/server.mjs', import.meta.url));
const shell = (script: string, ...args: string[]) => ({ cmd: 'sh', args: ['-c', script, ...args] });
const server = (says: string) =>
  shell(`echo "${says}" >&2; exec "$0" "$1"`, process.execPath, SERVER);

async function recorded(config: object, home = scratchFolder()) {
  vi.stubEnv('TOOLYARD_HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const file = join(scratchFolder(), 'toolyard.yaml');
  writeFileSync(file, JSON.stringify({ version: 1, ...config }));
  const toolyard = await createToolyard({ config: file });
  onTestFinished(() => toolyard.close());
  const warnings: string[] = [];
  const end = recordLogs(toolyard, file, (message) => warnings.push(message));
  const folder = logFolder(file);
  const read = async () =>
    (await new LogReader(folder).read()).filter(({ level }) => level !== 'debug');
  const close = async () => {
    await toolyard.close();
    await end();
    return read();
  };
  return { toolyard, folder, warnings, read, close };
}

test('a start, a crash with its cause and the end are recorded, and nothing of what never ran', async () => {
  const { toolyard, close } = await recorded({
    extensions: { a: server('pid $$'), unused: { ...server('hello'), enabled: false } },
  });
  const pid = new Promise<number>((resolve) =>
    toolyard.on(
      'log',
      ({ message }) => message.startsWith('pid') && resolve(Number(message.slice(4))),
    ),
  );
  await toolyard.ready();
  process.kill(await pid, 'SIGKILL');
  await expect.poll(() => toolyard.status()[0]).toMatchObject({ state: 'ready', restarts: 1 });
  const states = (await close()).filter(({ kind }) => kind === 'state');
  expect(states.map(({ extension, state }) => `${extension} ${state}`)).toEqual(
    ['starting', 'ready', 'restarting', 'ready', 'stopped'].map((state) => `a ${state}`),
  );
  expect(states[2]?.message).toMatch(/SIGKILL.*\npid \d+/);
});

test('a start that hangs shows while it does', async () => {
  const { read } = await recorded({ extensions: { a: shell('cat >/dev/null') } });
  await expect.poll(read).toMatchObject([{ extension: 'a', state: 'starting' }]);
});

test('the files are private, and hold no secret of a variable or an argument, whole or in colors', async () => {
  const script = `echo "$API_KEY $1" >&2; printf 'correct-\\033[1mhorse-9 %9000s\\n' end >&2; exit 1`;
  const { toolyard, folder, close } = await recorded({
    extensions: {
      a: { ...shell(script, '--token', 'battery-staple-7'), envs: { API_KEY: 'correct-horse-9' } },
    },
  });
  await toolyard.ready();
  const records = await close();
  expect(records.map(({ message }) => message)).toEqual(
    expect.arrayContaining(['*** ***', `${'***'.padEnd(8192)}…`]),
  );
  expect(records.at(-1)).toMatchObject({ state: 'failed', code: 'START_FAILED' });
  const path = join(folder, `${readdirSync(folder)[0]}`);
  expect(readFileSync(path, 'utf8')).not.toMatch(/horse|staple/);
  expect([folder, path].map((one) => statSync(one).mode & 0o777)).toEqual([0o700, 0o600]);
});

test("the instances of this machine's clients are recorded, and those of other callers are not", async () => {
  const { toolyard, close } = await recorded({
    gateway: { local: { caller: 'me' } },
    extensions: { a: { ...server('hello'), per: 'caller' }, b: { ...server('hi'), per: 'tenant' } },
  });
  await toolyard.listTools({ caller: { id: 'me', tenant: 'acme' } });
  await toolyard.callTool('a__mirror', {}, { caller: { id: 'local' } });
  await toolyard.callTool('a__mirror', {}, { caller: { id: 'me' } });
  expect(
    (await close()).map(({ extension, state, message }) => `${extension} ${state ?? message}`),
  ).toEqual(['a starting', 'a hello', 'a ready', 'a stopped']);
});

test('a folder that cannot be written costs the log and one warning', async () => {
  const home = scratchFolder();
  writeFileSync(join(home, 'logs'), '');
  const { toolyard, warnings, close } = await recorded(
    { extensions: { a: server('hello') } },
    home,
  );
  expect(await toolyard.callTool('a__mirror', { count: 1 })).toMatchObject({
    structuredContent: { count: 1 },
  });
  await close();
  expect(warnings).toEqual([
    expect.stringMatching(/could not be written: ENOTDIR.*TOOLYARD_LOGS=off/),
  ]);
});

test('TOOLYARD_LOGS=off writes nothing', async () => {
  vi.stubEnv('TOOLYARD_LOGS', 'off');
  const { toolyard, folder, close } = await recorded({ extensions: { a: shell('exit 1') } });
  await toolyard.ready();
  await close();
  expect(existsSync(folder)).toBe(false);
});
