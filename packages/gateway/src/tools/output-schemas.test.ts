import { expect, test } from 'vitest';
import { listening, overHttp, overStdio, post, textOf } from '../../test/gateways.js';
import { answerOf, sloppyManager, watchedClient } from '../../test/watched-clients.js';

const quiet = { onError() {} };
const inputSchema = { type: 'object' };
const saying = (text: string) => ({ content: [{ type: 'text', text }] });
const typed = (name: string, properties: object, more = {}) => ({
  name,
  inputSchema,
  outputSchema: { type: 'object', properties, ...more },
});
const count = typed(
  'count',
  { n: { type: 'integer' }, note: { type: 'string' } },
  { required: ['n'] },
);

async function listed(tools: unknown[], line: '1.x' | '2.x' = '1.x') {
  const { manager, set } = await sloppyManager();
  await set(tools);
  const watched = await watchedClient(line, '2025-11-25', overStdio(manager, quiet));
  return { manager, set, ...watched, tools: (await watched.client.listTools()).tools };
}

test.for(['1.x', '2.x'] as const)(
  'a result that misses its schema reaches the %s client',
  async (line) => {
    const stamp = typed('stamp', { at: { format: 'date-time' }, cost: { multipleOf: 0.01 } });
    const { say, received } = await listed([count, stamp], line);
    const sound = { ...saying('nine'), structuredContent: { n: 9 } };
    expect(await say(sound, 'count')).toEqual(sound);
    expect(await say({ ...sound, structuredContent: { n: 9, note: null } }, 'count')).toEqual(
      sound,
    );
    expect(await say({ ...sound, structuredContent: '{"n":9}' }, 'count')).toEqual(sound);
    await say(saying('{"n":8123456789012345677}'), 'count');
    expect(received.at(-1)).toContain('"structuredContent":{"n":8123456789012345677}');

    const textOnly = await say(saying('nine pots'), 'count');
    expect(textOnly.isError).toBe(true);
    expect(textOf(textOnly)).toMatch(/^nine pots\nThe tool ran .* no structured content\.$/);
    const wrong = await say({ ...sound, structuredContent: { n: 'ten' } }, 'count');
    expect(textOf(wrong)).toMatch(/^nine\n{"n":"ten"}\n.* n must be integer\.$/);
    // The stock clients check formats, and divide in floating point.
    for (const structuredContent of [{ at: '2025-01-02T03:04:05' }, { cost: 19.99 }]) {
      const result = await say({ content: [], structuredContent }, 'stamp');
      expect(textOf(result)).toContain(JSON.stringify(structuredContent));
    }
  },
);

test('a result is held to the schema that its client was shown', async () => {
  const { manager, set, client, say } = await listed([count]);
  await set([{ name: 'count', inputSchema }]);
  expect(textOf(await say(saying('nine pots'), 'count'))).toContain('nine pots');
  await client.listTools();
  expect(await say(saying('nine pots'), 'count')).toEqual(saying('nine pots'));

  await set([count]);
  const old = await watchedClient('1.x', '2025-03-26', overStdio(manager, quiet));
  await old.client.listTools();
  expect(await old.say(saying('nine pots'), 'count')).toEqual(saying('nine pots'));

  // This client may have got the list from another replica.
  const { url } = await listening(manager, quiet);
  const params = { name: 's__count', arguments: { answer: answerOf(saying('nine pots')) } };
  expect((await post(url, 'tools/call', params)).result.isError).toBe(true);
});

test.for(['1.x', '2.x'] as const)(
  'no schema costs the %s client its list or another tool',
  async (line) => {
    const $id = 'https://shed.example/result';
    const { tools, say } = await listed(
      [
        typed('a', { n: { type: 'string' } }, { $id }),
        typed('b', { n: { type: 'integer' } }, { $id }),
        typed('c', {}, { $schema: 'http://json-schema.org/draft-04/schema#', required: null }),
        typed('d', { n: { pattern: '^\\_' } }),
        typed('e', { n: { id: 'old' } }),
      ],
      line,
    );
    const shown = tools.filter((tool) => tool.outputSchema).map(({ name }) => name);
    expect(shown).toEqual(['s__a', 's__b', 's__c']);
    const result = { content: [], structuredContent: { n: 9 } };
    for (const name of ['b', 'c', 'd', 'e']) expect(await say(result, name)).toEqual(result);
  },
);

test('a tool whose header marks break the rules is still offered on HTTP', async () => {
  const { manager, set } = await sloppyManager();
  const properties = { answer: { type: 'string', 'x-mcp-header': 'Two words' } };
  await set([{ name: 'marked', inputSchema: { type: 'object', properties } }]);
  const { url } = await listening(manager, quiet);
  const { client, say } = await watchedClient('2.x', '2026-07-28', overHttp(url));
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('s__marked');
  expect(textOf(await say(saying('a'), 'marked'))).toBe('a');
});
