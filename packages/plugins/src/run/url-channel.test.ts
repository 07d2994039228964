import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { openYard, serve, writePlugin } from '../../test/yard.js';
import type { Message } from '../worker/protocol.js';

test('a url plugin keeps its connection, and a lower version takes over when it is down', async () => {
  const { server, url, stop } = await serve(async (request, response) => {
    const { id, params } = (await json(request)) as Message;
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result: params }, null, 2));
  });
  let connections = 0;
  server.on('connection', () => connections++);
  const root = scratchFolder();
  writePlugin(root, 'old');
  writePlugin(root, 'new', { version: '1.1.0', requires: { config: ['a'] }, run: { url } });
  const { manager, value } = await openYard({ scan: root, config: { demo: { echo: { a: 1 } } } });
  for (let n = 0; n < 10; n++) {
    expect(await value('demo__echo', { n })).toMatchObject({
      version: '1.1.0',
      config: { a: 1 },
      arguments: { n },
    });
  }
  expect(connections).toBeLessThanOrEqual(2);
  await stop();
  await expect
    .poll(() => manager.callTool('demo__echo'))
    .toMatchObject({
      structuredContent: { version: '1.0.0' },
      _meta: { 'toolyard/served_by': {} },
    });
});

test('a streamed answer may report progress and use services; a silent one times out', async () => {
  const line = (message: object) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
  let finish = (_result: unknown) => {};
  const { url } = await serve(async (request, response) => {
    const { id, method, params, result } = (await json(request)) as Message;
    if (method === undefined) finish(result);
    if (method !== 'call') return void response.end(method ? line({ id, result: null }) : '');
    if (Object(params).arguments.hang) return;
    response.setHeader('content-type', 'application/x-ndjson');
    response.write(line({ method: 'progress', params: { call: id, progress: 1 } }));
    response.write(
      line({
        id: 'q',
        method: 'service',
        params: { call: id, service: 'queue', method: 'push', arguments: ['jobs', 1] },
      }),
    );
    finish = (length) => response.end(line({ id, result: { length } }));
  });
  const fields = { run: { url }, requires: { services: ['queue'] }, limits: { timeout: 1 } };
  const { value } = await openYard({ paths: writePlugin(scratchFolder(), 'a', fields) });
  const seen: unknown[] = [];
  await expect(value('demo__echo', { hang: true })).rejects.toMatchObject({ code: 'TIMEOUT' });
  expect(await value('demo__echo', {}, { onProgress: (one) => seen.push(one) })).toEqual({
    length: 1,
  });
  expect(seen).toEqual([{ progress: 1 }]);
});
