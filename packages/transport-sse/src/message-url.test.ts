import { expect, test } from 'vitest';
import { echo, serve } from '../../transport-http/test/loopback.js';
import { connect } from '../test/connect.js';
import { echoing, plainSse, sdkSse } from '../test/sse-servers.js';
import { messageUrl, underPrefix } from './message-url.js';

test.each([
  ['https://a.example/v1/sse', '/m?s=1', 'https://a.example/m?s=1'],
  ['https://a.example/v1/sse', ' m?s=1#top ', 'https://a.example/v1/m?s=1'],
  ['https://a.example/sse?key=k', '?s=1', 'https://a.example/sse?s=1'],
  ['https://a.example/sse', 'http://a.example/m', 'https://a.example/m'],
  ['https://a.example/sse', 'https://me:pw@a.example/m', 'https://a.example/m'],
  ['http://127.0.0.1:8000/sse', 'http://0.0.0.0:8000/m', 'http://127.0.0.1:8000/m'],
  ['https://a.example/sse', 'http://localhost/m', 'http://localhost/m'],
])('on %s, the endpoint "%s" is %s', (stream, announced, expected) => {
  expect(messageUrl(announced, new URL(stream)).href).toBe(expected);
});

test.each(['', 'http://', 'file:///m', 'blob:https://a.example/m'])(
  '"%s" is no endpoint',
  (text) => {
    expect(() => messageUrl(text, new URL('https://a.example/sse'))).toThrow(/no HTTP URL/);
  },
);

test.each([
  ['/team/mcp/sse', '/messages', '/team/mcp/messages'],
  ['/team/mcp/sse', '/mcp/messages', '/team/mcp/messages'],
  ['/mcp/sse', '/mcp/messages', undefined],
  ['/sse', '/messages', undefined],
])('under the prefix of %s, %s is %s', (stream, path, expected) => {
  const at = (pathname: string) => new URL(pathname, 'https://a.example');
  expect(underPrefix(at(path), at(stream))?.pathname).toBe(expected);
});

test.each(['http:', ''])('an endpoint at another origin (%s//…) gets nothing', async (scheme) => {
  const other = await serve(({ response }) => response.writeHead(202).end());
  const { uri } = await serve(
    plainSse(echoing(), (path) => `${scheme}//127.0.0.1:${other.port}${path}`),
  );
  await expect(connect({ uri })).rejects.toMatchObject({
    code: 'START_FAILED',
    message: expect.stringContaining(`${other.origin}, which is not the origin of uri`),
  });
  expect(other.seen).toEqual([]);
});

test('nor does one that a later event names', async () => {
  const other = await serve(({ response }) => response.writeHead(202).end());
  const { uri } = await serve(
    plainSse(
      echoing(({ response, send }, id) => {
        response.write(`event: endpoint\ndata: ${other.uri}\n\n`);
        send({ jsonrpc: '2.0', id, result: { content: [] } });
      }),
    ),
  );
  const manager = await connect({ uri });
  await echo(manager);
  await expect(echo(manager)).rejects.toThrow(/not the origin of uri/);
  expect(other.seen).toEqual([]);
});

test('a server behind a proxy that strips a prefix is reached', async () => {
  const route = sdkSse();
  const { origin } = await serve((received) => {
    const { request, response } = received;
    if (!request.url?.startsWith('/team/')) return response.writeHead(404).end();
    request.url = request.url.slice('/team'.length);
    return route(received);
  });
  expect(await echo(await connect({ uri: `${origin}/team/sse` }))).toBe('hi');
});
