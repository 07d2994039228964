import { expect, test } from 'vitest';
import { clientSite } from '../../transport-http/test/client-site.js';
import {
  connect as connectHttp,
  echo,
  type Route,
  type Setup,
  sendJson,
  serve,
} from '../../transport-http/test/loopback.js';
import { newMcp, oldMcp } from '../../transport-http/test/mcp-routes.js';
import { connect as connectSse } from '../test/connect.js';
import { sdkSse } from '../test/sse-servers.js';

const KINDS = [
  { kind: '2026-07-28', make: newMcp, path: '/mcp', connect: connectHttp },
  { kind: '2025-11-25', make: oldMcp, path: '/mcp', connect: connectHttp },
  { kind: 'HTTP+SSE', make: sdkSse, path: '/sse', connect: connectSse },
];
type Kind = (typeof KINDS)[number];
const WITH_SESSIONS = KINDS.slice(1);
const robot = { client_id: 'robot', client_secret: 'a-long-secret' };

/** Refuses the key `wrong` and the tenant `unknown`, and sets a cookie for each tenant that it sees. */
async function siteOf(kind: Kind, fields = {}, setup?: Setup, mcp: Route = kind.make()) {
  const { path, connect } = kind;
  const route: Route = (received) => {
    const { request, response } = received;
    const tenant = request.headers['x-tenant'];
    if (/wrong/.test(`${request.rawHeaders} ${request.url}`)) return response.writeHead(401).end();
    if (tenant === 'unknown') return response.writeHead(400).end('No session id for that tenant');
    if (tenant) response.setHeader('set-cookie', `who=${tenant}; Path=/`);
    return mcp(received);
  };
  const site = await serve(route);
  const config = { uri: site.origin + path, headers: { 'X-Tenant': 'host' }, ...fields };
  const manager = await connect(config, setup);
  const call = (headers: Record<string, string>, text = 'hi') =>
    manager.callTool('web__echo', { text }, { headers });
  const headersOf = (part: string) =>
    site.seen.filter(({ body }) => body.includes(part)).map(({ request }) => request.headers);
  return { ...site, manager, call, headersOf };
}

test.for(KINDS)('$kind: each call has its own headers, and leaves no cookie', async (kind) => {
  const { seen, manager, call } = await siteOf(kind);
  const names = Array.from({ length: 6 }, (_, index) => `tenant-${index}`);
  await Promise.all(names.flatMap((name) => [call({ 'x-TENANT': name }, name), echo(manager)]));
  await echo(manager);
  expect(seen.length).toBeGreaterThan(12);
  for (const { request, body } of seen) {
    expect(request.headers['x-tenant']).toBe(/tenant-\d+/.exec(body)?.[0] ?? 'host');
    expect(request.headers.cookie ?? 'who=host').toBe('who=host');
  }
});

test.for(KINDS)("$kind: only a balancer's cookie goes with another's credential", async (kind) => {
  const mcp = kind.make();
  const balanced: Route = (received) => {
    received.response.appendHeader('set-cookie', 'AWSALB=lane-1; Path=/');
    return mcp(received);
  };
  const { call, headersOf } = await siteOf(kind, {}, {}, balanced);
  await call({ Authorization: 'Bearer mine' });
  await call({ 'X-Api-Key': 'mine' });
  await call({ Cookie: 'sid=mine' });
  await call({ 'X-Request-Id': '42', 'Idempotency-Key': '42' });
  expect(headersOf('tools/call').map(({ cookie }) => cookie)).toEqual([
    'AWSALB=lane-1',
    'AWSALB=lane-1',
    'sid=mine; AWSALB=lane-1',
    'who=host; AWSALB=lane-1',
  ]);
});

test('they follow a redirect within the server, and none that leaves it', async () => {
  const [mcp, other] = [newMcp(), await serve(newMcp())];
  const site = await serve((received) => {
    const { request, response, body } = received;
    if (request.url === '/moved' || !body.includes('tools/call')) return mcp(received);
    return response
      .writeHead(307, { location: body.includes('away') ? other.uri : '/moved' })
      .end();
  });
  const manager = await connectHttp({ uri: site.uri });
  const headers = { Authorization: 'Bearer mine' };
  await manager.callTool('web__echo', { text: '' }, { headers });
  expect(site.seen.at(-1)?.request).toMatchObject({
    url: '/moved',
    headers: { authorization: 'Bearer mine' },
  });
  await expect(manager.callTool('web__echo', { text: 'away' }, { headers })).rejects.toThrow(
    'nothing was sent there',
  );
  expect(other.seen).toEqual([]);
});

test('they go with each round of a prompt, and are masked in an error that quotes them', async () => {
  const site = await serve(({ request, response, body }) => {
    const { id, method, params } = JSON.parse(body);
    const answer = (result: object) => sendJson(response, 200, { jsonrpc: '2.0', id, result });
    if (method === 'server/discover') {
      return answer({ supportedVersions: ['2026-07-28'], capabilities: { prompts: {} } });
    }
    if (method !== 'prompts/get') return answer({ tools: [], prompts: [{ name: 'brief' }] });
    if (params.requestState) return response.writeHead(500).end(request.headers.authorization);
    return answer({ resultType: 'input_required', requestState: 'again' });
  });
  const manager = await connectHttp({ uri: site.uri });
  const headers = { Authorization: 'Bearer my-own-token' };
  await expect(manager.getPrompt('web__brief', {}, { headers })).rejects.toThrow(/500: .*\*\*\*/);
  const marked = site.seen.filter(({ request }) => request.headers.authorization);
  expect(marked.map(({ body }) => JSON.parse(body).method)).toEqual(['prompts/get', 'prompts/get']);
});

test.for(KINDS)('$kind: refused headers fail that call alone', async (kind) => {
  const { manager, call, count } = await siteOf(kind);
  const starts = () => count('"initialize"') + count('server/discover');
  const before = starts();
  for (const name of ['Authorization', 'x-api-key']) {
    await expect(call({ [name]: 'wrong' })).rejects.toMatchObject({
      code: 'AUTH_REQUIRED',
      message: expect.stringContaining(`refused the ${name} header of this call`),
    });
  }
  await expect(call({ 'X-Tenant': 'unknown' })).rejects.toMatchObject({ code: 'PROTOCOL' });
  expect(await echo(manager)).toBe('hi');
  expect(count('tools/call')).toBe(4);
  expect(starts()).toBe(before);
});

test.for(KINDS)("$kind: a call's own token leaves that of the client alone", async (kind) => {
  const site = await clientSite([robot], kind.make());
  const client = { grant: 'client_credentials', client_id: 'robot', client_secret_key: 'SECRET' };
  const environment = { SECRET: robot.client_secret };
  const manager = await kind.connect({ ...client, uri: site.origin + kind.path }, { environment });
  const call = (headers: Record<string, string>) =>
    manager.callTool('web__echo', { text: 'hi' }, { headers });
  await expect(call({ Authorization: 'Bearer wrong' })).rejects.toThrow('header of this call');
  await echo(manager);
  expect(site.grants).toHaveLength(1);
  await site.revoke();
  await call({ 'X-Request-Id': '42' });
  expect(site.grants).toHaveLength(2);
});

test.for(KINDS)('$kind: a header that cannot be given is refused unsent', async (kind) => {
  const { call, count } = await siteOf(kind);
  const reserved = ['Host', 'Content-Length', 'Mcp-Session-Id', 'Mcp-Param-A', 'Accept', 'a b', ''];
  const unfit: Record<string, string>[] = [{ A: 'b\r\nC: d' }, { A: '€' }, { A: '1', a: '2' }];
  for (const headers of [...reserved.map((name) => ({ [name]: '1' })), ...unfit]) {
    await expect(call(headers)).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
  }
  expect(count('tools/call')).toBe(0);
});

test.for(WITH_SESSIONS)('$kind: a read and a cancellation have them too', async (kind) => {
  const { manager, count, headersOf } = await siteOf(kind);
  const headers = { 'X-Tenant': 'mine' };
  await manager.readResource('note://a', { headers });
  const controller = new AbortController();
  const waiting = manager.callTool('web__wait', {}, { headers, signal: controller.signal });
  await expect.poll(() => count('"wait"')).toBe(1);
  controller.abort();
  await expect(waiting).rejects.toMatchObject({ code: 'CANCELLED' });
  await expect.poll(() => headersOf('cancelled')).toMatchObject([{ 'x-tenant': 'mine' }]);
  expect(headersOf('resources/read')).toMatchObject([{ 'x-tenant': 'mine' }]);
});

test.for(WITH_SESSIONS)('$kind: a lost session is begun again without them', async (kind) => {
  const mcp = kind.make();
  const { call, headersOf } = await siteOf(kind, {}, {}, mcp);
  if ('sessions' in mcp) mcp.sessions.clear();
  await call({ 'X-Tenant': 'mine' });
  expect(headersOf('"initialize"')).toMatchObject([{ 'x-tenant': 'host' }, { 'x-tenant': 'host' }]);
  expect(headersOf('tools/call').at(-1)).toMatchObject({ 'x-tenant': 'mine' });
});

test('they go with the answer to a question, and with the request that resumes a stream', async () => {
  const mcp = oldMcp();
  let id: unknown;
  const site = await serve((received) => {
    const { request, response, body } = received;
    const event = (message: object) =>
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .end(`id: 1\ndata: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`);
    if (request.headers['last-event-id']) return event({ id, result: { content: [] } });
    if (!body.includes('tools/call')) return mcp(received);
    id = JSON.parse(body).id;
    return event({ id: 'question', method: 'roots/list' });
  });
  const manager = await connectHttp({ uri: site.uri });
  await manager.callTool('web__echo', { text: '' }, { headers: { 'X-Tenant': 'mine' } });
  const marked = () =>
    site.seen
      .filter(({ request }) => request.headers['x-tenant'])
      .map(({ body }) => /tools\/call|question/.exec(body)?.[0] ?? (body || 'resumption'));
  await expect.poll(() => marked().sort()).toEqual(['question', 'resumption', 'tools/call']);
});

test('on HTTP+SSE they go with the answer to a question of the only call', async () => {
  const site = await serve(sdkSse());
  const handlers = { roots: async () => ({ roots: [{ uri: 'file:///mine' }] }) };
  const manager = await connectSse({ uri: `${site.origin}/sse` }, { handlers });
  await manager.callTool('web__roots', {}, { headers: { 'X-Tenant': 'mine' } });
  const answer = site.seen.find(({ body }) => body.includes('file:///mine'));
  expect(answer?.request.headers['x-tenant']).toBe('mine');
});

test.for(KINDS)('$kind: callers share no cookie, session or socket', async (kind) => {
  const { manager, seen } = await siteOf(
    kind,
    { headers: { 'X-Tenant': '${caller:NAME}' } },
    { credentials: (_, { caller }) => caller?.id },
  );
  for (const id of ['u1', 'u2', 'u1', 'u2']) {
    await manager.callTool('web__echo', { text: '' }, { caller: { id } });
  }
  const users = new Map<unknown, unknown>();
  for (const { request } of seen) {
    const { cookie, 'mcp-session-id': session, 'x-tenant': user } = request.headers;
    for (const held of [cookie, session, request.url?.split('?')[1], request.socket]) {
      if (held) expect(users.get(held) ?? user).toBe(user);
      users.set(held, user);
    }
  }
  expect([users.get('who=u1'), users.get('who=u2')]).toEqual(['u1', 'u2']);
});

const PLACES = [
  { headers: { Authorization: 'Bearer ${caller:CRM}' } },
  { headers: { 'X-Api-Key': '${caller:CRM}' } },
  { headers: { 'X-Api-Key': '$INNER' }, envs: { INNER: '${caller:CRM}' } },
  { query: '?key=${caller:CRM}' },
];

test.for(PLACES)('a caller whose key in %j is refused is told to check it', async (place) => {
  const { query = '', ...fields } = place;
  const kind = KINDS[PLACES.indexOf(place) % KINDS.length] ?? expect.unreachable();
  const keys: Record<string, string> = { u1: 'wrong-key', u2: 'right-key' };
  const { manager } = await siteOf({ ...kind, path: kind.path + query }, fields, {
    credentials: (_, { caller }) => keys[caller?.id ?? ''],
  });
  const callAs = (id: string) => manager.callTool('web__echo', { text: '' }, { caller: { id } });
  await expect(callAs('u1')).rejects.toMatchObject({
    code: 'AUTH_REQUIRED',
    message: expect.stringMatching(/refused your credential CRM\. Check that it is right[^.]+\.$/),
    details: { refused: ['CRM'] },
  });
  await callAs('u2');
  keys.u1 = 'another-key';
  await callAs('u1');
});
