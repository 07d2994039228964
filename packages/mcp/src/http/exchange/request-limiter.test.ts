import { expect, onTestFinished, test, vi } from 'vitest';
import {
  connect,
  echo,
  type Received,
  type Route,
  serve,
} from '../../../../transport-http/test/loopback.js';
import { newMcp, oldMcp } from '../../../../transport-http/test/mcp-routes.js';
import { agreeingUser, protectedServer } from '../../../../transport-http/test/oauth-provider.js';

function withFastClock(): void {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

/** A server that leaves the requests which `state.holds` picks unanswered. */
async function wedging(mcp: Route, holds: (received: Received) => boolean = () => false) {
  const state = { holds };
  const held: Received[] = [];
  const site = await serve((received) =>
    state.holds(received) ? held.push(received) : mcp(received),
  );
  const open = (part = '') =>
    held.filter(({ body, response }) => body.includes(part) && !response.closed).length;
  return { ...site, state, held, open };
}

test('cancellations that get no answer hold 16 sockets, for 10 s', async () => {
  const { uri, state, open, server } = await wedging(oldMcp());
  const manager = await connect({ uri });
  withFastClock();
  state.holds = () => true;
  const abort = new AbortController();
  const calls = Array.from({ length: 40 }, () =>
    manager.callTool('web__echo', { text: '' }, { signal: AbortSignal.any([abort.signal]) }),
  );
  await expect.poll(() => open('tools/call')).toBe(40);
  abort.abort();
  await Promise.allSettled(calls);
  await expect.poll(() => [open('tools/call'), open('cancelled')]).toEqual([0, 16]);
  vi.advanceTimersByTime(10_000);
  await expect.poll(open).toBe(0);
  state.holds = () => false;
  expect(await echo(manager)).toBe('hi');
  await manager.close();
  await expect.poll(() => new Promise((done) => server.getConnections((_, n) => done(n)))).toBe(0);
});

test('answers to a flood of pings hold 16 sockets, for 30 s', async () => {
  const { uri, seen, open } = await wedging(oldMcp(), ({ body }) => body.includes('"result"'));
  await connect({ uri });
  const stream = () => seen.find(({ request }) => request.method === 'GET')?.response;
  await expect.poll(() => stream()?.headersSent).toBe(true);
  withFastClock();
  const ping = (id: number) => `data: {"jsonrpc":"2.0","id":${id},"method":"ping"}\n\n`;
  stream()?.write(Array.from({ length: 100 }, (_, id) => ping(id)).join(''));
  await expect.poll(open).toBe(16);
  vi.advanceTimersByTime(30_000);
  await expect.poll(open).toBe(0);
});

test('a call that ends while it waits for its turn is never sent, nor is its cancellation', async () => {
  const { uri, count } = await serve(oldMcp());
  const manager = await connect({ uri }, { http: { maxRequests: 1 } });
  const abort = new AbortController();
  const first = manager.callTool('web__wait', {}, { signal: abort.signal }).catch(() => 'ended');
  await expect.poll(() => count('"wait"')).toBe(1);
  const late = manager.callTool('web__echo', { text: 'late' }, { timeoutMs: 30 });
  const patient = echo(manager);
  await expect(late).rejects.toMatchObject({ code: 'TIMEOUT' });
  abort.abort();
  expect([await first, await patient]).toEqual(['ended', 'hi']);
  await expect.poll(() => count('notifications/cancelled')).toBe(1);
  expect(count('"late"')).toBe(0);
});

test('a call that ends while it waits for a token is not sent again, by any fetch', async () => {
  const { uri, access, state, server } = await protectedServer();
  const deaf = (url: string | URL, init?: RequestInit) => fetch(url, { ...init, signal: null });
  const manager = await connect({ uri }, { http: { oauth: agreeingUser, fetch: deaf } });
  const abort = new AbortController();
  access.clear();
  state.beforeToken = async () => abort.abort();
  const late = manager.callTool('web__echo', { text: 'late' }, { signal: abort.signal });
  await expect(late).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(await echo(manager)).toBe('hi');
  expect(server.count('"late"')).toBe(1);
});

test.each<[string, () => Route, (received: Received) => boolean]>([
  ['GET stream', oldMcp, ({ request }) => request.method === 'GET'],
  ['subscription', newMcp, ({ body }) => body.includes('subscriptions/listen')],
])('a %s that is not opened in 30 s is hung up on and tried again', async (_, create, holds) => {
  const { uri, held, open } = await wedging(create(), holds);
  withFastClock();
  const connecting = connect({ uri, startup_timeout: 600 });
  await expect.poll(open).toBe(1);
  await vi.advanceTimersByTimeAsync(30_000);
  await connecting;
  await expect.poll(() => [held.length, open()]).toEqual([2, 1]);
});

test('a request that has no caller is given up after 30 s', async () => {
  const { uri, open } = await wedging(oldMcp(), ({ body }) => body.includes('logging/setLevel'));
  withFastClock();
  await connect({ uri });
  await expect.poll(open).toBe(1);
  vi.advanceTimersByTime(30_000);
  await expect.poll(open).toBe(0);
});

test('a stream that is left open after a new session has begun is closed', async () => {
  const mcp = oldMcp();
  const { uri, state, open, count } = await wedging(mcp);
  const manager = await connect({ uri });
  await expect.poll(() => count('logging/setLevel')).toBe(1);
  await echo(manager);
  state.holds = ({ body, response }) => {
    if (!body.includes('logging/setLevel')) return false;
    const answer = JSON.stringify({ jsonrpc: '2.0', id: JSON.parse(body).id, result: {} });
    response.setHeader('content-type', 'text/event-stream').write(`data: ${answer}\n\n`);
    return true;
  };
  mcp.forget();
  expect(await echo(manager)).toBe('hi');
  expect(count('logging/setLevel')).toBe(2);
  await expect.poll(open).toBe(0);
});
