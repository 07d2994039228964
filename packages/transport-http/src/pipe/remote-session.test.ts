import { expect, test } from 'vitest';
import { connect, echo, sendJson, serve } from '../../test/loopback.js';
import { oldMcp } from '../../test/mcp-routes.js';

test.each([404, 400])(
  'calls that meet %i share one new session and succeed',
  async (lostStatus) => {
    const mcp = oldMcp({ lostStatus });
    const server = await serve(mcp);
    const manager = await connect({ uri: server.uri });
    await manager.subscribeResource('note://a', { extension: 'web' });
    mcp.forget();
    mcp.addTool('later');
    const texts = [...'abcde'];
    expect(await Promise.all(texts.map((text) => echo(manager, text)))).toEqual(texts);
    expect(mcp.sessions.size).toBe(1);
    expect(server.count('resources/subscribe')).toBe(2);
    expect((await manager.listTools()).map(({ name }) => name)).toContain('web__later');
  },
);

test('a renewal that fails is UNAVAILABLE, and the next call tries again', async () => {
  const mcp = oldMcp();
  let starting = false;
  const { uri } = await serve((received) =>
    starting && received.body.includes('"initialize"')
      ? received.response.destroy()
      : mcp(received),
  );
  const manager = await connect({ uri });
  mcp.forget();
  starting = true;
  await expect(echo(manager)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  starting = false;
  expect(await echo(manager)).toBe('hi');
});

test('a restart is noticed while idle', async () => {
  const mcp = oldMcp();
  const server = await serve(mcp);
  const manager = await connect({ uri: server.uri });
  await expect.poll(() => server.seen.some(({ request }) => request.method === 'GET')).toBe(true);
  await echo(manager);
  await server.stop();
  mcp.forget();
  mcp.addTool('later');
  await server.start();
  await expect
    .poll(async () => (await manager.listTools()).map(({ name }) => name))
    .toContain('web__later');
});

test('a server that loses every session gets the call twice, and no more', async () => {
  const mcp = oldMcp();
  const server = await serve((received) =>
    received.body.includes('tools/call') ? sendJson(received.response, 404, {}) : mcp(received),
  );
  const manager = await connect({ uri: server.uri });
  await expect(echo(manager)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(server.count('tools/call')).toBe(2);
});

test('a 400 about the arguments keeps the session', async () => {
  const mcp = oldMcp();
  const server = await serve((received) => {
    if (!received.body.includes('tools/call')) return mcp(received);
    const error = { code: -32602, message: 'session must be a number' };
    sendJson(received.response, 400, { jsonrpc: '2.0', id: JSON.parse(received.body).id, error });
  });
  const manager = await connect({ uri: server.uri });
  await expect(echo(manager)).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
  expect(server.count('"initialize"')).toBe(1);
});

test('closing ends the session', async () => {
  const mcp = oldMcp();
  const manager = await connect({ uri: (await serve(mcp)).uri });
  expect(mcp.sessions.size).toBe(1);
  await manager.close();
  await expect.poll(() => mcp.sessions.size).toBe(0);
});

test('the wire shows a refusal, a new session, and a body that is no message', async () => {
  const mcp = oldMcp();
  const { uri } = await serve((received) =>
    received.body.includes('garble')
      ? received.response.end(`<p>${received.request.headers.authorization}</p>`)
      : mcp(received),
  );
  const manager = await connect({ uri });
  const seen: string[] = [];
  manager.on('wire', ({ direction, text }) => seen.push(`${direction} ${text}`));
  mcp.forget();
  await echo(manager);
  expect(seen.join('\n')).toMatch(
    /sent .*tools\/call.*received HTTP 404.*sent .*"initialize".*received .*serverInfo.*received .*"hi"/s,
  );
  const headers = { authorization: 'Bearer token-of-this-call' };
  await expect(manager.callTool('web__echo', { text: 'garble' }, { headers })).rejects.toThrow();
  expect(seen).toContain('received <p>***</p>');
});
