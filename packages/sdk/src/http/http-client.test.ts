import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { inspect, promisify } from 'node:util';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { serveOnLoopback } from '../../../../test-support/osv-server.js';
import { startProxy } from '../../../../test-support/proxy-server.js';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { fetchBytes } from './index.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const run = promisify(execFile);
const hello = () => serveOnLoopback((_, response) => response.end('hello'));

async function get(url: string, environment: Record<string, string>, init: RequestInit = {}) {
  const { bytes } = await fetchBytes(new URL(url), { ...init, environment, maxBytes: 10 });
  return new TextDecoder().decode(bytes);
}

test('each hop of a redirect takes its own route', async () => {
  const proxy = await startProxy(await hello());
  const near = await serveOnLoopback((_, response) =>
    response.writeHead(302, { location: 'http://far.invalid/a' }).end(),
  );
  expect(await get(near, { HTTP_PROXY: proxy.url })).toBe('hello');
  expect(proxy.asked).toEqual(['http://far.invalid/a']);
});

test('a proxy that refuses the login says so, and no secret is shown', async () => {
  const HTTP_PROXY = (await startProxy(await hello())).url.replace('me:', 'you:');
  const error = await get('http://far.invalid/?key=sesame', { HTTP_PROXY }).catch((it) => it);
  expect(error).toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringMatching(/far\.invalid.*Proxy Authentication Required/),
  });
  expect(inspect(error, { depth: 9 })).not.toMatch(/hunter|sesame/);
});

test.for([false, true])('a refused header is not quoted (proxy named: %s)', async (named) => {
  const server = await hello();
  const headers = { authorization: 'open\nsesame' };
  const error = await get(server, named ? { HTTP_PROXY: server } : {}, { headers }).catch((e) => e);
  expect(error.code).toBe('UNAVAILABLE');
  expect(inspect(error, { depth: 9 })).not.toContain('sesame');
});

test('a body past the limit is refused before it ends, announced or not', async () => {
  const server = await serveOnLoopback(({ url }, response) =>
    url === '/announced'
      ? response.writeHead(200, { 'content-length': 11 }).flushHeaders()
      : response.write('x'.repeat(11)),
  );
  for (const path of ['/announced', '/streamed']) {
    await expect(get(server + path, {})).rejects.toMatchObject({ code: 'TOO_LARGE' });
  }
});

test('a SOCKS5 proxy gets the login and the name', async () => {
  const port = Number(new URL(await hello()).port);
  const heard: string[] = [];
  const socks = createServer(async (socket) => {
    // The answers to the greeting, the login and the request to connect (RFC 1928 and 1929).
    for (const answer of ['0502', '0100', '050000017f0000010000']) {
      heard.push(String(await once(socket, 'data')));
      socket.write(Buffer.from(answer, 'hex'));
    }
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => socket.destroy());
  });
  await once(socks.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void socks.close());
  const ALL_PROXY = `socks5h://me:hunter%402@127.0.0.1:${(socks.address() as AddressInfo).port}`;
  expect(await get('http://far.invalid', { ALL_PROXY })).toBe('hello');
  expect(heard.join()).toMatch(/me.hunter@2.*far\.invalid/s);
});

test.for(['esm', 'cjs', 'browser'] as const)('a bundle for %s works alone', async (kind) => {
  const server = await hello();
  const proxy = await startProxy(server);
  const inBrowser = kind === 'browser';
  const outfile = join(scratchFolder(), kind === 'cjs' ? 'app.cjs' : 'app.mjs');
  const { metafile, warnings } = await build({
    stdin: {
      contents: `import { fetchBytes } from './dist/http.js';
        const options = { environment: { HTTP_PROXY: '${proxy.url}' }, maxBytes: 10 };
        fetchBytes(new URL('${inBrowser ? server : 'http://far.invalid'}'), options)
          .then(({ bytes }) => console.log(new TextDecoder().decode(bytes)));`,
      resolveDir: root,
    },
    // No path aliases: these are the builds, found as a user's bundler finds them.
    tsconfigRaw: {},
    bundle: true,
    platform: inBrowser ? 'browser' : 'node',
    format: inBrowser ? 'esm' : kind,
    metafile: true,
    outfile,
  });
  expect(warnings).toEqual([]);
  expect(Object.keys(metafile.inputs).some((it) => it.endsWith('/undici.js'))).toBe(!inBrowser);
  expect((await run(process.execPath, [outfile])).stdout).toBe('hello\n');
});

test.skipIf(process.platform === 'win32')('a load that failed is tried again', async () => {
  const proxy = await startProxy(await hello());
  const command = [process.execPath, join(root, 'test/out-of-files.mjs'), proxy.url];
  const { stdout } = await run('sh', ['-c', 'ulimit -n 128 && exec "$@"', 'sh', ...command]);
  expect(stdout).toBe('EMFILE\n200\n');
});
