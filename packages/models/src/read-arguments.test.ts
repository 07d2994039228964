import type { JsonObject } from '@toolyard/core';
import { searchMode } from '@toolyard/search';
import { expect, test } from 'vitest';
import { openShop } from '../test/shop.js';
import { anthropicTools, geminiTools, type OpenaiTools, openaiTools } from './index.js';

async function told({ run }: OpenaiTools, name: string, text: string) {
  const [answer] = await run({ tool_calls: [{ id: 'c', function: { name, arguments: text } }] });
  return answer?.content;
}

test('values of the wrong type are converted with all their digits, before guards see them', async () => {
  const seen: JsonObject[] = [];
  const { manager, ran } = await openShop({
    guards: [{ call: ({ args }) => void seen.push(args) }],
  });
  const args = '{"id":"8123456789012345677","note":3.10,"rush":"true","box":"{\\"tag\\":7}"}';
  await told(await openaiTools(manager), 'shop__order', args);
  await told(await openaiTools(manager), 'shop__order', JSON.stringify(args));
  await told(
    await openaiTools(searchMode(manager)),
    'call_tool',
    `{"name":"shop__order","arguments":${args}}`,
  );
  expect(ran).toEqual(
    Array(3).fill('order {"id":8123456789012345677,"note":"3.10","rush":true,"box":{"tag":"7"}}'),
  );
  expect(seen.map(({ rush }) => rush)).toEqual([true, true, true]);

  await manager.callTool('shop__order', { rush: 'true' });
  expect(ran.at(-1)).toBe('order {"rush":"true"}');
});

test("JSON text is read in the provider's terms", async () => {
  const { manager, ran } = await openShop();
  const { tools, run } = await anthropicTools(manager);
  const [renamed = ''] = Object.keys(Object(tools[0]?.input_schema).properties.box.properties);
  expect(renamed).not.toBe('size[cm]');
  const input = { box: JSON.stringify({ [renamed]: '3' }) };
  await run({ content: [{ type: 'tool_use', id: 'u', name: 'shop__order', input }] });
  const strict = await openaiTools(manager, { strict: true });
  await told(strict, 'shop__order', JSON.stringify({ id: null, box: '{"size[cm]":3,"tag":null}' }));
  expect(ran).toEqual(Array(2).fill('order {"box":{"size[cm]":3}}'));
});

test.for([3.1, 2 ** 63])('%d, which an SDK has parsed, is not taken for text', async (note) => {
  const { manager, ran } = await openShop();
  const { run } = await geminiTools(manager);
  const answers = await run({ parts: [{ functionCall: { name: 'shop__order', args: { note } } }] });
  expect(JSON.stringify(answers)).toContain('note must be string');
  expect(ran).toEqual([]);
});

test('a tool that is only for an app is not offered, run or suggested', async () => {
  const { manager, ran } = await openShop();
  const plain = await openaiTools(manager, { maxTools: 2 });
  const searching = await openaiTools(searchMode(manager));
  expect(plain.tools.map((tool) => tool.function.name)).toEqual(['shop__order', 'shop__quote']);
  const answers = [
    await told(plain, 'shop__orders', '{}'),
    await told(searching, 'shop__orders', '{}'),
    await told(searching, 'call_tool', '{"name":"shop__orders"}'),
  ];
  expect(answers).toEqual(Array(3).fill(expect.stringContaining('TOOL_NOT_FOUND')));
  expect(await told(plain, 'shop__orderz', '{}')).not.toContain('shop__orders');
  expect(await told(searching, 'search_tools', '{"query":"orders"}')).not.toContain('shop__orders');
  expect(ran).toEqual([]);

  await manager.callTool('shop__orders');
  expect(ran).toEqual(['orders {}']);
});
