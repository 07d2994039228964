import { inspect } from 'node:util';
import { memorySecretStore } from '@toolyard/core';
import { expect, test } from 'vitest';
import { startProxy } from '../../../../test-support/proxy-server.js';
import { failure, startApi, startManager, startServer } from '../../test/api.js';

const securitySchemes = {
  head: { type: 'apiKey', in: 'header', name: 'X-Key' },
  query: { type: 'apiKey', in: 'query', name: 'key' },
  cookie: { type: 'apiKey', in: 'cookie', name: 'sid' },
  bearer: { type: 'http', scheme: 'Bearer' },
  basic: { type: 'http', scheme: 'basic' },
  digest: { type: 'http', scheme: 'digest' },
};
const more = { components: { securitySchemes } };
const KEYS = { head: 'head/1234+x', query: 'query/5678+y', cookie: 'cookie-9012' };
const get = (operationId: string, fields: object = {}) => ({ get: { operationId, ...fields } });

test('sends each operation the credentials that it asks for, from secrets and callers', async () => {
  const secrets = memorySecretStore();
  await secrets.set('PASSWORD', 'pä:ss');
  const api = await startApi(
    {
      '/keys': get('keys', { security: [{ digest: [] }, { head: [], query: [], cookie: [] }] }),
      '/basic': get('basic', { security: [{}, { basic: [] }] }),
      '/open': get('open', { security: [] }),
      '/usual': get('usual'),
    },
    {
      more: { ...more, security: [{ bearer: [] }] },
      entry: { credentials: { ...KEYS, bearer: '${caller:TOKEN}', basic: 'me:${env:PASSWORD}' } },
      options: { secrets, credentials: (_, { caller }) => `token-of-${caller.id}` },
    },
  );
  const sent = async (name: string, id = 'user-1', own?: Record<string, string>) => {
    const { url, headers } = await api.sent(name, {}, { caller: { id }, headers: own });
    return [url, headers.authorization, headers['x-key'], headers.cookie].filter(Boolean);
  };
  expect(await sent('keys')).toEqual([
    '/v1/keys?key=query%2F5678%2By',
    KEYS.head,
    'sid=cookie-9012',
  ]);
  expect(await sent('basic')).toEqual(['/v1/basic', 'Basic bWU6cMOkOnNz']);
  expect(await sent('open')).toEqual(['/v1/open']);
  expect(await sent('usual')).toEqual(['/v1/usual', 'Bearer token-of-user-1']);
  expect(await sent('usual', 'user-2')).toEqual(['/v1/usual', 'Bearer token-of-user-2']);
  expect(await sent('usual', 'user-2', { Authorization: 'Bearer once' })).toContain('Bearer once');
});

test.for([
  [{ heads: 'x' }, 'It has: head, query'],
  [{ digest: 'x' }, 'give that in headers'],
  [{ basic: 'no-colon' }, 'USER:PASSWORD'],
  [{ head: 'two\nlines' }, 'line break'],
  [{ cookie: 'a; admin=1' }, 'cannot be sent as the cookie'],
] as const)('refuses the credentials %j', async ([credentials, words]) => {
  const starting = startApi({ '/': get('any') }, { more, entry: { credentials } });
  await expect(starting).rejects.toMatchObject(failure('CONFIG_INVALID', words));
});

test('no argument replaces a header, a credential or another parameter', async () => {
  const parameters = [
    ...[
      'x-key',
      'X_Tenant',
      'Authorization',
      'Host',
      'Content-Length',
      'Cookie',
      'X-HTTP-Method-Override',
      'X_HTTP_Method_Override',
    ].map((name) => ({ name, in: 'header', required: true })),
    ...['key', 'filter', 'owner'].map((name) => ({ name, in: 'query' })),
    ...['sid', 'theme', 'jar'].map((name) => ({ name, in: 'cookie' })),
  ];
  const api = await startApi(
    { '/': get('find', { parameters }) },
    { more, entry: { credentials: KEYS, headers: { 'X-Tenant': 'ours', Cookie: 'theme=dark' } } },
  );
  expect(Object.keys(Object((await api.schemaOf('find')).properties))).toEqual([
    'filter',
    'owner',
    'jar',
  ]);
  const tries = [
    { key: 1 },
    { X_Tenant: 1 },
    { filter: { KEY: 1 } },
    { filter: { 'owner[]': 1 } },
    { jar: { sid: 1 } },
  ];
  for (const args of tries)
    await expect(api.sent('find', args)).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
  expect((await api.sent('find', { jar: 'x' })).headers.cookie).toBe(
    'theme=dark; sid=cookie-9012; jar=x',
  );
});

test('masks the secrets that an API echoes, and leaves its other data alone', async () => {
  const tenant = '123e4567-e89b-12d3-a456-426614174000';
  const api = await startApi(
    { '/{how}': get('echo') },
    {
      more,
      entry: {
        credentials: { ...KEYS, basic: 'me:pass-3456' },
        headers: { 'X-Org': tenant, 'X-Other': '${env:TOKEN}' },
      },
      options: { environment: { TOKEN: 'other-7890' } },
      answer({ url, headers }, response) {
        const text = JSON.stringify({ url, headers, password: 'pass-3456' });
        if (url.includes('cut')) return response.destroy();
        response.writeHead(url.includes('json') ? 200 : 401, { link: `<${url}>; rel="next"` });
        return response.end(url.includes('bytes') ? `\0${text}` : text.replaceAll('/', '\\/'));
      },
    },
  );
  const told: unknown[] = [];
  api.manager.on('call', (event) => told.push(event));
  const headers = { 'X-Call-Token': 'call-2468' };
  for (const how of ['json', 'failed', 'bytes', 'cut'])
    told.push(await api.manager.callTool('echo', { how }, { headers }).catch((error) => error));
  const shown = inspect(told, { depth: 20, maxStringLength: null });
  expect(shown).not.toMatch(/1234[+%]|5678[+%]|cookie-9012|pass-3456|other-7890|call-2468|bWU6/);
  for (const words of [tenant, 'key=***', 'holds a credential', 'OUTCOME_UNKNOWN'])
    expect(shown).toContain(words);
});

test('follows a redirect only within the origin, and never turns a change into a read', async () => {
  const other = await startServer();
  const api = await startApi(
    {
      '/go': {
        parameters: ['status', 'to'].map((name) => ({ name, in: 'query' })),
        ...get('get'),
        post: { operationId: 'post' },
      },
    },
    {
      more,
      entry: { credentials: KEYS },
      answer({ url }, response) {
        const query = new URLSearchParams(url.split('?')[1]);
        response
          .writeHead(Number(query.get('status') ?? 204), { location: query.get('to') ?? url })
          .end();
      },
    },
  );
  expect(await api.sent('post', { status: 307, to: '/end' })).toMatchObject({
    method: 'POST',
    url: '/end?key=query%2F5678%2By',
    headers: { 'x-key': KEYS.head },
  });
  expect(await api.sent('post', { status: 303, to: '/end' })).toMatchObject({ method: 'GET' });
  for (const [name, args, words] of [
    ['get', { status: 302, to: `${other.origin}/file` }, `location: ${other.origin}/file`],
    ['post', { status: 301, to: '/end' }, 'POST was not repeated'],
    ['get', { status: 302 }, 'more than 5 times'],
  ] as const) {
    expect(await api.manager.callTool(name, args)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining(words) }],
    });
  }
  expect(other.received).toEqual([]);
});

test("an operation's own server gets no credential and no header", async () => {
  const other = await startServer();
  const servers = [{ url: other.origin }];
  const paths = {
    '/home': get('home'),
    '/away': get('away', { servers }),
    '/open': get('open', { servers, security: [] }),
  };
  const api = await startApi(paths, { more, entry: { credentials: KEYS } });
  expect(await api.names()).toEqual(['home', 'open']);
  expect(api.warnings).toEqual([expect.stringContaining(`credentials to ${other.origin}`)]);
  await expect(
    api.manager.callTool('open', {}, { headers: { Authorization: 'Bearer once' } }),
  ).rejects.toMatchObject(failure('CONFIG_INVALID', 'set uri'));
  await api.manager.callTool('open');
  expect(other.received.map(({ url }) => url)).toEqual(['/open']);
  const withHeaders = await startApi(paths, { entry: { headers: { 'X-Key': KEYS.head } } });
  expect(await withHeaders.names()).toEqual(['home']);
});

test('a description from a URL sends credentials to another origin only if uri names it', async () => {
  const paths = { '/': get('any') };
  const other = await startServer((_, response) =>
    response.end(JSON.stringify({ openapi: '3.1.0', servers: [{ url: other.origin }], paths })),
  );
  const { origin: spec } = await startServer((_, response) =>
    response.writeHead(302, { location: other.origin }).end(),
  );
  const headers = { 'X-Key': KEYS.head };
  async function offered(entry: object) {
    const { add, names } = startManager();
    await add({ spec, ...entry });
    return names();
  }
  await expect(offered({ headers })).rejects.toMatchObject(failure('CONFIG_INVALID', 'set uri'));
  expect(await offered({ headers, uri: other.origin })).toEqual(['any']);
  expect(await offered({})).toEqual(['any']);
});

test('obeys the proxy variables', async () => {
  const behind = await startServer();
  const proxy = await startProxy(behind.origin);
  const api = await startApi(
    { '/ping': get('ping') },
    { options: { environment: { HTTP_PROXY: proxy.url } } },
  );
  await api.manager.callTool('ping');
  expect(proxy.asked).toEqual([`${api.origin}/v1/ping`]);
  expect([behind.received.length, api.received.length]).toEqual([1, 0]);
});
