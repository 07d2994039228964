import { expect, test } from 'vitest';
import { echo, serve, textOf } from '../../transport-http/test/loopback.js';
import { connect } from '../test/connect.js';
import { sdkSse } from '../test/sse-servers.js';

async function connected(options?: Parameters<typeof connect>[1]) {
  const route = sdkSse();
  const server = await serve(route);
  return { route, server, manager: await connect({ uri: `${server.origin}/sse` }, options) };
}

test('a stream that ends is replaced with no call, with its subscriptions and new tools', async () => {
  const { route, server, manager } = await connected();
  const [resource] = await manager.listResources();
  await manager.subscribeResource(resource?.uri ?? '');
  route.added.push('later');
  await route.hangUp();
  await expect.poll(() => server.count('resources/subscribe')).toBe(2);
  expect(server.count('logging/setLevel')).toBe(2);
  const names = async () => (await manager.listTools()).map(({ name }) => name);
  await expect.poll(names).toContain('web__later');
});

test('a call in flight when the stream ends may have run, and is not sent again', async () => {
  const { route, server, manager } = await connected();
  const waiting = manager.callTool('web__wait').catch((error) => error.code);
  await expect.poll(() => server.count('"wait"')).toBe(1);
  await route.hangUp();
  expect(await waiting).toBe('OUTCOME_UNKNOWN');
  expect(await echo(manager)).toBe('hi');
  expect(server.count('"wait"')).toBe(1);
});

test('calls for a forgotten session share one new session, and the old stream is closed', async () => {
  const { route, server, manager } = await connected();
  const [first] = server.seen;
  const wire: string[] = [];
  manager.on('wire', ({ direction, text }) => wire.push(`${direction} ${text}`));
  route.sessions.clear();
  const texts = ['a', 'b', 'c', 'd'];
  expect(await Promise.all(texts.map((text) => echo(manager, text)))).toEqual(texts);
  expect(server.count('"initialize"')).toBe(2);
  expect(wire.join('\n')).toMatch(
    /sent .*tools\/call.*received HTTP 4.*sent .*"initialize".*received .*serverInfo.*received .*"d"/s,
  );
  await expect.poll(() => first?.response.destroyed).toBe(true);
});

test('a server that was down serves again once it is back', async () => {
  const { server, manager } = await connected();
  await server.stop();
  await expect.poll(() => manager.status()[0]?.state).not.toBe('ready');
  await server.start();
  await expect.poll(() => echo(manager).catch((error) => error.code)).toBe('hi');
});

test("the server's requests are answered in each session", async () => {
  const roots = () => ({ roots: [{ uri: 'file:///project' }] });
  const { route, server, manager } = await connected({ handlers: { roots } });
  expect(textOf(await manager.callTool('web__roots'))).toBe('file:///project');
  await route.hangUp();
  await expect.poll(() => server.count('notifications/initialized')).toBe(2);
  expect(textOf(await manager.callTool('web__roots'))).toBe('file:///project');
});

test("a balancer's cookie comes back with each message, and its Retry-After is kept", async () => {
  const route = sdkSse();
  const streams: number[] = [];
  const server = await serve((received) => {
    const { request, response } = received;
    if (request.method === 'POST' && request.headers.cookie !== 'lane=7')
      return response.writeHead(404).end();
    // The first try of the start is refused, and so is the first after the stream has ended.
    if (request.method === 'GET' && streams.push(performance.now()) % 2 === 1)
      return response.writeHead(503, { 'retry-after': '0.4' }).end();
    response.setHeader('set-cookie', 'lane=7; Path=/');
    return route(received);
  });
  const manager = await connect({ uri: `${server.origin}/sse` });
  expect(await echo(manager)).toBe('hi');
  await route.hangUp();
  await expect.poll(() => streams.length, { timeout: 20_000 }).toBe(4);
  expect(await echo(manager)).toBe('hi');
  const [first = 0, second = 0, third = 0, fourth = 0] = streams;
  expect(Math.min(second - first, fourth - third)).toBeGreaterThan(395);
});
