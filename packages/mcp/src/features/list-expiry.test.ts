import type { JsonObject } from '@toolyard/core';
import { beforeEach, expect, test, vi } from 'vitest';
import { managerOf } from '../../test/managers.js';
import { connectPipe } from '../connect-pipe.js';
import type { Pipe } from '../pipe.js';

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  return () => vi.useRealTimers();
});
const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

/** A server of 2026-07-28 that never announces a change, whatever it says when asked to. */
async function serve(ttlMs: number | undefined, notices?: 'granted' | 'refused' | 'withheld') {
  const server = { name: 'old', mode: 'answers', asked: [] as unknown[], dropNotices() {} };
  const pipe: Pipe = {
    start: async () => {},
    close: async () => {},
    async send({ id, method }) {
      const answer = (result: JsonObject) =>
        pipe.onmessage?.({ jsonrpc: '2.0', id, result: { ...result, ttlMs } });
      const refuse = () =>
        pipe.onmessage?.({ jsonrpc: '2.0', id, error: { code: -32603, message: 'No.' } });
      const { name, mode } = server;
      server.asked.push(method);
      if (method === 'server/discover') {
        const capabilities = { tools: { listChanged: !!notices }, resources: {}, prompts: {} };
        answer({ supportedVersions: ['2026-07-28'], capabilities });
      } else if (method === 'subscriptions/listen') {
        if (notices === 'refused') return refuse();
        server.dropNotices = refuse;
        const notifications = { toolsListChanged: notices === 'granted' };
        pipe.onmessage?.(
          {
            jsonrpc: '2.0',
            method: 'notifications/subscriptions/acknowledged',
            params: { notifications },
          },
          { relatedRequestId: id },
        );
      } else if (id === undefined || mode === 'hangs') return;
      else if (mode === 'fails') refuse();
      else {
        const items = [{ name, uri: `a://${name}`, inputSchema: { type: 'object' } }];
        const lists = { tools: items, prompts: items, resources: items, resourceTemplates: [] };
        answer({ ...lists, content: [{ type: 'text', text: name }], contents: [], messages: [] });
      }
    },
  };
  const made = await managerOf((context) => connectPipe(() => pipe, context));
  server.name = 'new';
  const fetches = (list = 'tools') => server.asked.filter((one) => one === `${list}/list`).length;
  return { ...made, server, fetches };
}

test('a list is fetched when it is used after its time, and not before', async () => {
  const { names, fetches } = await serve(5000);
  await pass(4900);
  expect(await names()).toEqual(['old']);
  await pass(60_000);
  expect(fetches()).toBe(1);
  expect(await Promise.all([names(), names()])).toEqual([['new'], ['new']]);
  expect(fetches()).toBe(2);
});

test('an unknown name has the list fetched, once a second at most', async () => {
  const { text, fetches } = await serve(0);
  await pass(1000);
  expect(await text('s__new')).toBe('new');
  for (let tries = 0; tries < 25; tries++) {
    await expect(text('s__absent')).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
    await pass(100);
  }
  expect(fetches()).toBe(4);
});

test.for([
  [undefined, undefined, 'old'],
  [0, 'granted', 'old'],
  [0, 'refused', 'new'],
  [0, 'withheld', 'new'],
] as const)('with a ttlMs of %s and notices %s, the list is %s', async ([ttlMs, notices, name]) => {
  const { names } = await serve(ttlMs, notices);
  await pass(2000);
  expect(await names()).toEqual([name]);
});

test('the time counts again when the notices stop', async () => {
  const { names, server } = await serve(0, 'granted');
  await pass(2000);
  server.dropNotices();
  await pass(0);
  expect(await names()).toEqual(['new']);
});

test('a fetch that hangs or fails leaves the last list, and is made again on a later use', async () => {
  const { names, text, server, fetches } = await serve(0);
  server.mode = 'hangs';
  await pass(1000);
  const waiting = names();
  await pass(1000);
  expect([await waiting, await names()]).toEqual([['old'], ['old']]);
  server.mode = 'fails';
  await pass(120_000);
  expect([await names(), await names(), fetches()]).toEqual([['old'], ['old'], 3]);
  server.mode = 'answers';
  await pass(1000);
  expect(await text('s__new')).toBe('new');
});

test('the lists by which resources and prompts are routed expire too', async () => {
  const { manager, fetches } = await serve(0);
  const use = async () => {
    await Promise.all([manager.readResource('a://new'), manager.getPrompt('s__new')]);
    return [fetches('resources'), fetches('prompts')];
  };
  expect([await use(), await use()]).toEqual([
    [1, 1],
    [1, 1],
  ]);
  await pass(1000);
  expect([await use(), await use()]).toEqual([
    [2, 2],
    [2, 2],
  ]);
});
