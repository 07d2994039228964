import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { ConnectContext } from '@toolyard/core';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { clientOf, entry, managerOf, managerOfTools, overStdio } from '../../test/gateways.js';
import { serveStdio } from './serve-stdio.js';

test('whatever is no request is answered as such, and stray responses are not', async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  input.end(
    [
      '{"broken',
      '{"id":1,"method":"ping"}',
      '{"jsonrpc":"2.0","id":2}',
      '{"jsonrpc":"2.0","id":3,"method":7}',
      '{"jsonrpc":"2.0","id":{},"method":"ping"}',
      '{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"No."}}',
      '{"jsonrpc":"2.0","id":4,"method":"ping"}',
    ].join('\n'),
  );
  await serveStdio(await managerOf(), { input, output });
  const answers = (await text(output.end()))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(answers.map(({ id, error }) => [id, error?.code])).toEqual([
    [null, -32700],
    [1, -32600],
    [2, -32600],
    [3, -32600],
    [null, -32600],
    [4, undefined],
  ]);
});

test('the last progress is not written together with the result', async () => {
  const manager = await managerOfTools([{ name: 'go', inputSchema: {} }], (_name, _args, call) => {
    call.notify({ type: 'progress', progress: 1 });
    return { content: [] };
  });
  const [input, output] = [new PassThrough(), new PassThrough()];
  const chunks: string[] = [];
  output.on('data', (chunk) => chunks.push(`${chunk}`));
  const params = { name: 's__go', _meta: { progressToken: 1 } };
  input.end(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }));
  await serveStdio(manager, { input, output });
  await expect.poll(() => chunks.join('')).toContain('"result"');
  expect(chunks.find((chunk) => chunk.includes('notifications/progress'))).not.toContain(
    '"result"',
  );
});

test("a client may give a question's id back as a string", async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const send = (message: object) =>
    input.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const serving = serveStdio(await managerOf(entry('legacy')), { input, output });
  send({
    id: 'open',
    method: 'initialize',
    params: { protocolVersion: '2025-11-25', capabilities: { elicitation: {} } },
  });
  let answer: unknown;
  for await (const line of createInterface({ input: output })) {
    const { id, method, result } = JSON.parse(line);
    if (id === 'open') send({ id: 'call', method: 'tools/call', params: { name: 's__ask' } });
    if (method === 'elicitation/create')
      send({ id: `${id}`, result: { action: 'accept', content: { name: 'Ada' } } });
    if (id !== 'call') continue;
    answer = result.content[0].text;
    break;
  }
  output.resume();
  input.end();
  await serving;
  expect(answer).toBe('Who? Ada');
});

test("a client on streams of its own hears no log of another caller's", async () => {
  let log: ConnectContext['log'] | undefined;
  const connect = async (_: unknown, context: ConnectContext) => {
    log = context.log;
    return {
      listTools: async () => [],
      callTool: async () => ({ content: [] }),
      close: async () => {},
    };
  };
  const manager = await managerOf(
    { type: 'own', name: 's' },
    { transports: [{ apiVersion: 1, type: 'own', config: z.object({}), connect }] },
  );
  const { client } = await clientOf('legacy', overStdio(manager));
  const heard: unknown[] = [];
  client.setNotificationHandler('notifications/message', ({ params }) => void heard.push(params));
  expect(log).toBeDefined();
  log?.({ level: 'info', message: "Done with Ada's request." });
  await client.ping();
  expect(heard).toEqual([]);
});
