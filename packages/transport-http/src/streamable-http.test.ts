import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { type AddressInfo, connect as dial } from 'node:net';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createServer as createTlsServer } from 'node:tls';
import { fileURLToPath } from 'node:url';
import { contractServer, testTransport } from '@toolyard/sdk/testing';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openBrowser } from '../../../test-support/browser.js';
import { needProgram } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { connect, entry, serve, textOf } from '../test/loopback.js';
import { newMcp, oldMcp } from '../test/mcp-routes.js';
import { agreeingUser, protectedServer } from '../test/oauth-provider.js';
import { streamableHttp } from './streamable-http.js';

const root = fileURLToPath(new URL('..', import.meta.url));

describe('the contract', () => {
  testTransport(
    test,
    async () => {
      const sessions = new Map<string, ReturnType<typeof openSession>>();
      const server = await serve(({ request, response, body }) => {
        if (request.method === 'GET') return response.writeHead(405).end();
        const message = body ? JSON.parse(body) : {};
        const isNew = message.method === 'initialize';
        const id = isNew ? randomUUID() : String(request.headers['mcp-session-id']);
        if (isNew)
          sessions.set(
            id,
            openSession(() => sessions.delete(id)),
          );
        const receive = sessions.get(id);
        if (!receive) return response.writeHead(404).end();
        if (request.method === 'DELETE') return response.end(void sessions.delete(id));
        receive(message, response.setHeader('mcp-session-id', id));
      });
      return {
        transport: streamableHttp(),
        config: entry({ uri: server.uri }),
        options: { environment: {} },
        running: () => sessions.size,
      };
    },
    { isolation: true },
  );
});

/** Answers each request on a stream of its own, and sends notices on the newest. */
function openSession(onCrash: () => void) {
  const streams = new Map<unknown, ServerResponse>();
  const receive = contractServer({
    send(message) {
      const isAnswer = !('method' in message);
      const token = (message.params as { progressToken?: unknown } | undefined)?.progressToken;
      const stream = streams.get(isAnswer ? message.id : token) ?? [...streams.values()].at(-1);
      stream?.write(`data: ${JSON.stringify(message)}\n\n`);
      if (isAnswer) stream?.end();
    },
    crash() {
      onCrash();
      for (const stream of streams.values()) stream.destroy();
    },
  });
  return (message: { id?: unknown }, response: ServerResponse) => {
    if (message.id === undefined) response.writeHead(202).end();
    else streams.set(message.id, response.writeHead(200, { 'content-type': 'text/event-stream' }));
    receive(message);
  };
}

test('server-everything works, also after it has been killed and started again', async () => {
  const socket = `${scratchFolder()}/everything.sock`;
  const script = createRequire(import.meta.url).resolve(
    '@modelcontextprotocol/server-everything/dist/index.js',
  );
  // On a port it would listen on every interface, so it gets a socket.
  const start = async () => {
    const child = spawn(process.execPath, [script, 'streamableHttp'], {
      env: { PORT: socket },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    let said = '';
    child.stderr.on('data', (chunk) => {
      said += chunk;
    });
    await expect.poll(() => said, { timeout: 40_000 }).toContain('listening');
    return child;
  };
  const first = await start();
  const manager = await connect({ uri: 'http://localhost/mcp', socket });
  const progress: number[] = [];
  await manager.callTool(
    'web__trigger-long-running-operation',
    { duration: 0.1, steps: 3 },
    { onProgress: (step) => progress.push(step.progress) },
  );
  expect(progress).toEqual([1, 2, 3]);
  const [resource] = await manager.listResources();
  expect((await manager.readResource(resource?.uri ?? '')).contents).toHaveLength(1);
  expect((await manager.getPrompt('web__simple-prompt')).messages).toHaveLength(1);

  first.kill('SIGKILL');
  await once(first, 'exit');
  rmSync(socket);
  await start();
  expect(textOf(await manager.callTool('web__echo', { message: 'again' }))).toBe('Echo: again');
});

test('HTTPS_PROXY carries TLS through a tunnel', async (context) => {
  const folder = scratchFolder();
  const [key, cert] = [`${folder}/key.pem`, `${folder}/cert.pem`];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=t';
  const names = ['-addext', 'subjectAltName=DNS:localhost', '-keyout', key, '-out', cert];
  execFileSync(needProgram(context, 'openssl'), [...request.split(' '), ...names], {
    stdio: 'ignore',
  });
  const { server } = await serve(newMcp());
  const tls = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) =>
    server.emit('connection', socket),
  );
  await once(tls.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void tls.close());
  const { port } = tls.address() as AddressInfo;
  const proxy = await serve(({ response }) => response.writeHead(405).end());
  const tunnels = new Set<string | undefined>();
  proxy.server.on('connect', ({ url }, socket) => {
    tunnels.add(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, dial(port, '127.0.0.1'), socket, () => socket.destroy());
  });

  const uri = `https://localhost:${port}/mcp`;
  const environment = { HTTPS_PROXY: proxy.origin };
  await expect(connect({ uri }, { environment })).rejects.toThrow(
    /self.signed certificate.*NODE_EXTRA_CA_CERTS/,
  );
  tunnels.clear();
  const child = spawn(process.execPath, [`${root}test/call-in-process.mjs`, uri, `${folder}/s`], {
    env: { ...environment, NODE_EXTRA_CA_CERTS: cert },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill());
  expect(await text(child.stdout)).toBe('ready\nabcde\n');
  expect([...tunnels]).toEqual([`localhost:${port}`]);
});

test('the package bundles without Node, and works in Chromium', async (context) => {
  const bundle = await build({
    stdin: {
      contents: `export { ExtensionManager } from '@toolyard/core';
        export { streamableHttp } from '@toolyard/transport-http';`,
      resolveDir: root,
    },
    // No path aliases: these are the builds, found as a user's bundler finds them.
    tsconfigRaw: {},
    bundle: true,
    platform: 'browser',
    globalName: 'toolyard',
    write: false,
    metafile: true,
  });
  expect(Object.keys(bundle.metafile.inputs).filter((file) => file.includes('/undici/'))).toEqual(
    [],
  );
  const old = oldMcp();
  const secured = await protectedServer();
  const page = await (await openBrowser(context)).newPage();
  const site = await serve((received) =>
    received.request.url === '/mcp' ? old(received) : received.response.end('<title>t</title>'),
  );
  await page.goto(site.origin);
  await page.exposeFunction('agree', (url: string) =>
    agreeingUser.authorize(new URL(url), { extension: '', signal: context.signal }),
  );
  await page.addScriptTag({ content: bundle.outputFiles[0]?.text ?? '' });
  await page.evaluate(`(async () => {
    const oauth = { redirectUrl: location.href, authorize: (url) => agree(url.href) };
    window.manager = new toolyard.ExtensionManager({ transports: [toolyard.streamableHttp({ oauth })] });
    await manager.addExtension({ type: 'streamable_http', name: 'old', uri: '${site.uri}' });
    await manager.addExtension({ type: 'streamable_http', name: 'new', uri: '${secured.uri}' });
  })()`);
  old.forget();
  secured.access.clear();
  for (const name of ['old__echo', 'new__echo']) {
    expect(await page.evaluate(`manager.callTool('${name}', { text: 'hi' })`)).toMatchObject({
      content: [{ text: 'hi' }],
    });
  }
  expect(secured.state.refreshes).toBe(1);
  await page.evaluate('manager.close()');
});
