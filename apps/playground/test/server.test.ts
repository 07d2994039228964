import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { startDockerEngine } from '../../../test-support/docker-engine.js';
import { malwareRecord, startOsv } from '../../../test-support/osv-server.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { type LiveState, MAX_MESSAGE_BYTES, type ServerMessage } from '../src/server/protocol.js';
import { type Playground, startPlayground } from './playground-process.js';

const UPGRADE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': Buffer.alloc(16).toString('base64'),
};

function statusOf(url: string, headers: Record<string, string>): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    const settle = (response: { statusCode?: number }) => {
      resolve(response.statusCode);
      request.destroy();
    };
    const request = get(url, { headers, agent: false }, settle)
      .on('upgrade', settle)
      .on('error', reject);
  });
}

function watch(url: string) {
  const state: Partial<LiveState> = {};
  const messages: ServerMessage[] = [];
  const socket = new WebSocket(url).on('message', (data) => {
    const message: ServerMessage = JSON.parse(String(data));
    messages.push(message);
    if (message.type === 'state') Object.assign(state, message.state);
  });
  onTestFinished(() => socket.terminate());
  return { socket, state, messages };
}

function configFile(config: object): string {
  const file = join(scratchFolder(), 'toolyard.yaml');
  writeFileSync(file, JSON.stringify(config));
  return file;
}

describe('the server', () => {
  const home = process.env.TOOLYARD_HOME ?? '';
  let playground: Playground;
  beforeAll(async () => {
    playground = await startPlayground([], { TMPDIR: home });
  });
  afterAll(() => playground.stop());

  test.for([
    ['a request', {}, 200],
    ['a socket', UPGRADE, 101],
  ] as const)('admits %s only with the token, its Host and its Origin', async ([, headers, ok]) => {
    const { url } = playground;
    const { origin, port } = new URL(url);
    expect(await statusOf(url, { ...headers, origin })).toBe(ok);
    expect(await statusOf(origin, headers)).toBe(401);
    expect(await statusOf(`${origin}/?token=${'0'.repeat(48)}`, headers)).toBe(401);
    for (const foreign of ['http://example.com', 'http://127.0.0.1:1', 'null']) {
      expect(await statusOf(url, { ...headers, origin: foreign })).toBe(403);
    }
    expect(await statusOf(url, { ...headers, host: `example.com:${port}` })).toBe(403);
  });

  test('wants the token for scripts and metrics too', async () => {
    const { origin, search } = new URL(playground.url);
    const [, token, script] =
      /src="\/(\w+)(\/assets[^"]+)"/.exec(await (await fetch(playground.url)).text()) ?? [];
    const paths = [`/${token}${script}`, script, `/metrics${search}`, '/metrics'];
    expect(await Promise.all(paths.map((path) => statusOf(origin + path, {})))).toEqual([
      200, 401, 200, 401,
    ]);
  });

  test('answers a malformed request with an error', async () => {
    const { socket, state, messages } = watch(playground.url);
    await expect.poll(() => state.extensions).toBeDefined();
    socket.send(
      JSON.stringify({ type: 'request', id: 1, method: 'callTool', params: { name: 5 } }),
    );
    await expect
      .poll(() => messages.find(({ type }) => type === 'error'))
      .toMatchObject({
        error: { message: expect.stringContaining('params.name') },
      });
  });

  test('outlives a message that is too large', async () => {
    const { socket } = watch(playground.url);
    await once(socket, 'open');
    socket.send(Buffer.alloc(MAX_MESSAGE_BYTES + 1));
    expect((await once(socket, 'close'))[0]).toBe(1009);
    expect(await statusOf(playground.url, {})).toBe(200);
  });

  test('refuses a port that is taken', async () => {
    const args = [
      '--config',
      configFile({ extensions: {} }),
      '--port',
      new URL(playground.url).port,
    ];
    await expect(startPlayground(args)).rejects.toThrow(/Exit 2: Port \d+ cannot be used/);
  });

  test('leaves no process and no file after Ctrl-C', async () => {
    const { socket, state, messages } = watch(playground.url);
    await expect.poll(() => state.extensions).toBeDefined();
    const code = 'console.error("pid", process.pid); setInterval(() => {}, 1000)';
    const entry = { name: 'stubborn', type: 'stdio', cmd: process.execPath, args: ['-e', code] };
    socket.send(JSON.stringify({ type: 'request', id: 1, method: 'saveEntry', params: { entry } }));
    const pid = () => Number(/"pid (\d+)"/.exec(JSON.stringify(messages))?.[1]);
    await expect.poll(pid).toBeGreaterThan(0);
    expect(await playground.stop()).toBe(0);
    expect(() => process.kill(pid(), 0)).toThrow('ESRCH');
    expect(readdirSync(home).filter((name) => name.startsWith('toolyard'))).toEqual([]);
  });
});

test('exits with 2 for wrong usage or a config that cannot be used', async () => {
  await expect(startPlayground(['--port', 'many'])).rejects.toThrow(/Exit 2: --port takes/);
  const file = configFile({ extensions: {}, guards: { malwre: false } });
  await expect(startPlayground(['--config', file])).rejects.toThrow(/Exit 2: guards.*malwre/);
});

test('switches containers on when an engine answers', async (context) => {
  const engine = await startDockerEngine(context);
  onTestFinished(() => engine.stop());
  const args = ['--config', configFile({ extensions: {} })];
  const playground = await startPlayground(args, { DOCKER_HOST: engine.host });
  onTestFinished(async () => void (await playground.stop()));
  const { state } = watch(playground.url);
  await expect.poll(() => state.capabilities?.docker?.available).toBe(true);
});

test('starts without npm or uv, or with a uv that cannot run, and asks OSV only about what the user adds', async () => {
  const bin = scratchFolder();
  // The launcher also looks in the usual folders, so a program cannot be hidden, only broken.
  for (const name of ['uvx', 'python3', 'npx', 'npm']) {
    writeFileSync(join(bin, name), '#!/bin/sh\nexit 127\n', { mode: 0o755 });
  }
  const osv = await startOsv([malwareRecord('MAL-7', 'npm', 'made-up-for-this-test')]);
  const PATH = bin + delimiter + process.env.PATH;
  const playground = await startPlayground([], { PATH, OSV_ENDPOINT: osv.url });
  onTestFinished(async () => void (await playground.stop()));
  const { socket, state } = watch(playground.url);
  const notReady = () =>
    state.extensions?.filter((it) => it.state !== 'ready' && !it.per && !it.whyOff);
  await expect.poll(notReady).toMatchObject([{ name: 'python', state: 'stopped' }]);
  await expect
    .poll(() => state.extensions?.find(({ name }) => name === 'locked'))
    .toMatchObject({
      state: 'stopped',
      whyOff: expect.stringContaining('It could not be locked'),
    });
  await expect.poll(() => state.capabilities?.uv?.detail).toContain('uv is not installed');
  expect(osv.requests).toEqual([]);

  writeFileSync(join(bin, 'uvx'), '#!/bin/sh\ntest "$1" = --version\n');
  socket.send(JSON.stringify({ type: 'request', id: 2, method: 'checkCapabilities', params: {} }));
  await expect.poll(() => state.capabilities?.uv?.detail).toContain('connect to a network');
  await expect.poll(notReady).toMatchObject([{ name: 'python', state: 'stopped' }]);

  const entry = { name: 'added', type: 'stdio', cmd: 'npx', args: ['made-up-for-this-test'] };
  socket.send(JSON.stringify({ type: 'request', id: 1, method: 'saveEntry', params: { entry } }));
  await expect.poll(() => notReady()?.at(-1)?.error?.code).toBe('BLOCKED');
});
