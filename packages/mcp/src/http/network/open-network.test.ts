import { randomUUID } from 'node:crypto';
import { request as forward } from 'node:http';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { PROXY_VARIABLES, startProxy } from '../../../../../test-support/proxy-server.js';
import { scratchFolder } from '../../../../../test-support/scratch.js';
import { connect, echo, serve } from '../../../../transport-http/test/loopback.js';
import { newMcp, oldMcp } from '../../../../transport-http/test/mcp-routes.js';

/** A proxy that passes everything on to one port. */
function proxyTo(port: number) {
  return serve(({ request: { method, headers, url }, response, body }) => {
    const path = new URL(url ?? '').pathname;
    forward({ host: '127.0.0.1', port, method, path, headers, agent: false }, (answer) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      answer.on('error', () => response.destroy()).pipe(response);
    })
      .on('error', () => response.destroy())
      .end(body);
  });
}

test('a socket is found from the working directory, and no proxy is asked', async () => {
  const workingDirectory = scratchFolder();
  const server = await serve(oldMcp(), `${workingDirectory}/mcp.sock`);
  const proxy = await proxyTo(0);
  const manager = await connect(
    { uri: 'http://sidecar.example/mcp', socket: './mcp.sock' },
    { workingDirectory, environment: { HTTP_PROXY: proxy.origin } },
  );
  expect(await echo(manager)).toBe('hi');
  expect(server.seen[0]?.request.headers.host).toBe('sidecar.example');
  expect(proxy.seen).toEqual([]);
});

test.runIf(process.platform === 'linux')('@name is an abstract socket', async () => {
  const name = `toolyard-${randomUUID()}`;
  await serve(newMcp(), `\0${name}`);
  const manager = await connect({ uri: 'http://mesh.example/mcp', socket: `@${name}` });
  expect(await echo(manager)).toBe('hi');
});

test('a missing socket is named', async () => {
  const socket = `${scratchFolder()}/none.sock`;
  await expect(connect({ uri: 'http://sidecar.example/mcp', socket })).rejects.toThrow(socket);
});

test('HTTP_PROXY is used, with its credentials, unless NO_PROXY names the host', async () => {
  const { uri, port } = await serve(oldMcp());
  const proxy = await proxyTo(port);
  const environment = { HTTP_PROXY: proxy.origin.replace('//', '//me:hunter2@') };
  const direct = await connect({ uri }, { environment: { ...environment, no_proxy: '127.0.0.1' } });
  expect(await echo(direct)).toBe('hi');
  expect(proxy.seen).toEqual([]);
  expect(await echo(await connect({ uri }, { environment }))).toBe('hi');
  expect(proxy.count('tools/call')).toBe(1);
  expect(proxy.seen[0]?.request.headers['proxy-authorization']).toBe(`Basic ${btoa('me:hunter2')}`);

  await proxy.stop();
  const error = await connect({ uri }, { environment }).catch((thrown) => thrown);
  expect(error.message).toContain('through the proxy');
  expect(inspect(error, { depth: 9 })).not.toContain('hunter2');
});

test('the fetch of the host makes every request', async () => {
  const server = await serve(newMcp());
  const http = { fetch: (_: string | URL, init?: RequestInit) => fetch(server.uri, init) };
  const uri = 'http://tools.example/mcp';
  const manager = await connect({ uri }, { http });
  expect(await echo(manager)).toBe('hi');
  await server.stop();
  await expect.poll(() => echo(manager).catch((error) => error.code)).toBe('UNAVAILABLE');
  await expect(connect({ uri, socket: 'a.sock' }, { http })).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
  });
});

test('a redirect within the origin is followed, with the headers', async () => {
  const mcp = oldMcp();
  const server = await serve((received) =>
    received.request.url === '/mcp'
      ? received.response.writeHead(307, { location: '/mcp/' }).end()
      : mcp(received),
  );
  expect(await echo(await connect({ uri: server.uri, headers: { 'X-Key': 'abcd' } }))).toBe('hi');
  expect(server.seen.at(-1)?.request.headers['x-key']).toBe('abcd');
});

test.each([302, 307, 308])('nothing follows a %i to another origin', async (status) => {
  const other = await serve(newMcp());
  const { uri } = await serve(({ response }) =>
    response.writeHead(status, { location: other.uri }).end(),
  );
  await expect(connect({ uri, headers: { 'X-Key': 'abcd' } })).rejects.toThrow(other.uri);
  expect(other.seen).toEqual([]);
});

test.for(PROXY_VARIABLES)('a remote server is reached through %s', async (name) => {
  const proxy = await startProxy((await serve(newMcp())).origin);
  const uri = 'http://tools.invalid/mcp';
  expect(await echo(await connect({ uri }, { environment: { [name]: proxy.url } }))).toBe('hi');
  expect(proxy.asked).toContain(uri);
});

test("an extension's own variable hides the host's, whatever its case", async () => {
  const { uri, origin } = await serve(newMcp());
  const proxy = await startProxy(origin);
  const environment = { http_proxy: proxy.url };
  expect(await echo(await connect({ uri, envs: { HTTP_PROXY: '' } }, { environment }))).toBe('hi');
  expect(proxy.asked).toEqual([]);
});
