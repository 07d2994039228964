import { expect, test } from 'vitest';
import { harness, tool } from '../../test/fakes.js';
import { memoryStore } from '../index.js';

const TOKEN = 'q8Zk41mmB7x9aaQw3';
const SAID = `postgres and ${TOKEN}`;

/** `db` has both secrets, and `other` has none. Each says what it is told to. */
async function open(options = {}) {
  const talker = ({ context, config }) => ({
    listTools: async () => [tool('say', { description: config.description })],
    async callTool(_, args, call) {
      context.warn(SAID);
      call.notify({ type: 'log', level: 'info', message: SAID });
      if (args.fail) throw new Error(SAID);
      return { content: [], structuredContent: args };
    },
  });
  const made = harness(options, { db: talker, other: talker, postgres: talker });
  await made.add('db', { envs: { PGPASSWORD: 'postgres', API_TOKEN: TOKEN } });
  await made.add('other');
  const events = [];
  made.manager.on('call', (event) => events.push(event));
  return { ...made, events };
}

test.for([
  ['db', '*** and ***'],
  ['other', 'postgres and ***'],
])('a password that is a word is masked for its own extension alone: %s', async ([name, shown]) => {
  const { manager, events, warnings } = await open();
  const logs = [];
  const onLog = ({ message }) => logs.push(message);
  manager.on('log', onLog);
  const args = { said: SAID };
  expect((await manager.callTool(`${name}__say`, args, { onLog })).structuredContent).toEqual(args);
  await expect(manager.callTool(`${name}__say`, { fail: true })).rejects.toThrow(shown);
  expect(events[0].args).toEqual({ said: shown });
  expect(new Set([...logs, ...warnings])).toEqual(new Set([shown]));
});

test('a word stays as a key and in a longer name, and a real secret stays nowhere', async () => {
  const { manager, add } = await open();
  await add('postgres');
  const data = { postgres: 'postgres__say -ppostgres', [TOKEN]: `x${TOKEN}x` };
  expect(manager.redact(data)).toEqual({ postgres: 'postgres__say -p***', '***': 'x***x' });
  expect(manager.redact(SAID, { wordsOf: false })).toBe('postgres and ***');
  await expect(manager.callTool('postgres__sya')).rejects.toMatchObject({
    message: expect.stringContaining('Did you mean "postgres__say"'),
    details: { suggestions: expect.arrayContaining(['postgres__say']) },
  });
});

test('a short secret goes with the last entry that has it, but not from its past events', async () => {
  const { manager, add, events } = await open();
  await add('twin', { envs: { PGPASSWORD: 'postgres' } });
  await manager.callTool('db__say', { said: SAID });
  await manager.removeExtension('db');
  expect(manager.redact(SAID)).toBe('*** and ***');
  await manager.removeExtension('twin');
  expect(manager.redact(SAID)).toBe('postgres and ***');
  expect(events[0].args).toEqual({ said: '*** and ***' });
});

test("another's word does not keep a list from being saved, and a secret does", async () => {
  const store = memoryStore();
  const saved = [];
  const set = (key, value) => store.set(key, value).then(() => void saved.push(value));
  const { manager, add } = await open({ store: { ...store, set } });
  await add('other', { description: 'Talks to postgres.' });
  await add('postgres', { description: TOKEN });
  await add('db', { description: 'pa55word', envs: { PGPASSWORD: 'pa55word' } });
  await manager.removeExtension('db');
  await manager.close();
  const descriptions = saved.flatMap(({ tools }) => tools[0].description ?? []);
  expect(descriptions).toEqual(['Talks to postgres.']);
});
