import { memorySecretStore } from '@toolyard/core';
import { login } from '@toolyard/mcp/login';
import { expect, test } from 'vitest';
import { legacySse } from '../../transport-sse/src/index.js';
import { sdkSse } from '../../transport-sse/test/sse-servers.js';
import { connect, echo, entry, newManager, type Route, sendJson, serve } from '../test/loopback.js';
import { ERAS } from '../test/mcp-routes.js';
import { protectedServer } from '../test/oauth-provider.js';

const http = { sseFallback: legacySse() };
const at = ({ origin }: { origin: string }) => ({ uri: `${origin}/sse`, sse_fallback: true });

/** A server of HTTP+SSE that has its own answer to a POST to its stream. */
function refusing(status: number, code = -32000): Route {
  const route = sdkSse();
  return (received) => {
    const { request, response } = received;
    if (request.method !== 'POST' || request.url !== '/sse') return route(received);
    sendJson(response, status, { jsonrpc: '2.0', id: null, error: { code, message: 'No.' } });
  };
}

async function started(route: Route) {
  const manager = newManager({ http });
  const warnings: string[] = [];
  manager.on('warning', ({ message }) => warnings.push(message));
  await manager.addExtension(entry(at(await serve(route))));
  return { manager, warnings };
}

test.each([400, 404, 405])('after %i it falls back, and warns once', async (status) => {
  const { manager, warnings } = await started(refusing(status));
  expect(await echo(manager)).toBe('hi');
  await manager.restartExtension('web');
  expect(await echo(manager)).toBe('hi');
  expect(warnings).toEqual([expect.stringMatching(/SSE.*deprecated/)]);
});

test('it falls back from a server that opens its stream for a POST too', async () => {
  const route = sdkSse();
  const server = await serve((received) => {
    if (received.request.url === '/sse') received.request.method = 'GET';
    return route(received);
  });
  expect(await echo(await connect({ ...at(server), startup_timeout: 10 }, { http }))).toBe('hi');
  await expect.poll(() => route.sessions.size).toBe(1);
});

test.each(ERAS)('a server of %s needs no fallback and no warning', async (_, mcp) => {
  const { manager, warnings } = await started(mcp());
  expect(await echo(manager)).toBe('hi');
  expect(warnings).toEqual([]);
});

test.each([
  [403, -32000],
  [500, -32000],
  [404, -32601],
])('HTTP %i with the error %i is no sign of SSE', async (status, code) => {
  const server = await serve(refusing(status, code));
  await expect(connect(at(server), { http })).rejects.toThrow(`HTTP ${status}`);
  expect(server.seen.map(({ request }) => request.method)).not.toContain('GET');
});

test('without the field or the option, the error says how to reach such a server', async () => {
  const fields = at(await serve(sdkSse()));
  await expect(connect({ uri: fields.uri }, { http })).rejects.toThrow(/set type to legacy_sse/);
  await expect(connect(fields)).rejects.toThrow(/pass sseFallback/);
});

test('when both transports fail, the error gives both reasons', async () => {
  const { uri } = await serve(({ request, response }) =>
    response.writeHead(request.method === 'POST' ? 405 : 404).end(),
  );
  await expect(connect({ uri, sse_fallback: true }, { http })).rejects.toMatchObject({
    code: 'START_FAILED',
    message: expect.stringMatching(/HTTP 405.*SSE transport failed too.*HTTP 404/),
  });
});

test('a login serves the transport that is fallen back to', async () => {
  const fields = at((await protectedServer(sdkSse())).server);
  const secrets = memorySecretStore();
  await login(entry(fields), { secrets, open: (url) => fetch(url) });
  expect(await echo(await connect(fields, { http, secrets }))).toBe('hi');
});
