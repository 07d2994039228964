import { inspect } from 'node:util';
import { memorySecretStore } from '@toolyard/core';
import { exactNumber, setExactNumber } from '@toolyard/core/json';
import { login, logout } from '@toolyard/mcp/login';
import { contractServer, testTransport } from '@toolyard/sdk/testing';
import { describe, expect, test } from 'vitest';
import { startProxy } from '../../../test-support/proxy-server.js';
import { echo, type Route, sendJson, serve } from '../../transport-http/test/loopback.js';
import { newMcp, oldMcp } from '../../transport-http/test/mcp-routes.js';
import { agreeingUser, protectedServer } from '../../transport-http/test/oauth-provider.js';
import { connect } from '../test/connect.js';
import { echoing, plainSse, sdkSse } from '../test/sse-servers.js';
import { legacySse } from './legacy-sse.js';

const BIG = '8123456789012345677';

describe('the contract', () => {
  testTransport(
    test,
    async () => {
      const route = plainSse(({ send, response }) => {
        const receive = contractServer({ send, crash: () => response.destroy() });
        return (body) => receive(JSON.parse(body));
      });
      return {
        transport: legacySse(),
        config: { type: 'legacy_sse', name: 'web', uri: (await serve(route)).uri },
        options: { environment: {} },
        running: () => route.sessions.size,
      };
    },
    { isolation: true },
  );
});

test('headers go with the stream and with every message, through a proxy', async () => {
  const server = await serve(sdkSse());
  const proxy = await startProxy(server.origin);
  const environment = { HTTP_PROXY: proxy.url, TOKEN: 'made-up-token' };
  const headers = { Authorization: 'Bearer ${TOKEN}' };
  const manager = await connect({ uri: `${server.origin}/sse`, headers }, { environment });
  expect(await echo(manager, 'zażółć\n\n🙂')).toBe('zażółć\n\n🙂');
  expect(proxy.asked).toHaveLength(server.seen.length);
  for (const { request } of server.seen) {
    expect(request.headers.authorization).toBe('Bearer made-up-token');
  }
  expect(server.count('server/discover')).toBe(0);
});

test('a token that the server repeats in a refusal is masked', async () => {
  const { uri } = await serve(({ request, response }) =>
    response.writeHead(400).end(`Bad key ${request.headers['x-api-key']}`),
  );
  const error = await connect({ uri, headers: { 'X-Api-Key': 'made-up-key-123' } }).catch((e) => e);
  expect(error.message).toContain('Bad key');
  expect(inspect(error)).not.toContain('made-up-key-123');
});

test("numbers keep their digits in arguments, results and the ids of the server's requests", async () => {
  const server = await serve(
    plainSse(
      echoing(({ send }, id) => {
        send(`{"jsonrpc":"2.0","id":${BIG},"method":"ping"}`);
        send(
          `{"jsonrpc":"2.0","id":"${id}","result":{"content":[],"structuredContent":{"n":${BIG}}}}`,
        );
      }),
    ),
  );
  const manager = await connect({ uri: server.uri });
  const result = await manager.callTool('web__echo', setExactNumber({}, 'n', BigInt(BIG)));
  expect(server.count(`"n":${BIG}`)).toBe(1);
  expect(exactNumber(result.structuredContent, 'n')).toBe(BIG);
  await expect.poll(() => server.count(`"id":${BIG}`)).toBe(1);
});

test('events that are no messages are skipped', async () => {
  const { uri } = await serve(
    plainSse(
      echoing(({ send, response }, id) => {
        response.write('event: ping\ndata: {}\n\ndata: keep-alive\n\ndata:\n\n');
        send([{ jsonrpc: '2.0', id, result: { content: [{ type: 'text', text: 'batched' }] } }]);
      }),
    ),
  );
  expect(await echo(await connect({ uri }))).toBe('batched');
});

test('an event past maxMessageBytes fails its call, and the next call works', async () => {
  const { uri } = await serve(plainSse(echoing()));
  const manager = await connect({ uri }, { http: { maxMessageBytes: 1000 } });
  await expect(echo(manager, 'x'.repeat(2000))).rejects.toMatchObject({ code: 'TOO_LARGE' });
  expect(await echo(manager)).toBe('hi');
});

test('a call past maxRequests waits for its turn, and is never sent once it has timed out', async () => {
  const server = await serve(sdkSse());
  const manager = await connect({ uri: `${server.origin}/sse` }, { http: { maxRequests: 1 } });
  const stop = new AbortController();
  const waiting = manager.callTool('web__wait', {}, { signal: stop.signal }).catch((e) => e.code);
  await expect.poll(() => server.count('"wait"')).toBe(1);
  const queued = manager.callTool('web__echo', { text: 'queued' }, { timeoutMs: 50 });
  await expect(queued).rejects.toMatchObject({ code: 'TIMEOUT' });
  stop.abort();
  expect(await waiting).toBe('CANCELLED');
  expect(await echo(manager)).toBe('hi');
  expect(server.count('queued')).toBe(0);
});

const stream = { 'content-type': 'text/event-stream' };

test.each<[string, Route, RegExp]>([
  ['a server of 2025-11-25', oldMcp(), /streamable_http in \/mcp/],
  ['a server of 2026-07-28', newMcp(), /streamable_http in \/mcp/],
  ['JSON', ({ response }) => sendJson(response, 200, {}), /application\/json.*not an event stream/],
  [
    'an empty stream',
    ({ response }) => response.writeHead(200, stream).end(),
    /no "endpoint" event/,
  ],
])('a start that meets %s says what to check', async (_, route, message) => {
  await expect(connect({ uri: (await serve(route)).uri })).rejects.toMatchObject({
    code: 'START_FAILED',
    message: expect.stringMatching(message),
  });
});

test('a stream that stays silent is given up within startup_timeout', async () => {
  const { uri } = await serve(({ response }) => response.writeHead(200, stream).flushHeaders());
  await expect(connect({ uri, startup_timeout: 1.5 })).rejects.toThrow(/must not buffer/);
});

describe('OAuth', () => {
  test("a host's login, a refresh and a step-up", async () => {
    const { server, state, access } = await protectedServer(sdkSse());
    const uri = `${server.origin}/sse`;
    const manager = await connect({ uri }, { http: { oauth: agreeingUser } });
    expect(await echo(manager)).toBe('hi');
    access.clear();
    expect(await echo(manager)).toBe('hi');
    expect(state).toMatchObject({ refreshes: 1, logins: { length: 1 } });
    state.callScope = 'write';
    expect(await echo(manager)).toBe('hi');
    expect(state.logins).toHaveLength(2);
  });

  test('login and logout, and a new login serves an extension that has lost its stream', async () => {
    const route = sdkSse();
    const { server, access, refresh } = await protectedServer(route);
    const config = { type: 'legacy_sse', name: 'web', uri: `${server.origin}/sse` };
    const secrets = memorySecretStore();
    const logIn = () => login(config, { secrets, open: (url) => fetch(url) });
    await expect(connect(config, { secrets })).rejects.toThrow(
      'call login() from "@toolyard/mcp/login"',
    );
    expect(await logIn()).toEqual({ loggedIn: true });
    const manager = await connect(config, { secrets });
    access.clear();
    refresh.clear();
    await route.hangUp();
    await expect.poll(() => echo(manager).catch((error) => error.code)).toBe('AUTH_REQUIRED');
    await logIn();
    expect(await echo(manager)).toBe('hi');
    expect(await logout(config, { secrets })).toEqual({ loggedOut: true });
  });

  test('a server that asks for no login needs none', async () => {
    const config = {
      type: 'legacy_sse',
      name: 'web',
      uri: `${(await serve(sdkSse())).origin}/sse`,
    };
    const outcome = await login(config, {
      secrets: memorySecretStore(),
      open: (url) => fetch(url),
    });
    expect(outcome).toEqual({ loggedIn: false });
  });
});
