import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { createRequire } from 'node:module';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { LaunchSpec, SandboxConfig } from '@toolyard/core';
import { beforeEach, expect, onTestFinished, type TestContext, test, vi } from 'vitest';
import { needNewNode, needProgram } from '../../../../test-support/programs.js';
import { registryEnvironment } from '../../../../test-support/registry-environment.js';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { needSandbox, stopWithoutKill, writeTree } from '../../test/harness.js';
import { injectResolver, listen } from '../../test/network-servers.js';
import { statsOf } from '../files/trace.js';
import { sandboxLauncher } from '../sandbox-launcher.js';
import { openNetwork } from './open-network.js';

const run = promisify(execFile);
const clients = fileURLToPath(new URL('../../test', import.meta.url));
const launcher = sandboxLauncher();

beforeEach((context) => {
  needSandbox(context);
  injectResolver();
  return () => void vi.unstubAllEnvs();
});

async function start(
  spec: Pick<LaunchSpec, 'cmd' | 'args'> & Partial<LaunchSpec>,
  sandbox: SandboxConfig,
) {
  const output = { stdout: '', stderr: '', log: [] as string[] };
  const started = await launcher.start(
    { env: {}, ...spec },
    {
      extension: 'trial',
      workingDirectory: scratchFolder(),
      signal: new AbortController().signal,
      sandbox,
      log: ({ message }) => output.log.push(message),
    },
  );
  onTestFinished(() => started.stop({ force: true }));
  started.onStdout((chunk) => {
    output.stdout += Buffer.from(chunk);
  });
  started.onStderr((chunk) => {
    output.stderr += Buffer.from(chunk);
  });
  return { started, output };
}

const greet: RequestListener = ({ url }, response) =>
  url === '/stream' ? response.write('hello') : response.end('hello');

function withWebSocket(server: Server): Server {
  return server.on('upgrade', ({ headers }, socket) => {
    const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = `Sec-WebSocket-Accept: ${createHash('sha1').update(key).digest('base64')}`;
    const head = `HTTP/1.1 101 Yes\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n${accept}\r\n\r\n`;
    socket.once('data', () => socket.end()).write(`${head}\x81\x05hello`, 'latin1');
  });
}

/** Two servers that are listed, one of them with a certificate that only the host trusts, and one that is not. */
async function servers(context: TestContext) {
  const folder = scratchFolder();
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=t';
  const names = ['-addext', 'subjectAltName=DNS:api.example', '-keyout', key, '-out', cert];
  await run(needProgram(context, 'openssl'), [...request.split(' '), ...names]);
  for (const name of ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'REQUESTS_CA_BUNDLE'])
    vi.stubEnv(name, cert);
  vi.stubEnv('no_proxy', '*');
  const identity = { key: readFileSync(key), cert: readFileSync(cert) };
  const reached = vi.fn();
  const ports = {
    plain: (await listen(createServer(greet))).port,
    secure: (await listen(withWebSocket(createSecureServer(identity, greet)))).port,
    other: (await listen(createServer(greet).on('connection', reached))).port,
  };
  const network = ['api.example', `localhost:${ports.plain}`, `127.0.0.1:${ports.secure}`];
  const refusals = [`other.example:${ports.secure}`, `127.0.0.1:${ports.other}`].map((host) =>
    expect.stringContaining(`refused a connection to ${host}`),
  );
  return { ports: JSON.stringify(ports), network, reached, refusals };
}

test.for(['this', 'a newer'])(
  'the clients of %s Node reach what is listed',
  async (which, context) => {
    const { ports, network, reached, refusals } = await servers(context);
    const { started, output } = await start(
      {
        cmd: which === 'this' ? process.execPath : needNewNode(context),
        args: [join(clients, 'network-client.mjs'), ports],
        env: { NODE_OPTIONS: '--experimental-websocket --no-warnings' },
      },
      { network, read: [clients] },
    );
    // It ends by itself, so no connection of the preload's keeps it alive.
    expect(await started.exited, output.stderr).toMatchObject({ code: 0 });
    const results = Object.entries(JSON.parse(output.stdout));
    expect(results.filter(([, result]) => result !== 'hello')).toEqual([
      ['otherName', 'ECONNREFUSED'],
      ['otherPort', 'ECONNREFUSED'],
    ]);
    expect(output.log).toEqual(refusals);
    expect(reached).not.toHaveBeenCalled();
  },
);

test("Python's clients reach what is listed", { timeout: 180_000 }, async (context) => {
  const [uv, libraries] = [needProgram(context, 'uv'), scratchFolder()];
  const python = (await run(uv, ['python', 'find', '--system'])).stdout.trim();
  const install = ['pip', 'install', '--python', python, '--target', libraries];
  await run(uv, [...install, 'requests', 'httpx', 'websockets>=15'], {
    env: registryEnvironment(),
  });
  const { ports, network, reached, refusals } = await servers(context);
  const { started, output } = await start(
    {
      cmd: python,
      args: [join(clients, 'network-client.py'), ports],
      env: { PYTHONPATH: libraries },
    },
    { network, read: [clients, libraries, dirname(dirname(python))].filter((it) => it !== '/') },
  );
  expect(await started.exited, output.stderr).toMatchObject({ code: 0 });
  const hello = ['hello', 'hello', 'hello'];
  expect(JSON.parse(output.stdout)).toEqual({
    urllib: hello,
    requests: hello,
    httpx: hello,
    others: hello,
    refused: ['URLError', 'HTTPError', 'ConnectionRefusedError'],
  });
  expect(output.log).toEqual(refusals);
  expect(reached).not.toHaveBeenCalled();
});

/** A server that sets one of Perl's variables gets its relay from a shell. */
const RELAYS = [
  ['on demand', {}],
  ['at once', { PERL5OPT: '-Mmissing' }],
  ['at once, beside an odd name', { PERL5OPT: '-Mmissing', 'api-key': 'a b' }],
] as const;

test.for(RELAYS)('a relay that starts %s leaves the server as it was', async ([, own]) => {
  const { port } = await listen(createServer(greet));
  vi.stubEnv('Https_Proxy', 'http://me:sesame@127.0.0.1:9');
  const script = `console.log(JSON.stringify(process.env)); process.exitCode = 7;
    process.stdin.once('data', async (typed) => {
      console.error(typed + await (await fetch('http://127.0.0.1:${port}')).text());
      process.stdin.destroy();
    })`;
  const env = {
    ...own,
    said: 'mine',
    LANG: 'xx_XX',
    ALL_PROXY: 'socks5://127.0.0.1:9',
    NO_PROXY: '*,localhost',
  };
  const { started, output } = await start(
    { cmd: process.execPath, args: ['-e', script], env },
    { network: [`localhost:${port}`] },
  );
  started.write('typed ');
  expect(await started.exited).toMatchObject({ code: 7 });
  expect(output.stderr).toBe('typed hello\n');
  expect(output.stdout).not.toMatch(/sesame|BADLANG/);
  const seen = JSON.parse(output.stdout);
  expect(seen).toMatchObject({ ...env, ALL_PROXY: seen.HTTP_PROXY, NO_PROXY: 'localhost' });
  expect(output.log).toEqual([expect.stringContaining('ALL_PROXY is not used')]);
});

test.for(RELAYS.slice(0, 2))('a relay that starts %s need not be killed', async ([, env]) => {
  const { started, output } = await start(
    { cmd: 'cat', args: [], env },
    { network: ['a.example'] },
  );
  started.write('up');
  await expect.poll(() => output.stdout).toBe('up');
  await stopWithoutKill([started]);
  expect((await started.exited).signal).not.toBe('SIGKILL');
});

test('each sandbox has its own list until it has stopped, and then nothing is left', async () => {
  const asked: string[] = [];
  const site = () =>
    listen(
      createServer((request, response) => {
        asked.push(`${request.socket.localPort}${request.url}`);
        greet(request, response);
      }),
    );
  const sites = [await site(), await site()];
  const temporary = scratchFolder();
  vi.stubEnv('TMPDIR', temporary);
  const script = `const ask = (path) => Promise.allSettled(
      process.argv.slice(1).map((port) => fetch('http://127.0.0.1:' + port + path)));
    process.on('SIGTERM', () => ask('/goodbye').then(() => process.exit(3)));
    setInterval(() => {}, 1000);
    ask('/stream').then(() => console.log('asked'));`;
  const args = ['-e', script, ...sites.map(({ port }) => String(port))];
  const sandboxes = await Promise.all(
    sites.map(({ port }) =>
      start({ cmd: process.execPath, args }, { network: [`localhost:${port}`] }),
    ),
  );
  await expect
    .poll(() => sandboxes.map(({ output }) => output.stdout))
    .toEqual(['asked\n', 'asked\n']);
  await expect
    .poll(() => readdirSync(temporary).filter((it) => it.includes('network')))
    .toEqual([]);

  await stopWithoutKill(sandboxes.map(({ started }) => started));
  expect(asked.sort()).toEqual(
    sites.flatMap(({ port }) => [`${port}/goodbye`, `${port}/stream`]).sort(),
  );
  for (const { started } of sandboxes) expect(await started.exited).toMatchObject({ code: 3 });
  await expect.poll(() => sites.map(({ sockets }) => sockets.size)).toEqual([0, 0]);
});

test("looking at a socket or removing it does not upset the host's module loader", async () => {
  const folder = scratchFolder();
  writeTree(folder, { 'real/a.js': '', 'real/b.js': '', 'real/c.js': '', link: '-> real' });
  const { resolve } = createRequire(join(folder, 'host.js'));
  const isFollowed = (name: string) => resolve(`./link/${name}`) === join(folder, 'real', name);
  expect(isFollowed('a.js')).toBe(true);
  const access = await openNetwork(['a.example'], {}, { log() {} });
  onTestFinished(() => access.close());
  const socket = access.mounts.at(-1)?.source ?? '';
  expect(statsOf(socket)?.isSocket()).toBe(true);
  expect(isFollowed('b.js')).toBe(true);
  connect(socket).end();
  await expect.poll(() => existsSync(dirname(socket))).toBe(false);
  expect(isFollowed('c.js')).toBe(true);
});

test('a malformed item refuses the start', async () => {
  const starting = start({ cmd: 'true', args: [] }, { network: ['https://a.example/'] });
  await expect(starting).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
    message: expect.stringContaining('Write "a.example"'),
  });
});
