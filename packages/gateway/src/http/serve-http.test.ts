import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  clientOf,
  entry,
  listening,
  managerOf,
  managerOfTools,
  overHttp,
  post,
  textOf,
} from '../../test/gateways.js';
import { bearerTokens } from './bearer-tokens.js';
import { serveHttp } from './serve-http.js';

const ada = { id: 'ada', roles: ['admin'], tenant: 'acme' };
const verify = bearerTokens([
  { token: 'token-of-ada', caller: ada },
  { token: 'token-of-bo', caller: { id: 'bo' } },
]);
const as = (name: string) => ({ authorization: `Bearer token-of-${name}` });
const region = {
  type: 'object',
  properties: { region: { type: 'string', 'x-mcp-header': 'Region' } },
};
const whoami = () =>
  managerOfTools([{ name: 'who', inputSchema: region }], (_name, _args, { caller }) => ({
    content: [{ type: 'text', text: JSON.stringify(caller) }],
  }));

/** `fetch` does not let its user choose `Host`, or send a body of unknown length. */
async function statusOf(url: string, headers: Record<string, string>, chunks = ['{}']) {
  const sent = request(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
  });
  for (const chunk of chunks) sent.write(chunk);
  const [response] = await once(sent.end(), 'response');
  return response.resume().statusCode;
}

function legacy(url: string, body: object, headers = {}) {
  return fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
}
const ping = (id = 1) => ({ jsonrpc: '2.0', id, method: 'ping' });
const initialize = { ...ping(), method: 'initialize', params: { protocolVersion: '2025-03-26' } };
const sessionOf = (response: Response) => ({
  'mcp-session-id': `${response.headers.get('mcp-session-id')}`,
});

test('a body may begin with a byte order mark', async () => {
  const { url } = await listening(await whoami());
  expect(await statusOf(url, {}, ['\ufeff', JSON.stringify(initialize)])).toBe(200);
});

describe('who gets in', () => {
  test('another address, or any host, needs a verifier', async () => {
    const manager = await managerOf();
    for (const options of [{ host: '0.0.0.0' }, { host: '' }, { allowedHosts: ['*'] }]) {
      await expect(serveHttp(manager, options)).rejects.toMatchObject({
        code: 'CONFIG_INVALID',
        message: expect.stringContaining('gateway.tokens'),
      });
    }
  });

  test('only known hosts and origins, and JSON', async () => {
    const { url } = await listening(await whoami(), {
      allowedHosts: ['Tools.example'],
      allowedOrigins: ['https://app.example'],
    });
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
    const refused = async (headers: Record<string, string>) =>
      (await statusOf(url, headers)) === 403;
    for (const host of [
      'other.example',
      'localhost.other.example',
      '127.0.0.1.other.example',
      'other.example@localhost',
    ]) {
      expect(await refused({ host }), host).toBe(true);
    }
    for (const host of ['localhost:1', '[::1]', 'tools.example:443'])
      expect(await refused({ host }), host).toBe(false);
    for (const origin of ['https://other.example', 'null', 'http://app.example'])
      expect(await refused({ origin }), origin).toBe(true);
    const allowed = (origin: string) =>
      post(url, 'tools/list', {}, { origin }).then(({ status, headers }) => [
        status,
        headers.get('access-control-allow-origin'),
      ]);
    expect(await allowed('https://app.example')).toEqual([200, 'https://app.example']);
    expect(await allowed('http://localhost:3000')).toEqual([200, null]);
    expect(await statusOf(url, { 'content-type': 'text/plain' })).toBe(415);
  });

  test('a token says who the caller is; without a verifier it is the local one', async () => {
    const manager = await whoami();
    const { url } = await listening(manager, { verify });
    for (const era of ['legacy', 'modern'] as const) {
      const { text } = await clientOf(era, overHttp(url, 'token-of-ada'));
      expect(JSON.parse(await text('s__who'))).toEqual(ada);
    }
    for (const headers of [{}, as('nobody')]) {
      const refusal = await post(url, 'tools/list', {}, headers);
      expect([refusal.status, refusal.headers.get('www-authenticate')]).toEqual([
        401,
        expect.stringMatching(/^Bearer/),
      ]);
    }
    const open = await post((await listening(manager)).url, 'tools/call', { name: 's__who' });
    expect(textOf(open.result)).toBe('{"id":"local"}');
  });

  test('a verifier that throws lets nobody in, and only the host hears why', async () => {
    const errors: unknown[] = [];
    const { url } = await listening(await whoami(), {
      verify: () => Promise.reject(new Error('directory down')),
      onError: (error) => errors.push(error),
    });
    const { status, error } = await post(url, 'tools/list');
    expect([status, error.message, errors]).toEqual([
      500,
      expect.not.stringContaining('directory'),
      [new Error('directory down')],
    ]);
  });

  test('a session is its own caller’s until it is ended', async () => {
    const { url } = await listening(await whoami(), { verify });
    const session = sessionOf(await legacy(url, initialize, as('ada')));
    const end = (name: string) =>
      fetch(url, { method: 'DELETE', headers: { ...session, ...as(name) } });
    expect((await legacy(url, ping(), { ...session, ...as('bo') })).status).toBe(404);
    expect((await end('bo')).status).toBe(404);
    const batch = await legacy(url, [ping(1), ping(2)], { ...session, ...as('ada') });
    expect(await batch.json()).toMatchObject([
      { id: 1, result: {} },
      { id: 2, result: {} },
    ]);
    expect((await end('ada')).status).toBe(200);
    expect((await legacy(url, ping(), { ...session, ...as('ada') })).status).toBe(404);
  });

  test('a stream whose token has been withdrawn ends, and hears nothing more', async () => {
    const manager = await whoami();
    let isGood = true;
    const { url } = await listening(manager, { verify: () => (isGood ? ada : undefined) });
    const session = sessionOf(await legacy(url, initialize));
    const stream = await fetch(url, { headers: session });
    const { client } = await clientOf('modern', overHttp(url));
    const heard: unknown[] = [];
    client.setNotificationHandler('notifications/tools/list_changed', () => void heard.push(1));
    const { closed } = await client.listen({ toolsListChanged: true });
    isGood = false;
    await manager.removeExtension('s');
    await closed;
    expect([await stream.text(), heard]).toEqual([': open\n\n', []]);
  });

  test('headers that repeat the body must agree with it', async () => {
    const { url } = await listening(await whoami());
    const codeOf = async (headers: Record<string, string>) =>
      (await post(url, 'tools/call', { name: 's__who', arguments: { region: 'é' } }, headers)).error
        ?.code;
    const agreeing = { 'mcp-param-region': '=?base64?w6k=?=' };
    expect(await codeOf(agreeing)).toBeUndefined();
    for (const headers of [{}, { 'mcp-param-region': 'e' }, { ...agreeing, 'mcp-name': 'other' }])
      expect(await codeOf(headers)).toBe(-32020);
  });
});

describe('limits', () => {
  test('on the body, whether or not its length is given', async () => {
    const { url } = await listening(await whoami(), { limits: { bodyBytes: 1000 } });
    expect(
      (
        await post(url, 'tools/call', {
          name: 's__who',
          arguments: { text: 'x'.repeat(3_000_000) },
        })
      ).status,
    ).toBe(413);
    expect(await statusOf(url, {}, ['"', 'x'.repeat(600), 'x'.repeat(600), '"'])).toBe(413);
    expect(await statusOf(url, {}, ['{"broken'])).toBe(400);
    expect((await post(url, 'tools/list')).status).toBe(200);
  });

  test('on sessions, in all and for each caller', async () => {
    const { url } = await listening(await whoami(), {
      verify,
      limits: { sessions: 3, sessionsPerCaller: 2 },
    });
    await legacy(url, { ...initialize, params: {} }, as('ada'));
    const statuses = [];
    const streams = [];
    for (const name of ['ada', 'ada', 'ada', 'bo', 'bo']) {
      const opened = await legacy(url, initialize, as(name));
      statuses.push(opened.status);
      // An open stream keeps a session from making room.
      streams.push(await fetch(url, { headers: { ...sessionOf(opened), ...as(name) } }));
    }
    expect(statuses).toEqual([200, 200, 429, 200, 429]);
    const { error } = await post(
      url,
      'subscriptions/listen',
      { notifications: { toolsListChanged: true } },
      as('bo'),
    );
    expect(error.message).toContain('gateway.limits.sessions');
    await Promise.all(streams.map(({ body }) => body?.cancel()));
  });

  test('an idle session ends, and frees its place', async () => {
    const { url } = await listening(await whoami(), { limits: { sessionIdleMs: 20 } });
    const first = sessionOf(await legacy(url, initialize));
    const metrics = async () => (await fetch(new URL('/metrics', url))).text();
    await expect.poll(metrics).toContain('toolyard_gateway_sessions 0');
    expect((await legacy(url, ping(), first)).status).toBe(404);
  });

  test("a session's idle time counts from its last request", async () => {
    const { url } = await listening(await whoami(), { limits: { sessionIdleMs: 60_000 } });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const sent = request(url, { method: 'POST', headers: { 'content-type': 'application/json' } });
    const [opened] = await once(sent.end(JSON.stringify(initialize)), 'response');
    const session = { 'mcp-session-id': opened.resume().headers['mcp-session-id'] };
    const statuses = [];
    for (const idleMs of [40_000, 40_000, 61_000]) {
      vi.advanceTimersByTime(idleMs);
      statuses.push(await statusOf(url, session, [JSON.stringify(ping())]));
    }
    expect(statuses).toEqual([200, 200, 404]);
  });

  test('on the rate of each caller, in which a batch counts in full', async () => {
    const { url } = await listening(await whoami(), {
      verify,
      limits: { rate: 3, windowMs: 3_600_000 },
    });
    const session = sessionOf(await legacy(url, initialize, as('ada')));
    expect((await legacy(url, [ping(1), ping(2)], { ...session, ...as('ada') })).status).toBe(200);
    const { status, headers } = await post(url, 'tools/list', {}, as('ada'));
    expect(status).toBe(429);
    expect(Number(headers.get('retry-after'))).toBeGreaterThan(1000);
    expect((await post(url, 'tools/list', {}, as('bo'))).status).toBe(200);
  });
});

describe('operation', () => {
  test('probes need no token, and metrics do', async () => {
    const manager = await managerOf();
    const adding = manager.addExtension({
      ...entry('modern'),
      args: ['-e', 'process.stdin.resume()'],
    });
    const { url } = await listening(manager, { verify });
    const get = (path: string, headers = {}) => fetch(new URL(path, url), { headers });
    const statuses = await Promise.all(
      ['/healthz', '/readyz', '/metrics'].map(async (path) => (await get(path)).status),
    );
    expect(statuses).toEqual([200, 503, 401]);
    await Promise.allSettled([adding, manager.removeExtension('s')]);
    await manager.addExtension(entry('modern'));
    expect((await get('/readyz')).status).toBe(200);
    await post(url, 'tools/call', { name: 's__pid' }, as('ada'));
    const metrics = await (await get('/metrics', as('ada'))).text();
    expect(metrics).toMatch(/^toolyard_\w+\{.*s__pid.*\} 1$/m);
    expect(metrics).toContain('\ntoolyard_gateway_responses_total{status="200"} 1\n');
  });

  test('closing reports it, ends streams, and answers the calls in flight', async () => {
    const manager = await managerOf(entry('modern'));
    const gateway = await listening(manager, { drainDelayMs: 1000, drainTimeoutMs: 600_000 });
    const calls: Promise<string>[] = [];
    for (const era of ['legacy', 'modern'] as const) {
      const { client, text } = await clientOf(era, overHttp(gateway.url));
      if (era === 'modern') await client.listen({ toolsListChanged: true });
      await new Promise((onprogress) => calls.push(text('s__wait', {}, { onprogress })));
    }
    const ready = () =>
      fetch(new URL('/readyz', gateway.url)).then(
        (response) => response.text(),
        () => 'closed',
      );
    const closed = gateway.close();
    expect(await ready()).toBe('draining\n');
    await expect.poll(ready).toBe('closed');
    await manager.callTool('s__release');
    expect(await Promise.all(calls)).toEqual(['released', 'released']);
    await closed;
  });

  test('a call that outlasts the drain is cancelled', async () => {
    const manager = await managerOf(entry('modern'));
    const gateway = await listening(manager, { drainTimeoutMs: 10 });
    const { text } = await clientOf('modern', overHttp(gateway.url));
    await new Promise(
      (onprogress) => void Promise.allSettled([text('s__wait', {}, { onprogress })]),
    );
    await gateway.close();
    await expect.poll(async () => textOf(await manager.callTool('s__cancelled'))).toBe('1');
  });

  test('no stream opens while it closes', async () => {
    let beforeAdmitting = async () => {};
    const gateway = await listening(await whoami(), {
      verify: () => beforeAdmitting().then(() => ada),
      drainTimeoutMs: 600_000,
    });
    const headers = sessionOf(await legacy(gateway.url, initialize));
    const first = await fetch(gateway.url, { headers });
    beforeAdmitting = async () => {
      void gateway.close();
      await first.text();
    };
    expect((await fetch(gateway.url, { headers })).status).toBe(503);
    await gateway.close();
  });

  test('a question is refused when the stream on which it was asked breaks', async () => {
    const manager = await managerOf(entry('legacy'));
    const { url } = await listening(manager);
    const params = { ...initialize.params, capabilities: { elicitation: {} } };
    const session = sessionOf(await legacy(url, { ...initialize, params }));
    const ended = new Promise((resolve) => manager.on('call', resolve));
    const call = { ...ping(2), method: 'tools/call', params: { name: 's__ask' } };
    await (await legacy(url, call, session)).body?.cancel();
    expect(await ended).toMatchObject({ tool: 's__ask' });
  });

  test('a subscription that cannot be streamed is refused', async () => {
    const { url } = await listening(await whoami());
    const notifications = { toolsListChanged: true };
    const { error } = await post(url, 'subscriptions/listen', { notifications });
    expect(error.message).toContain('text/event-stream');
  });

  test('a port that is taken is named', async () => {
    const manager = await managerOf();
    const { port } = new URL((await listening(manager)).url);
    await expect(serveHttp(manager, { port: Number(port) })).rejects.toThrow(`port ${port}`);
  });
});
