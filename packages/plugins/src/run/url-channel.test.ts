import { json } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { openYard, serve, writePlugin } from '../../test/yard.js';
import type { Message } from '../worker/protocol.js';
import { openUrl } from './url-channel.js';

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

test("a busy url plugin's Retry-After reaches the caller", async () => {
  const { url } = await serve(async (request, response) => {
    const { id, method } = (await json(request)) as Message;
    if (method === 'call') response.writeHead(429, { 'retry-after': '7' }).end();
    else response.end(JSON.stringify({ jsonrpc: '2.0', id, result: null }));
  });
  const { value } = await openYard({ paths: writePlugin(scratchFolder(), 'a', { run: { url } }) });
  await expect(value()).rejects.toMatchObject({
    code: 'UNAVAILABLE',
    details: { retryAfterMs: 7000 },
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

test('a service that takes no cancellation and ends no stream is left with no socket', async () => {
  const held = { call: new Set<unknown>(), cancel: new Set<unknown>() };
  const { url } = await serve(async (request, response) => {
    const { id, method, params } = (await json(request)) as Message;
    const answer = `${JSON.stringify({ jsonrpc: '2.0', id, result: {} })}\n`;
    if (method !== 'call' && method !== 'cancel') return void response.end(answer);
    held[method].add(response.on('close', () => held[method].delete(response)));
    if (method === 'call' && !Object(params).arguments.hang)
      response.setHeader('content-type', 'application/x-ndjson').write(answer);
  });
  const { manager, value } = await openYard({
    paths: writePlugin(scratchFolder(), 'a', { run: { url }, limits: { concurrency: 20 } }),
  });
  await value('demo__echo', {});
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const aborts = Array.from({ length: 20 }, () => new AbortController());
  const calls = aborts.map(({ signal }) =>
    manager.callTool('demo__echo', { hang: true }, { signal }),
  );
  await expect.poll(() => held.call.size).toBeGreaterThanOrEqual(20);
  for (const abort of aborts) abort.abort();
  await Promise.allSettled(calls);
  await expect.poll(() => held.cancel.size).toBe(16);
  await vi.advanceTimersByTimeAsync(12_000);
  await expect.poll(() => held.cancel.size + held.call.size).toBe(0);
});

test('a flood in a streamed answer is read in turn with other work, and none of it is lost', async () => {
  const { url } = await serve((_request, response) => {
    response.setHeader('content-type', 'application/x-ndjson');
    response.end(`${'x\n'.repeat(100_000)}{"jsonrpc":"2.0","id":1,"result":null}\n`);
  });
  const seen = { lines: 0, answered: false, mostInATurn: 0 };
  const channel = await openUrl(new URL(url), {
    printed: () => void seen.lines++,
    message: () => void Object.assign(seen, { answered: true }),
    failed() {},
    ended() {},
  });
  onTestFinished(() => channel.close());
  channel.send({ id: 1, method: 'call', params: {} });
  while (!seen.answered) {
    const before = seen.lines;
    await nextTurn();
    seen.mostInATurn = Math.max(seen.mostInATurn, seen.lines - before);
  }
  expect(seen.lines).toBe(100_000);
  // One chunk from the socket holds over 30,000.
  expect(seen.mostInATurn).toBeLessThan(30_000);
});
