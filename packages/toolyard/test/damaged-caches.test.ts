import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheStore } from '@toolyard/core';
import { fileStore } from '@toolyard/sdk/node';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { createToolyard } from '../src/index.js';

const entriesIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(folder, name));

async function holding(content: string | Uint8Array) {
  const folder = scratchFolder();
  const store = fileStore(folder);
  await store.set('key', { version: 1 });
  const [file = ''] = entriesIn(folder);
  writeFileSync(file, content);
  return { cache: cacheStore(store), file };
}

test.for(['{"version":1,"val', '[]', '{"version":1}', '{"version":0}', Buffer.of(0xff, 0, 0xc3)])(
  'a cache takes %s for absent, and replaces it',
  async (content) => {
    expect(await (await holding(content)).cache.get('key')).toBeUndefined();
    const { cache } = await holding(content);
    await cache.set('key', { version: 1, fresh: true });
    expect(await cache.get('key')).toEqual({ version: 1, fresh: true });
  },
);

test.for(['{"version":2}', '{"version":1,"value":{"version":2}}'])(
  'a cache leaves the later %s alone',
  async (content) => {
    const { cache, file } = await holding(content);
    await Promise.allSettled([cache.get('key'), cache.set('key', { version: 1 })]);
    expect(readFileSync(file, 'utf8')).toBe(content);
  },
);

test('a damaged list of tools is saved anew in silence, and a damaged checklist is kept', async () => {
  const folder = scratchFolder();
  const warnings: string[] = [];
  async function addItem() {
    await using toolyard = await createToolyard({
      config: { extensions: { todo: { type: 'platform' } } },
      store: fileStore(folder),
      onUnheardWarning: ({ message }) => warnings.push(message),
    });
    const result = await toolyard.callTool('todo__todo_add', { text: 'x' }, { session: 'one' });
    await expect.poll(() => texts().join()).toContain('"key":"tools/');
    return result;
  }
  const texts = () => entriesIn(folder).map((file) => readFileSync(file, 'utf8'));
  await addItem();
  for (const file of entriesIn(folder)) writeFileSync(file, '{"vers');
  const outcome = await addItem().then(JSON.stringify, String);
  expect(outcome).toContain('left as it is');
  expect(warnings).toEqual([]);
  expect(texts().filter((text) => text === '{"vers')).toHaveLength(1);
});
