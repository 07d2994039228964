import type { Guard, Model } from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import { managerOf, tool } from '../test/manager-of.js';
import { createSearch, type Embedder, type FindOptions, type ToolSearch } from './index.js';

const zipCode = { type: 'object', properties: { zipCode: { description: 'Postal area' } } };
const lists = () => ({
  files: [
    tool('readTextFile', 'Gives the contents.'),
    tool('delete_file', 'Removes a file for good.'),
  ],
  sky: [tool('forecast', 'Tells the weather.', { inputSchema: zipCode })],
  rail: [tool('tickets', '查询火车余票信息'), tool('stations', '获取城市的车站列表')],
  GitHub: [tool('open_issue', 'Reports a défaut.')],
});
const names = async (search: ToolSearch, query: string, options?: FindOptions) =>
  (await search.find(query, options)).map((match) => match.tool.name);

describe('keywords', () => {
  test.for([
    ['reading texts', 'files__readTextFile'],
    ['please remove my files', 'files__delete_file'],
    ['zip code', 'sky__forecast'],
    ['postal', 'sky__forecast'],
    ['帮我查一下明天的火车票', 'rail__tickets'],
    ['北京有哪些车站', 'rail__stations'],
    ['github', 'github__open_issue'],
    ['DEFAUT', 'github__open_issue'],
    ['ｗｅａｔｈｅｒ', 'sky__forecast'],
    ['forec', 'sky__forecast'],
    ['wether', 'sky__forecast'],
    ['fore cast', 'sky__forecast'],
    ['delte a file', 'files__delete_file'],
    ['erase it', 'files__delete_file'],
    ['删除文件', 'files__delete_file'],
    ['a train', 'rail__tickets'],
    ['read /weather/forecast.txt', 'files__readTextFile'],
    ['files__readTextFile', 'files__readTextFile'],
  ] as const)('%s finds %s first', async ([query, name]) => {
    expect((await names(createSearch(await managerOf(lists())), query))[0]).toBe(name);
  });

  test('finds nothing for an empty or unrelated query, and refuses bad options', async () => {
    const search = createSearch(await managerOf(lists()));
    for (const query of ['', ' ', 'the', 'xylophone']) expect(await search.find(query)).toEqual([]);
    expect(await search.find('file', { limit: 1 })).toHaveLength(1);
    await expect(search.find('file', { limit: 0 })).rejects.toMatchObject({
      code: 'INVALID_ARGUMENTS',
    });
    await expect(search.find('x'.repeat(200_001))).rejects.toMatchObject({ code: 'TOO_LARGE' });
    await expect(search.find('file', { signal: AbortSignal.abort() })).rejects.toMatchObject({
      code: 'CANCELLED',
    });
  });

  test('not_for lowers a match and never makes one', async () => {
    const _meta = { 'toolyard/not_for': 'Translation' };
    const search = createSearch(
      await managerOf({
        aa: [tool('edit', 'Rewrites text', { _meta })],
        bb: [tool('edit', 'Rewrites text')],
      }),
    );
    expect(await names(search, 'translate text')).toEqual(['bb__edit', 'aa__edit']);
    expect(await names(search, 'translate')).toEqual([]);
    const [first, second] = await search.find('text');
    expect(first?.score).toBe(second?.score);
  });

  test('a hidden tool is neither found nor sways a score', async () => {
    const guard: Guard = {
      list: (tools, { caller }) => tools.filter(({ name }) => !caller || !name.includes('delete')),
    };
    const guarded = createSearch(await managerOf(lists(), { guards: [guard] }));
    const without = createSearch(await managerOf({ ...lists(), files: lists().files.slice(0, 1) }));
    expect(await names(guarded, 'delete file')).toContain('files__delete_file');
    expect(await guarded.find('delete file', { caller: { id: 'guest' } })).toEqual(
      await without.find('delete file'),
    );
  });
});

describe('with an embedder', () => {
  function topicEmbedder(seen: string[] = []): Embedder {
    return {
      async embed(texts, kind) {
        if (kind === 'tool') seen.push(...texts);
        return texts.map((text) =>
          [/weather|umbrella/, /file/i, /./].map((topic) => Number(topic.test(text))),
        );
      },
    };
  }

  test('finds by meaning, follows the list, and embeds only what changed', async () => {
    const seen: string[] = [];
    const current = lists();
    const manager = await managerOf(current);
    const search = createSearch(manager, { embedder: topicEmbedder(seen) });
    const [found] = await Promise.all([names(search, 'umbrella'), names(search, 'file')]);
    expect(found[0]).toBe('sky__forecast');
    expect(new Set(seen).size).toBe(seen.length);

    seen.length = 0;
    current.sky = [tool('tides', 'High water')];
    await manager.addExtension({ type: 'list', name: 'sky', revision: 2 });
    await manager.removeExtension('rail');
    const after = await names(search, 'water', { limit: 20 });
    expect(after[0]).toBe('sky__tides');
    expect(after).toHaveLength(4);
    expect(seen).toEqual(['tides', 'High water']);
  });

  test('not_for lowers a match by meaning too', async () => {
    const _meta = { 'toolyard/not_for': 'weather' };
    const manager = await managerOf({
      aa: [tool('ask', 'Answers', { _meta })],
      bb: [tool('ask', 'Answers')],
    });
    expect(await names(createSearch(manager, { embedder: topicEmbedder() }), 'umbrella')).toEqual([
      'bb__ask',
      'aa__ask',
    ]);
  });

  test('falls back on keywords with a warning, and tries the embedder again', async () => {
    const warnings: string[] = [];
    const embedder: Embedder = {
      embed: (texts, kind) =>
        warnings.length ? topicEmbedder().embed(texts, kind) : Promise.reject(new Error('offline')),
    };
    const search = createSearch(await managerOf(lists()), {
      embedder,
      onWarning: (message) => warnings.push(message),
    });
    expect(await names(search, 'weather')).toEqual(['sky__forecast']);
    expect(warnings).toEqual([expect.stringContaining('offline')]);
    expect((await names(search, 'umbrella'))[0]).toBe('sky__forecast');
  });
});

describe('the final choice', () => {
  test('sees only the shortlist, and can add nothing to it', async () => {
    let seen = '';
    const model: Model = {
      async complete({ prompt }) {
        seen = prompt;
        return 'Sure:\n```json\n["sky__forecast", "files__readTextFile"]\n```';
      },
    };
    expect(await names(createSearch(await managerOf(lists()), { model }), 'file')).toEqual([
      'files__readTextFile',
    ]);
    expect(seen).toContain('files__delete_file');
    expect(seen).not.toContain('forecast');
  });

  test.for([
    ['fails', (): Promise<string> => Promise.reject(new Error('down'))],
    ['rambles', async (): Promise<string> => 'No idea.'],
    ['hangs', () => new Promise<string>(() => {})],
  ] as const)('leaves the shortlist standing when the model %s', async ([, complete]) => {
    const manager = await managerOf(lists());
    const search = createSearch(manager, { model: { complete }, modelTimeoutMs: 20 });
    expect(await search.find('file')).toEqual(await createSearch(manager).find('file'));
  });
});

test('a word counts for more than its synonym, and not_for heeds both', async () => {
  const search = createSearch(
    await managerOf({
      x: [
        tool('a', 'Erases a folder.'),
        tool('b', 'Deletes a folder.'),
        tool('c', 'Deletes a folder.', { _meta: { 'toolyard/not_for': 'Photos' } }),
      ],
    }),
  );
  expect(await names(search, 'delete 文件夹')).toEqual(['x__b', 'x__c', 'x__a']);
  expect(await names(search, 'delete a picture folder')).toEqual(['x__b', 'x__a', 'x__c']);
});
