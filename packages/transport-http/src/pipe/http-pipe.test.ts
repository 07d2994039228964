import { once } from 'node:events';
import { type ExtensionManager, publicName } from '@toolyard/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, echo, type Route, sendJson, serve, textOf } from '../../test/loopback.js';
import { ERAS, newMcp, oldMcp } from '../../test/mcp-routes.js';

const EVENTS = { 'content-type': 'text/event-stream' };
const names = async (manager: ExtensionManager) => (await manager.listTools()).map((t) => t.name);

/** A server on which `route` gets the calls that say "odd". */
function withOddCalls(mcp: Route, route: Route) {
  return serve((received) => (received.body.includes('"odd"') ? route : mcp)(received));
}

describe.each(ERAS)('on %s', (revision, create) => {
  test.each([false, true])('a call is answered (as JSON: %s)', async (json) => {
    const server = await serve(create({ json }));
    const manager = await connect({ uri: server.uri });
    expect(await echo(manager, 'grüße 😀')).toBe('grüße 😀');
    const call = server.seen.find(({ body }) => body.includes('tools/call'));
    expect(call?.request.headers['mcp-protocol-version']).toBe(revision);
  });

  test('a server that is down is UNAVAILABLE, and is used again when it is up', async () => {
    const mcp = create();
    const server = await serve(mcp);
    const manager = await connect({ uri: server.uri });
    await echo(manager);
    await server.stop();
    mcp.forget();
    await expect(echo(manager)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    await expect(echo(manager)).rejects.toThrow(/ECONNREFUSED/);
    await server.start();
    expect(await echo(manager)).toBe('hi');
  });

  test.each<[string, Route]>([
    ['hangs up', ({ response }) => response.destroy()],
    ['ends its stream', ({ response }) => response.writeHead(200, EVENTS).end(': bye\n\n')],
    ['answers 500', ({ response }) => response.writeHead(500).end()],
    ['answers 503', ({ response }) => response.writeHead(503).end()],
  ])('a call is OUTCOME_UNKNOWN and is not sent again if the server %s', async (_, route) => {
    const server = await withOddCalls(create(), route);
    const manager = await connect({ uri: server.uri });
    await expect(echo(manager, 'odd')).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
    expect(await echo(manager)).toBe('hi');
    expect(server.count('"odd"')).toBe(1);
  });

  test('an idle stream that dies is reopened quietly, and missed changes are found', async () => {
    const mcp = create();
    const server = await serve(mcp);
    const manager = await connect({ uri: server.uri });
    const noise: unknown[] = [];
    manager.on('warning', (warning) => noise.push(warning));
    manager.on('status', ({ state }) => state === 'ready' || noise.push(state));
    const streams = () =>
      server.seen.filter(
        ({ request, body }) => request.method === 'GET' || body.includes('subscriptions/listen'),
      );
    await expect.poll(() => streams()[0]?.response.headersSent).toBe(true);
    streams()[0]?.response.destroy();
    mcp.addTool('missed');
    await expect.poll(() => names(manager)).toContain('web__missed');
    await expect.poll(() => streams()[1]?.response.headersSent).toBe(true);
    mcp.addTool('heard');
    await expect.poll(() => names(manager)).toContain('web__heard');
    expect(noise).toEqual([]);
  });

  test('an abort reaches the server, frees the socket and leaves the rest usable', async () => {
    const mcp = create();
    const server = await serve(mcp);
    const manager = await connect({ uri: server.uri });
    const abort = new AbortController();
    const call = manager.callTool('web__wait', {}, { signal: abort.signal });
    const waiting = () => server.seen.find(({ body }) => body.includes('"wait"'))?.response;
    await expect.poll(() => waiting()?.headersSent).toBe(true);
    abort.abort();
    await expect(call).rejects.toMatchObject({ code: 'CANCELLED' });
    await expect.poll(mcp.cancelled).toBe(1);
    await expect.poll(() => waiting()?.destroyed).toBe(true);
    expect(await echo(manager)).toBe('hi');
  });

  test.each([false, true])('the limit fails only a call past it (as JSON: %s)', async (json) => {
    const { uri } = await serve(create({ json }));
    const manager = await connect({ uri }, { http: { maxMessageBytes: 100_000 } });
    const [over, under] = await Promise.allSettled(
      [100_001, 99_000].map((size) => manager.callTool('web__big', { size })),
    );
    expect(over).toMatchObject({ reason: { code: 'TOO_LARGE' } });
    expect(under?.status).toBe('fulfilled');
  });

  test('closing leaves no connection open', async () => {
    const { server, uri } = await serve(create());
    const manager = await connect({ uri });
    await echo(manager);
    await manager.close();
    const open = () => new Promise((resolve) => server.getConnections((_, n) => resolve(n)));
    await expect.poll(open, { timeout: 3000 }).toBe(0);
  });
});

test('streams that stay open after their answers are hung up on, also later ones', async () => {
  const closed: Promise<unknown>[] = [];
  const server = await withOddCalls(oldMcp(), ({ body, response }) => {
    const answer = { jsonrpc: '2.0', id: JSON.parse(body).id, result: { content: [] } };
    closed.push(once(response, 'close'));
    response.writeHead(200, EVENTS).write(`data: ${JSON.stringify(answer)}\n\n`);
  });
  const manager = await connect({ uri: server.uri });
  for (const count of [2, 3]) {
    while (closed.length < count) await manager.callTool('web__echo', { text: 'odd' });
    await Promise.all(closed);
  }
  expect(await echo(manager)).toBe('hi');
});

test('a result of 32 MB arrives whole', async () => {
  const manager = await connect({ uri: (await serve(oldMcp())).uri });
  expect(textOf(await manager.callTool('web__big', { size: 32e6 }))?.length).toBe(32e6);
});

test.each(['text/event-stream', 'application/json'])('endless %s is hung up on', async (type) => {
  let written = 0;
  const server = await withOddCalls(oldMcp(), ({ response }) => {
    const chunk = Buffer.alloc(65_536, 'x');
    const fill = () => {
      do written += chunk.length;
      while (response.write(chunk));
    };
    response.writeHead(200, { 'content-type': type }).on('drain', fill).write('data: ');
    fill();
  });
  const manager = await connect({ uri: server.uri }, { http: { maxMessageBytes: 1e6 } });
  await expect(echo(manager, 'odd')).rejects.toMatchObject({ code: 'TOO_LARGE' });
  const { response } = server.seen.find(({ body }) => body.includes('"odd"')) ?? {};
  await expect.poll(() => response?.destroyed).toBe(true);
  expect(written).toBeLessThan(32e6);
});

test('a stream that breaks is taken up at its last event, without a second call', async () => {
  const mcp = oldMcp();
  let id: unknown;
  const server = await serve((received) => {
    const { request, response, body } = received;
    if (body.includes('"odd"')) {
      id = JSON.parse(body).id;
      return response.writeHead(200, EVENTS).write('id: 7\ndata:\n\n', () => response.end());
    }
    if (request.headers['last-event-id'] !== '7') return mcp(received);
    const result = { content: [{ type: 'text', text: 'late' }] };
    response
      .writeHead(200, EVENTS)
      .write(`data: ${JSON.stringify({ jsonrpc: '2.0', id, result })}\n\n`);
  });
  expect(await echo(await connect({ uri: server.uri }), 'odd')).toBe('late');
  expect(server.count('"odd"')).toBe(1);
});

test('a list that meets a closing connection is asked for again', async () => {
  const mcp = newMcp();
  const server = await serve((received) =>
    received.body.includes('tools/list') && server.count('tools/list') === 1
      ? received.response.destroy()
      : mcp(received),
  );
  expect(await names(await connect({ uri: server.uri }))).toContain('web__echo');
});

test('calls at once each get their own logs', async () => {
  const manager = await connect({ uri: (await serve(oldMcp())).uri });
  const logs = await Promise.all(
    ['a', 'b'].map(async (text) => {
      const messages: string[] = [];
      await manager.callTool('web__log', { text }, { onLog: (log) => messages.push(log.message) });
      return messages;
    }),
  );
  expect(logs).toEqual([['a'], ['b']]);
});

test('a name that no header can hold is encoded', async () => {
  const mcp = newMcp();
  // The SDK warns of such a name at every request.
  const warn = vi.spyOn(console, 'warn').mockReturnValue();
  onTestFinished(() => warn.mockRestore());
  mcp.addTool('天气');
  const server = await serve(mcp);
  const manager = await connect({ uri: server.uri });
  expect(textOf(await manager.callTool(publicName('web', '天气')))).toBe('天气');
  expect(server.seen.at(-1)?.request.headers['mcp-name']).toBe('=?base64?5aSp5rCU?=');
});

test.each([
  [403, {}, { code: 'FORBIDDEN' }],
  [413, {}, { code: 'TOO_LARGE' }],
  [429, { 'retry-after': '3' }, { code: 'QUOTA_EXCEEDED', details: { retryAfterMs: 3000 } }],
  [503, { 'retry-after': '3' }, { code: 'UNAVAILABLE' }],
  [200, { 'content-type': 'text/html' }, { code: 'PROTOCOL' }],
])('HTTP %i with %j is %j', async (status, headers, error) => {
  const server = await withOddCalls(newMcp(), ({ response }) =>
    response.writeHead(status, headers).end('no'),
  );
  await expect(echo(await connect({ uri: server.uri }), 'odd')).rejects.toMatchObject(error);
});

test.each<[string, Route]>([
  ['500', ({ response }) => sendJson(response, 500, {})],
  ['404', ({ response }) => sendJson(response, 404, {})],
  ['202', ({ response }) => response.writeHead(202).end()],
  ['a hang-up', ({ response }) => response.destroy()],
])('an old server that meets the probe with %s is connected', async (_, route) => {
  const mcp = oldMcp();
  const { uri } = await serve((got) => (got.body.includes('server/discover') ? route : mcp)(got));
  expect(await echo(await connect({ uri }))).toBe('hi');
});

test.each(ERAS)(
  'a server of %s that is silent at the first probe is connected',
  async (_, create) => {
    const mcp = create();
    const server = await serve((received) => server.seen.length > 1 && mcp(received));
    expect(await echo(await connect({ uri: server.uri, startup_timeout: 20 }))).toBe('hi');
  },
);

test.each([
  ['upgraded', oldMcp, newMcp],
  ['downgraded', newMcp, oldMcp],
])('a server that is %s in place is connected again', async (_, before, after) => {
  let mcp: Route = before();
  const manager = await connect({ uri: (await serve((received) => mcp(received))).uri });
  mcp = after();
  await expect(echo(manager)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  await expect.poll(() => echo(manager)).toBe('hi');
});
