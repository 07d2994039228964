import { EventEmitter, once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { clientOf, listening, managerOfTools, overHttp, post } from '../test/gateways.js';
import type { ServeHttpOptions } from './options.js';

const verify: ServeHttpOptions['verify'] = ({ token }) => ({ id: `${token}` });

async function gatewayWith(options: ServeHttpOptions) {
  const calls = new EventEmitter();
  const called = once(calls, 'call');
  const manager = await managerOfTools([{ name: 'hang', inputSchema: {} }], () => {
    calls.emit('call');
    return new Promise(() => {});
  });
  const { url } = await listening(manager, options);

  async function open(caller = 'ada') {
    const headers = new Headers({ authorization: `Bearer ${caller}` });
    headers.set('content-type', 'application/json');
    let id = 0;
    async function send(method: string, params = {}, signal?: AbortSignal) {
      const body = JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params });
      const response = await fetch(url, { method: 'POST', headers, body, signal });
      await response.text();
      return response;
    }
    const opened = await send('initialize', { protocolVersion: '2025-06-18' });
    headers.set('mcp-session-id', `${opened.headers.get('mcp-session-id')}`);
    async function stream() {
      const response = await fetch(url, { headers });
      onTestFinished(async () => void (await Promise.allSettled([response.body?.cancel()])));
    }
    return { status: opened.status, send, stream, isOpen: async () => (await send('ping')).ok };
  }

  /** Opens sessions with a stream each until one is refused, and says how many it got. */
  async function takeAll(caller: string): Promise<number> {
    const session = await open(caller);
    if (session.status === 429) return 0;
    await session.stream();
    return 1 + (await takeAll(caller));
  }
  return { url, open, takeAll, called };
}

test('the sessions that a stock client leaves behind make room, and only its own do', async () => {
  const { url, open } = await gatewayWith({ verify, limits: { sessions: 5 } });
  const quiet = await open('bo');
  for (let job = 0; job < 12; job++)
    await (await clientOf('legacy', overHttp(url, 'ada'))).client.close();
  expect((await open('cy')).status).toBe(200);
  expect(await quiet.isOpen()).toBe(true);
});

test('with no authentication, the session that has been idle for longest makes room', async () => {
  const { open } = await gatewayWith({ limits: { sessions: 2 } });
  const [first, second] = [await open(), await open()];
  await first.isOpen();
  expect((await open()).status).toBe(200);
  expect([await first.isOpen(), await second.isOpen()]).toEqual([true, false]);
});

test('a session with a stream, or with a call whose connection broke, is not idle', async () => {
  const { open, called } = await gatewayWith({ limits: { sessions: 2 } });
  const [streaming, calling] = [await open(), await open()];
  await streaming.stream();
  const connection = new AbortController();
  const call = calling.send('tools/call', { name: 's__hang' }, connection.signal);
  await called;
  connection.abort();
  await expect(call).rejects.toThrow();
  await streaming.isOpen();
  expect((await open()).status).toBe(429);
  expect([await streaming.isOpen(), await calling.isOpen()]).toEqual([true, true]);
});

test("a caller that keeps its sessions busy takes neither all places nor another's only one", async () => {
  const { open, takeAll } = await gatewayWith({ verify, limits: { sessions: 30 } });
  const quiet = await open('bo');
  expect(await takeAll('ada')).toBe(27);
  expect(await takeAll('cy')).toBe(1);
  expect((await open('di')).status).toBe(200);
  expect(await quiet.isOpen()).toBe(true);
});

test("a caller's own idle session makes room under its own limit, also for a subscription", async () => {
  const { url, open } = await gatewayWith({ verify, limits: { sessionsPerCaller: 1 } });
  const [other, first, second] = [await open('bo'), await open(), await open()];
  expect([await first.isOpen(), await second.isOpen()]).toEqual([false, true]);
  const headers = { authorization: 'Bearer ada', accept: 'text/event-stream, application/json' };
  await post(url, 'subscriptions/listen', { notifications: {} }, headers);
  expect([await second.isOpen(), await other.isOpen()]).toEqual([false, true]);
});
