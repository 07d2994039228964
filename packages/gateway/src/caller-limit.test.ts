import { expect, test } from 'vitest';
import * as z from 'zod';
import { listening, managerOf } from '../test/gateways.js';

/** A gateway whose one tool never answers, and whose every `note://` URI can be subscribed to. */
async function sessions() {
  let calls = 0;
  const connect = async () => ({
    listTools: async () => [{ name: 'hang', inputSchema: {} }],
    callTool: () => new Promise<never>(() => calls++),
    resources: {
      list: async () => [],
      listTemplates: async () => [{ uriTemplate: 'note://{id}', name: 'note' }],
      read: async () => ({ contents: [] }),
      subscribe: async () => async () => {},
    },
    close: async () => {},
  });
  const manager = await managerOf(
    { type: 'own', name: 's' },
    { transports: [{ apiVersion: 1, type: 'own', config: z.object({}), connect }] },
  );
  const { url } = await listening(manager, {
    verify: ({ token }) => ({ id: `${token}` }),
    limits: { rate: 1e6 },
  });
  async function open(caller: string) {
    const headers = new Headers({ authorization: `Bearer ${caller}` });
    headers.set('content-type', 'application/json');
    let id = 0;
    const request = (method: string, params: object) => ({
      jsonrpc: '2.0',
      id: ++id,
      method,
      params,
    });
    const send = (body: object, signal?: AbortSignal) =>
      fetch(url, { method: 'POST', headers, body: JSON.stringify(body), signal });
    const opened = await send(request('initialize', { protocolVersion: '2025-03-26' }));
    headers.set('mcp-session-id', `${opened.headers.get('mcp-session-id')}`);
    return {
      ask: async (method: string, params = {}) => (await send(request(method, params))).text(),
      hundred: (method: string, params: () => object, signal?: AbortSignal) =>
        send(
          Array.from({ length: 100 }, () => request(method, params())),
          signal,
        ),
      end: () => fetch(url, { method: 'DELETE', headers }),
    };
  }
  return { open, calls: () => calls };
}

test("a caller's requests in flight are bounded, also once their connections have closed", async () => {
  const { open, calls } = await sessions();
  const [first, second, other] = [await open('ada'), await open('ada'), await open('bo')];
  const connections = new AbortController();
  const sent = Promise.allSettled(
    Array.from({ length: 100 }, () =>
      first.hundred('tools/call', () => ({ name: 's__hang' }), connections.signal),
    ),
  );
  await expect.poll(calls, { timeout: 30_000 }).toBe(10_000);
  connections.abort();
  await sent;
  expect(await second.ask('ping')).toContain('10000 requests in flight');
  expect(await other.ask('ping')).toContain('"result"');
  await first.end();
  await expect.poll(() => second.ask('ping')).toContain('"result"');
});

test("a caller's subscriptions are bounded over all its sessions, and so is their URI", async () => {
  const { open } = await sessions();
  const late = await open('ada');
  let count = 0;
  const next = () => ({ uri: `note://${count++}` });
  const full = await Promise.all(Array.from({ length: 20 }, () => open('ada')));
  for (const session of full) {
    for (let batch = 0; batch < 10; batch++)
      await (await session.hundred('resources/subscribe', next)).text();
  }
  expect(await late.ask('resources/subscribe', next())).toContain('20000 subscriptions');
  expect(await (await open('bo')).ask('resources/subscribe', next())).toContain('"result"');
  await full[0]?.end();
  expect(await late.ask('resources/subscribe', next())).toContain('"result"');
  const uri = `note://${'x'.repeat(9000)}`;
  expect(await late.ask('resources/subscribe', { uri })).toContain('8192 characters');
});
