import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { managerOf, managerOfTools } from '../../test/gateways.js';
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
