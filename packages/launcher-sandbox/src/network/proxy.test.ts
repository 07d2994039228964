import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { injectResolver, listen } from '../../test/network-servers.js';
import { AllowList } from './allow-list.js';
import { ESTABLISHED } from './established.js';
import { startProxy } from './proxy.js';

async function proxyWith(hosts: string[], environment: Record<string, string> = {}) {
  const resolve = injectResolver();
  const path = join(scratchFolder(), 'proxy.sock');
  const warnings: string[] = [];
  const warn = (message: string) => void warnings.push(message);
  const proxy = await startProxy(path, { list: new AllowList(hosts), environment, warn });
  onTestFinished(() => proxy.close());

  /** A client that has sent these requests, each given as its first line and headers. */
  function client(...requests: string[]) {
    const socket = connect(path).on('error', () => socket.destroy());
    let received = '';
    socket.on('data', (chunk) => {
      received += chunk;
    });
    const closed = new Promise<string>((done) => socket.on('close', () => done(received)));
    const send = (...more: string[]) =>
      socket.write(
        more
          .map((it) => `${it.replace(/$/m, ' HTTP/1.1').replaceAll('\n', '\r\n')}\r\n\r\n`)
          .join(''),
      );
    send(...requests);
    async function until(part: string): Promise<string> {
      while (!received.includes(part) && !socket.destroyed) {
        await Promise.race([once(socket, 'data'), closed]);
      }
      expect(received).toContain(part);
      return received;
    }
    return { socket, send, until, closed };
  }
  return { ...proxy, client, warnings, resolve };
}

async function site(handle: RequestListener = ({ url }, response) => response.end(`got ${url}`)) {
  const requests: IncomingMessage[] = [];
  const server = createServer(handle).on('request', (request) => requests.push(request));
  return { ...(await listen(server)), server, requests };
}

describe.skipIf(process.platform === 'win32')('the proxy', () => {
  test('a tunnel carries early bytes, and each direction ends by itself', async () => {
    const { port } = await listen(
      createTcpServer({ allowHalfOpen: true }, (socket) => {
        let heard = '';
        socket.on('data', (chunk) => {
          heard += chunk;
        });
        socket.on('end', () => socket.end(`heard ${heard}`));
      }),
    );
    const client = (await proxyWith([`localhost:${port}`])).client(`CONNECT localhost:${port}`);
    client.socket.end('early');
    expect(await client.closed).toBe(`${ESTABLISHED}heard early`);
  });

  test('each request on a connection is checked, and goes to the host that was', async () => {
    const [allowed, other] = [await site(), await site()];
    const { client, warnings } = await proxyWith([`localhost:${allowed.port}`]);
    const { send, until } = client(
      `GET http://localhost:${allowed.port}/a/../%7e?q\nHost: other.example\nProxy-Authorization: x`,
    );
    await until('got /a/../%7e?q');
    send(`GET http://localhost:${other.port}/b\nHost: localhost:${allowed.port}`);
    await until('403 Forbidden');
    send(`GET http://127.0.0.1:${other.port}/c`, `GET http://localhost:${allowed.port}/d`);
    expect((await until('got /d')).match(/HTTP\/1\.1 \d+/g)?.join()).toBe(
      'HTTP/1.1 200,HTTP/1.1 403,HTTP/1.1 403,HTTP/1.1 200',
    );
    expect(other.requests).toEqual([]);
    expect(allowed.requests[0]?.headers).toEqual({
      host: `localhost:${allowed.port}`,
      connection: 'close',
    });
    expect(warnings[0]).toBe(
      `The sandbox refused a connection to localhost:${other.port}: it is not listed. To allow it, ` +
        `give the sandbox this line: network: ["localhost:${allowed.port}", "localhost:${other.port}"]`,
    );
  });

  test('bodies stream both ways, and a client that leaves ends the request', async () => {
    const { port, sockets } = await site((request, response) => request.pipe(response));
    const { client } = await proxyWith([`localhost:${port}`]);
    const { socket, until } = client(`POST http://localhost:${port}/\nTransfer-Encoding: chunked`);
    for (const word of ['one', 'two']) {
      socket.write(`3\r\n${word}\r\n`);
      await until(`3\r\n${word}\r\n`);
    }
    socket.destroy();
    await expect.poll(() => sockets.size).toBe(0);
  });

  test('an answer that is cut short does not look whole', async () => {
    const { port } = await site((_, response) => response.write('half', () => response.destroy()));
    const { client } = await proxyWith([`localhost:${port}`]);
    expect(await client(`GET http://localhost:${port}/`).closed).not.toMatch(/\r\n0\r\n\r\n$/);
  });

  test('a request changes protocol only to WebSocket, and only if the server agrees', async () => {
    const { port, server } = await site();
    server.on('upgrade', ({ url }, socket) => {
      if (url === '/no') return socket.end('HTTP/1.1 401 No\r\nContent-Length: 2\r\n\r\nno');
      socket.write('HTTP/1.1 101 Yes\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\nhello ');
      return socket.pipe(socket);
    });
    const { client } = await proxyWith([`localhost:${port}`]);
    const ask = (path: string) =>
      client(`GET ws://localhost:${port}/${path}\nConnection: Upgrade\nUpgrade: websocket`);
    const agreed = ask('yes');
    await agreed.until('Upgrade: websocket\r\nConnection: Upgrade\r\n\r\nhello ');
    agreed.socket.write('again');
    await agreed.until('hello again');
    expect(await ask('no').closed).toMatch(/^HTTP\/1\.1 401.*\r\n\r\nno$/s);
    const h2c = `GET http://localhost:${port}/h2c\nConnection: Upgrade\nUpgrade: h2c`;
    expect(await client(h2c).closed).toMatch(/^HTTP\/1\.1 200.*got \/h2c$/s);
    expect(await client(`${h2c}\nContent-Length: 2`).closed).toContain('501');
  });

  test('only a listed name is looked up, once, and its address has to pass', async () => {
    const [listed, other] = [await site(), await site()];
    const { client, resolve, warnings } = await proxyWith([
      '*.example.com',
      `127.0.0.1:${listed.port}`,
    ]);
    await client(`GET http://A.example.com.:${listed.port}/`).until('got /');
    await client(`CONNECT a.example.org:${listed.port}`).until('403');
    expect(resolve.mock.calls).toEqual([['a.example.com']]);
    await client(`CONNECT a.example.com:${other.port}`).until('403');
    expect(warnings[1]).toMatch(new RegExp(`its address 127.0.0.1 .*"127.0.0.1:${other.port}"]$`));
    resolve.mockRejectedValue(Object.assign(new Error('no'), { code: 'ENOTFOUND' }));
    await client('CONNECT b.example.com:443').until('502');
    expect(warnings[2]).toBe('The sandbox could not connect to b.example.com:443: ENOTFOUND.');
  });

  test('a refusal is logged once, without its path, and the log has an end', async () => {
    const { client, warnings } = await proxyWith([]);
    await client('GET http://me:sesame@a.example/?key=sesame').until('403');
    await client('CONNECT A.EXAMPLE:80').until('403');
    for (const bad of [
      'CONNECT a.example',
      'GET /',
      'GET ftp://a.example/',
      'GET http://a%1b.example/',
    ]) {
      await client(bad).until('400 Bad Request');
    }
    expect(warnings).toEqual([expect.not.stringContaining('sesame')]);
    await Promise.all(
      Array.from({ length: 60 }, (_, n) => client(`CONNECT h${n}.example:1`).closed),
    );
    expect(warnings).toHaveLength(51);
    expect(warnings.at(-1)).toContain('No more are logged');
  });

  test('headers, pipelining and connections have bounds, and closing ends everything', async () => {
    const { port, sockets } = await site(() => undefined);
    const { client, close } = await proxyWith([`localhost:${port}`]);
    const get = `GET http://localhost:${port}/`;
    expect(await client(`${get}\nX: ${'x'.repeat(65_536)}`).closed).toContain('431');
    expect(await client(...Array<string>(18).fill(get)).closed).toBe('');

    const open = [];
    for (let count = 0; count < 256; count++) {
      open.push(client(`CONNECT localhost:${port}`));
      await open[count]?.until(ESTABLISHED);
    }
    await client(get).until('256 connections open');
    await close();
    await Promise.all(open.map(({ closed }) => closed));
    await expect.poll(() => sockets.size).toBe(0);
  });

  test('a lookup that never ends is shared, and given up', async () => {
    const { client, resolve } = await proxyWith(['a.example']);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    await new Promise<void>((asked) => {
      resolve.mockImplementation(() => new Promise(() => asked()));
      client('CONNECT a.example:443');
    });
    const second = client('CONNECT a.example:443');
    while (!second.socket.destroyed) {
      await vi.advanceTimersByTimeAsync(10_000);
      await new Promise(setImmediate);
    }
    expect(await second.closed).toMatch(/504.*no answer for 30 s/s);
    expect(resolve).toHaveBeenCalledOnce();
  });
});

describe.skipIf(process.platform === 'win32')("behind the host's own proxy", () => {
  const LOGIN = `Basic ${btoa('me:hunter@2')}`;

  async function upstream() {
    const served = await site(({ url, headers }, response) => {
      const login = headers['proxy-authorization'];
      if (login !== LOGIN) return response.writeHead(407).end(login);
      if (url?.endsWith('/down'))
        return response.writeHead(503, { 'x-squid-error': 'E' }).end(login);
      return response.end(`passed ${url}`);
    });
    served.server.on('connect', ({ url, headers }, socket) => {
      const login = headers['proxy-authorization'];
      socket.end(
        login === LOGIN ? `HTTP/1.0 200 OK\r\n\r\ntunnel ${url}` : `HTTP/1.1 407 ${login}\r\n\r\n`,
      );
    });
    return `http://me:hunter%402@127.0.0.1:${served.port}`;
  }

  test('listed hosts go through it, but for loopback and its exceptions', async () => {
    const { port } = await site();
    const { client } = await proxyWith(['*.example', `localhost:${port}`], {
      ALL_PROXY: await upstream(),
      NO_PROXY: 'near.example',
    });
    expect(await client('CONNECT a.example:443').closed).toBe(`${ESTABLISHED}tunnel a.example:443`);
    await client('GET http://a.example/x').until('passed http://a.example/x');
    await client('CONNECT a.example.org:443').until('403');
    await client(`GET http://near.example:${port}/x`).until('got /x');
    await client(`GET http://localhost:${port}/x`).until('got /x');

    const plain = client('CONNECT a.example:80');
    await plain.until(ESTABLISHED);
    plain.send('GET /y\nHost: a.example.org');
    await plain.until('passed http://a.example/y');
    plain.send('GET http://a.example.org/z');
    await plain.until('403');
  });

  test.for([
    ['CONNECT a.example:443', 'you:', 'refused its login'],
    ['GET http://a.example/', 'you:', 'refused its login'],
    ['GET http://a.example/down', 'me:', 'answered with status 503'],
    ['TRACE http://a.example/', 'me:', 'TRACE is not passed on'],
  ] as const)('its login is not in the answer to %s', async ([request, user, reason]) => {
    const ALL_PROXY = (await upstream()).replace('me:', user);
    const { client, warnings } = await proxyWith(['a.example'], { ALL_PROXY });
    const answer = await client(request).until(reason);
    expect(warnings).toEqual([expect.stringContaining(reason)]);
    expect(answer + warnings).not.toMatch(/hunter|Basic/);
  });

  test('a SOCKS5 proxy gets the login and the name', async () => {
    const heard: string[] = [];
    const { port } = await listen(
      createTcpServer(async (socket) => {
        for (const answer of ['0502', '0100', '050000017f0000010000']) {
          heard.push(String(await once(socket, 'data')));
          socket.write(Buffer.from(answer, 'hex'));
        }
        socket.end('hello');
      }),
    );
    const ALL_PROXY = `socks5h://me:hunter%402@127.0.0.1:${port}`;
    const { client } = await proxyWith(['a.example'], { ALL_PROXY });
    expect(await client('CONNECT a.example:443').closed).toBe(`${ESTABLISHED}hello`);
    expect(heard.join()).toMatch(/me.hunter@2.*a\.example/s);
  });
});
