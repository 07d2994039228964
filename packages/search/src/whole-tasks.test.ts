import type { Model } from '@toolyard/core';
import { expect, test, vi } from 'vitest';
import { managerOf, tool } from '../test/manager-of.js';
import { createSearch, type Embedder, type SearchOptions, searchMode } from './index.js';

const lists = () => ({
  git: ['create', 'delete', 'rename', 'merge', 'list'].map((verb) =>
    tool(`${verb}_branch`, 'Works on a remote feature branch of a git repository. 仓库的远程分支'),
  ),
  sky: [tool('forecast', 'Tells the weather.')],
  db: [tool('drop_user', 'Drops a user and the session from the database.')],
});
const searchOf = async (options?: SearchOptions) => createSearch(await managerOf(lists()), options);
const names = async (query: string, limit: number, options?: SearchOptions) =>
  (await (await searchOf(options)).find(query, { limit })).map(({ tool }) => tool.originalName);
const filler = (count: number, from = 0) =>
  Array.from({ length: count }, (_, n) => `Note ${from + n} is on the remote office.`).join(' ');
const log = Array.from({ length: 400 }, (_, n) => `10:00:00 drop user ${n} session`).join('\n');
const branch = 'merge the remote feature branch in git';

test.for([
  ['one sentence', `${branch} and then get the weather forecast`],
  ['a list', `1. ${branch}\n2. weather forecast`],
  ['Chinese', '合并仓库的远程分支，然后看看明天的天气预报'],
  ['a task after a log', `${log}\n${branch}. Get the weather forecast.`],
  ['a long task', `${filler(600)} ${branch}. ${filler(600, 600)} Weather forecast?`],
] as const)('each part of %s gets its tool', async ([, query]) => {
  expect((await names(query, 2)).sort()).toEqual(['forecast', 'merge_branch']);
});

test('a tool whose name is said comes before one that only holds more of the words', async () => {
  const search = createSearch(
    await managerOf({
      x: [
        tool('blog', 'Has recent posts and news.'),
        tool('news', 'Headlines.'),
        tool('other', ''),
      ],
    }),
  );
  expect((await search.find('recent news'))[0]?.tool.name).toBe('x__news');
});

test('gives every match once, with falling scores from 0 to 1, past a hundred too', async () => {
  const many = Array.from({ length: 130 }, (_, n) => tool(`t${n}`, n % 2 ? 'weather' : 'git'));
  const search = createSearch(await managerOf({ many }));
  const found = await search.find('Use git. Check the weather.', { limit: 500 });
  expect(new Set(found.map(({ tool }) => tool.name)).size).toBe(130);
  const scores = [1, ...found.map(({ score }) => score), 0];
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
});

test('the end of a long task reaches an embedder with a small window, at a bounded cost', async () => {
  const asked: string[] = [];
  const warnings: string[] = [];
  const embedder: Embedder = {
    async embed(texts, kind) {
      if (kind === 'query') asked.push(...texts);
      return texts.map((text) =>
        /forecast|weather|umbrella/.test(text.slice(0, 400)) ? [1, 0] : [0, 0],
      );
    },
  };
  const options = { embedder, onWarning: (message: string) => warnings.push(message) };
  expect(await names(`${filler(40)} Do I need an umbrella?`, 1, options)).toEqual(['forecast']);
  expect(warnings).toEqual([]);
  asked.length = 0;
  expect(await names(`${filler(5000)} Do I need an umbrella?`, 1, options)).toEqual(['forecast']);
  expect(asked).toHaveLength(64);
  expect(warnings).toEqual([expect.stringContaining('by keywords alone')]);
});

test('a long query lets the event loop turn, and stops when it is cancelled', async () => {
  const embed = vi.fn<Embedder['embed']>(async (texts) => texts.map(() => [1]));
  const search = await searchOf({ embedder: { embed } });
  // Every step then seems slow, however fast the machine is.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  try {
    const stop = new AbortController();
    setTimeout(() => stop.abort());
    await expect(search.find(filler(70), { signal: stop.signal })).rejects.toMatchObject({
      code: 'CANCELLED',
    });
    await search.find(filler(70));
  } finally {
    clock.mockRestore();
  }
  expect(embed.mock.calls.map(([, kind]) => kind)).toEqual(['tool', 'query']);
});

test('a long query without a word finds nothing, and the embedder is not asked', async () => {
  const embed = vi.fn<Embedder['embed']>();
  expect(await names('?! '.repeat(500), 5, { embedder: { embed } })).toEqual([]);
  expect(embed).not.toHaveBeenCalled();
});

test('the final choice sees the end of a long task, but not all of it', async () => {
  let seen = '';
  const model: Model = {
    async complete({ prompt }) {
      seen = prompt;
      return '["sky__forecast"]';
    },
  };
  expect(await names(`${filler(5000)} And the weather?`, 5, { model })).toEqual(['forecast']);
  expect(seen).toContain('And the weather?');
  expect(seen.length).toBeLessThan(30_000);
});

test('search mode takes a query of 200,000 characters', async () => {
  const mode = searchMode(await managerOf(lists()));
  const found = await mode.callTool('search_tools', { query: ' weather'.padStart(200_000, 'x') });
  expect(found.structuredContent).toMatchObject({ tools: [{ name: 'sky__forecast' }] });
});
