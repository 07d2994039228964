import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runText } from '../../../test/running-set.js';
import { configLock } from '../wiring/lock-source.js';
import { Feed } from './feed.js';
import { Protections } from './protections.js';

/** Gives what the page is sent about the protection of a config's only entry, in a folder with a project `app`. */
async function protectionOf(entry: object) {
  const { file, manager, entries, masker } = await runText(
    JSON.stringify({ extensions: { one: entry } }),
  );
  const folder = join(file, '..');
  mkdirSync(join(folder, 'app'));
  writeFileSync(join(folder, 'app', 'pyproject.toml'), '[project]');
  const protections = new Protections({ sandbox: {} }, folder);
  protections.useLock((await configLock(file, { lock: {} }, [])).source);
  const none = { list: () => [], since: () => [], sample: () => [], describe: () => ({}) };
  const conversation = { version: 0 };
  const feed = new Feed({
    ...{ entries, masker, yard: { manager, protections, problems: [] } },
    ...{ activity: none, questions: none, tasks: none, rollouts: none, chat: none },
    ...{ capabilities: {}, rolloutDemo: {}, conversations: { of: () => conversation } },
  });
  onTestFinished(() => feed.close());
  let rows = [];
  const receive = ({ state }) => (rows = state?.extensions ?? rows);
  feed.subscribe({ asker: {} }, receive, () => false);
  return () => {
    feed.flush();
    return rows[0].protection;
  };
}

test.each([
  [{ cmd: 'npx', args: ['${env:NAME}'], envs: { NAME: 'files' } }, /There is no .*toolyard\.lock/],
  [{ cmd: 'uvx', args: ['time'], envs: { UV_CONSTRAINT: 'c.txt' } }, /UV_CONSTRAINT/],
  [{ cmd: 'uv', args: ['run', '--with', 'mcp', 's.py'], cwd: 'app' }, /from the project/],
])('the row of the stopped entry %j says what its start would', async (entry, reason) => {
  const protection = await protectionOf({ ...entry, enabled: false });
  await expect.poll(() => protection().locks[0]?.reason, { timeout: 30_000 }).toMatch(reason);
  expect(protection().sandbox).toEqual({});
});

test('an entry that could not be read claims no protection', async () => {
  const protection = await protectionOf({ cmd: 'npx', args: ['files'], timeout: 'soon' });
  expect(protection()).toEqual({ locks: [] });
});
