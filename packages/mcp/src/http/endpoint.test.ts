import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { connect, echo, entry, newManager, serve } from '../../../transport-http/test/loopback.js';
import { newMcp, oldMcp } from '../../../transport-http/test/mcp-routes.js';
import { agreeingUser } from '../../../transport-http/test/oauth-provider.js';

test('variables in the uri and in headers are replaced, for every request', async () => {
  const server = await serve(oldMcp());
  const manager = await connect(
    {
      uri: 'http://127.0.0.1:${PORT}/mcp',
      envs: { TOKEN: 'first', TOKEN_2: 'second' },
      headers: { 'X-Pair': '$TOKEN/$TOKEN_2\n', 'X-Count': 3 },
    },
    { environment: { PORT: String(server.port) } },
  );
  await manager.close();
  expect(server.seen.length).toBeGreaterThan(3);
  for (const { request } of server.seen) {
    expect(request.headers).toMatchObject({ 'x-pair': 'first/second', 'x-count': '3' });
  }
});

test.each([
  [{ headers: { Authorization: 'Bearer ${TOKEN}' } }, /TOKEN/],
  [{ headers: { 'X-Key': 'hunter2hunter2…' } }, /X-Key.*Latin-1/],
  [{ headers: { 'X-Key': 'hunter2\r\nX-Admin: 1' } }, /X-Key.*line break/],
  [{ headers: { 'X-Key: hunter2': '' } }, /X-Key/],
  [{ headers: { 'Content-Length': '1' } }, /Content-Length/],
  [{ uri: 'localhost:3000/?key=hunter2' }, /uri.*https:/],
  [{ uri: undefined }, /uri/],
  [{ client_secret_key: 'KEY' }, /client_id/],
  [{ type: 'sse' }, /streamable_http/],
  [{ container: { image: 'any' } }, /container/],
])('%j fails that extension alone, and shows no value', async (fields, message) => {
  const { uri } = await serve(newMcp());
  const manager = newManager();
  const [bad, good] = await manager.addExtensions([
    entry({ uri, name: 'bad', ...fields }),
    entry({ uri }),
  ]);
  expect(bad?.error).toMatchObject({
    code: 'CONFIG_INVALID',
    message: expect.stringMatching(message),
  });
  expect(inspect([bad, manager.status()], { depth: 9 })).not.toContain('hunter2');
  expect(good?.ok).toBe(true);
});

test.each([
  [{ Authorization: 'Bearer hunter2hunter2' }, ''],
  [{ 'X-Tenant': 'hunter2hunter2' }, ''],
  [{}, '?key=hunter2hunter2'],
])('a server that repeats %j%s cannot get it into an error', async (headers, query) => {
  const { uri } = await serve(({ response }) => response.writeHead(500).end('bad hunter2hunter2'));
  const error = await connect({ uri: uri + query, headers }).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'START_FAILED', message: expect.stringMatching(/500: bad/) });
  expect(inspect(error, { depth: 9 })).not.toContain('hunter2');
});

test('a user and password in the uri become basic authentication', async () => {
  const server = await serve(newMcp());
  await echo(await connect({ uri: server.uri.replace('//', '//me:p%40ss@') }));
  expect(server.seen[0]?.request.headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
});

test('a wrong path, and a port with no server, each say so', async () => {
  const server = await serve(({ response }) => response.writeHead(404).end());
  await expect(connect({ uri: server.uri })).rejects.toMatchObject({
    code: 'START_FAILED',
    message: expect.stringMatching(/HTTP 404.*\/mcp.*SSE/),
  });
  await server.stop();
  await expect(connect({ uri: server.uri })).rejects.toMatchObject({
    code: 'START_FAILED',
    message: expect.stringContaining(`Cannot reach ${server.origin}`),
  });
});

test('a key in the path is masked where an error page quotes it', async () => {
  const { origin } = await serve(({ request, response }) =>
    response.writeHead(404).end(`Cannot POST ${request.url}`),
  );
  await expect(connect({ uri: `${origin}/v1/Zk41qwertyummB7x9aaQ/mcp` })).rejects.toThrow(
    'Cannot POST /v1/***/mcp',
  );
});

test('a setting in a header or the query is not masked, and any other value is', async () => {
  const said = 'eu-west-1 repos,issues 2024-10-01 open-sesame';
  const { origin } = await serve(({ response }) => response.writeHead(404).end(said));
  const headers = {
    'X-Region': 'eu-west-1',
    'X-MCP-Toolsets': 'repos,issues',
    'X-Door': 'open-sesame',
  };
  await expect(connect({ uri: `${origin}/mcp?api-version=2024-10-01`, headers })).rejects.toThrow(
    'eu-west-1 repos,issues 2024-10-01 ***',
  );
});

test('a redirect of OAuth discovery takes no configured header to another origin', async () => {
  const other = await serve(({ response }) => response.end());
  const server = await serve(({ request, response }) =>
    response.writeHead(request.url === '/mcp' ? 401 : 307, { location: other.uri }).end(),
  );
  const connecting = connect(
    { uri: server.uri, headers: { 'X-Api-Key': 'key-s3cret' } },
    { http: { oauth: agreeingUser } },
  );
  await expect(connecting).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });
  expect(server.seen.map(({ request }) => request.url).join()).toContain('.well-known');
  expect(other.seen).toEqual([]);
});
