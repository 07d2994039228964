import type { ServerResponse } from 'node:http';
import { describe, expect, test } from 'vitest';
import { connect, echo, entry, newManager, type Route, serve } from '../test/loopback.js';
import { ERAS, newMcp, oldMcp } from '../test/mcp-routes.js';

const WAIT_MS = 400;

describe('cookies', () => {
  test('each connection stays on the replica that its cookie names', async () => {
    const replicas = [oldMcp(), oldMcp()];
    const lanes: Record<string, Set<unknown>> = { web: new Set(), other: new Set() };
    let turn = 0;
    const server = await serve((received) => {
      const { cookie = '', 'x-entry': name } = received.request.headers;
      const lane = Number(/lane=(\d)/.exec(cookie)?.[1] ?? turn++ % 2);
      lanes[String(name)]?.add(lane);
      received.response.setHeader('set-cookie', [`lane=${lane}; Path=/`, 'seen=yes; HttpOnly']);
      return replicas[lane]?.(received);
    });
    const manager = await connect({ uri: server.uri, headers: { 'x-entry': 'web' } });
    const headers = { 'x-entry': 'other', Cookie: 'key=mine' };
    await manager.addExtension(entry({ name: 'other', uri: server.uri, headers }));
    for (let call = 0; call < 3; call++) expect(await echo(manager)).toBe('hi');
    await manager.callTool('other__echo', { text: 'hi' });
    expect(lanes).toEqual({ web: new Set([0]), other: new Set([1]) });
    expect(server.seen.at(-1)?.request.headers.cookie).toBe('key=mine; lane=1; seen=yes');

    await manager.restartExtension('web');
    expect(turn).toBe(3);
  });

  test('a cookie from a redirect is sent to its target, and a long one is masked', async () => {
    const mcp = newMcp();
    const server = await serve((received) => {
      const { request, response, body } = received;
      const { cookie } = request.headers;
      const gate = { location: '/mcp', 'set-cookie': 'pass=k2J9x7Qw4Lm8Zr5Tb1' };
      if (!cookie) return response.writeHead(307, gate).end();
      return body.includes('"odd"') ? response.writeHead(500).end(cookie) : mcp(received);
    });
    const manager = await connect({ uri: server.uri });
    await expect(echo(manager, 'odd')).rejects.toThrow('pass=***');
  });
});

/** Refuses the first requests that `isMeant`, and notes how long each next one took to come. */
async function busy(route: Route, isMeant: Route, { status = 503, refusals = 1 } = {}) {
  const times: number[] = [];
  const server = await serve((received) => {
    if (!isMeant(received) || times.push(performance.now()) > refusals) return route(received);
    return received.response.writeHead(status, { 'retry-after': `${WAIT_MS / 1000}` }).end();
  });
  const waited = () =>
    times.slice(1, refusals + 1).map((time, at) => time - (times[at] ?? 0) > WAIT_MS - 5);
  return { ...server, waited };
}

describe.each(ERAS)('Retry-After on %s', (revision, create) => {
  test.each([429, 503])('a start waits out a %i, and keeps the revision', async (status) => {
    const server = await busy(create(), () => true, { status });
    const manager = await connect({ uri: server.uri });
    expect(await echo(manager)).toBe('hi');
    expect(server.waited()).toEqual([true]);
    expect(server.seen.at(-1)?.request.headers['mcp-protocol-version']).toBe(revision);
  });

  test('the stream of notices is opened again no sooner', async () => {
    const server = await busy(
      create(),
      ({ request, body }) => request.method === 'GET' || body.includes('subscriptions/listen'),
    );
    await connect({ uri: server.uri });
    await expect.poll(server.waited, { timeout: 20_000 }).toEqual([true]);
  });
});

test('a start that cannot wait fails, and the manager tries again no sooner', async () => {
  const server = await busy(newMcp(), () => true, { status: 429, refusals: 2 });
  const manager = newManager({ restart: { retryMs: 1 } });
  await expect(
    manager.addExtension(entry({ uri: server.uri, startup_timeout: 3 })),
  ).rejects.toMatchObject({ code: 'START_FAILED', details: { retryAfterMs: WAIT_MS } });
  await expect.poll(() => manager.status()[0]?.state, { timeout: 20_000 }).toBe('ready');
  expect(server.waited()).toEqual([true, true]);
});

describe('a list of tools that is refused', () => {
  const isList: Route = ({ body }) => body.includes('tools/list');

  test.each([60, 3])('at a start with %i s to take is asked for no sooner', async (seconds) => {
    const server = await busy(newMcp(), isList);
    const manager = newManager({ restart: { retryMs: 1 } });
    const added = manager.addExtension(entry({ uri: server.uri, startup_timeout: seconds }));
    const [{ status }] = await Promise.allSettled([added]);
    expect(status).toBe(seconds === 60 ? 'fulfilled' : 'rejected');
    await expect.poll(() => manager.status()[0]?.state).toBe('ready');
    expect(server.waited()).toEqual([true]);
  });

  test('after a change is fetched again no sooner, and the last list stands', async () => {
    const change = { jsonrpc: '2.0', method: 'notifications/tools/list_changed' };
    const mcp = oldMcp();
    let stream: ServerResponse | undefined;
    let isChanged = false;
    const route: Route = (received) => {
      if (received.request.method !== 'GET') return mcp(received);
      stream = received.response.writeHead(200, { 'content-type': 'text/event-stream' });
      return stream.flushHeaders();
    };
    const server = await busy(route, (received) => isChanged && isList(received), { status: 429 });
    const manager = await connect({ uri: server.uri });
    const tools = await manager.listTools();
    const warned = new Promise((resolve) => manager.on('warning', resolve));
    await expect.poll(() => stream).toBeDefined();
    isChanged = true;
    stream?.write(`data: ${JSON.stringify(change)}\n\n`);
    await warned;
    expect(await manager.listTools()).toBe(tools);
    await expect.poll(server.waited).toEqual([true]);
  });
});

test.each([429, 503])('a broken answer is resumed after the wait of a %i', async (status) => {
  const mcp = oldMcp();
  let id: unknown;
  const route: Route = (received) => {
    const { request, response, body } = received;
    const events = () => response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (body.includes('tools/call')) {
      id = JSON.parse(body).id;
      return events().end('id: 1\ndata:\n\n');
    }
    if (!request.headers['last-event-id']) return mcp(received);
    const result = { content: [{ type: 'text', text: 'late' }] };
    return events().end(`data: ${JSON.stringify({ jsonrpc: '2.0', id, result })}\n\n`);
  };
  const server = await busy(route, ({ request }) => request.headers['last-event-id'], { status });
  expect(await echo(await connect({ uri: server.uri }))).toBe('late');
  expect(server.waited()).toEqual([true]);
});
