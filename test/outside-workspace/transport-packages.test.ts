import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { contractServer, startContractApi } from '@toolyard/sdk/testing';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../test-support/scratch.js';
import { INSTALL, projectWith, ROOT, run } from './npm.js';

const BIN = join(ROOT, 'packages/toolyard/bin/toolyard.js');
const EXAMPLE = join(ROOT, 'examples/transport-websocket');
const timeout = 300_000;

const manifestIn = (folder: string) =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** Builds and tests a package that has its dependencies, and gives its tarball. */
async function testAndPack(folder: string, passed: number, skipped: number): Promise<string> {
  expect(await run(folder, 'npm', 'test')).toMatch(
    new RegExp(` pass ${passed}\n. fail 0\n.*\n. skipped ${skipped}\n`),
  );
  const [packed] = JSON.parse(await run(folder, 'npm', 'pack', '--ignore-scripts', '--json'));
  expect(packed.bundled).toContain('@toolyard/sdk');
  expect(packed.bundled).not.toContain('zod');
  return join(folder, packed.filename);
}

/** A copy of the example, set up as its README says, and a new transport of each template. */
async function writePackages(parent: string) {
  const example = join(parent, 'example');
  const generated = ['node_modules', 'dist', 'vendor', 'package-lock.json'];
  cpSync(EXAMPLE, example, {
    recursive: true,
    filter: (path) => !generated.includes(basename(path)),
  });
  cpSync(join(ROOT, 'packages/toolyard/vendor'), join(example, 'vendor'), { recursive: true });
  await run(parent, process.execPath, BIN, 'new', 'transport', 'tcp');
  await run(parent, process.execPath, BIN, 'new', 'transport', 'api', '--template', 'request');
  return { example, tcp: join(parent, 'tcp'), api: join(parent, 'api') };
}

async function serveWebSocket(project: string) {
  const { WebSocketServer } = createRequire(join(project, 'package.json'))('ws');
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  const tokens: unknown[] = [];
  const frames: string[] = [];
  server.on('connection', (socket: WebSocket, { headers }: { headers: Record<string, string> }) => {
    tokens.push(headers.authorization);
    const receive = contractServer({ send: (out) => socket.send(JSON.stringify(out)), crash() {} });
    socket.onmessage = ({ data }) => {
      frames.push(data);
      receive(JSON.parse(data));
    };
  });
  await once(server, 'listening');
  return { uri: `ws://127.0.0.1:${server.address().port}`, tokens, frames };
}

async function serveTcp(): Promise<number> {
  const server = createServer((socket) => {
    const send = (message: object) => socket.write(`${JSON.stringify(message)}\n`);
    const receive = contractServer({ send, crash() {} });
    createInterface({ input: socket })
      .on('line', (line) => receive(JSON.parse(line)))
      .on('error', () => socket.destroy());
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

test('the example is under 100 lines', () => {
  expect(readdirSync(join(EXAMPLE, 'src'))).toEqual(['index.ts']);
  expect(readFileSync(join(EXAMPLE, 'src/index.ts'), 'utf8').split('\n').length).toBeLessThan(100);
});

test('the example and both templates build, pass the suite and load', { timeout }, async () => {
  const { example, tcp, api } = await writePackages(scratchFolder());
  // One install serves all three, since the example has the templates' dependencies and only ws besides.
  const { dependencies, devDependencies } = manifestIn(example);
  for (const { dependencies: own, devDependencies: ownDev } of [tcp, api].map(manifestIn)) {
    expect({ ...own, ws: expect.any(String) }).toEqual(dependencies);
    expect({ ...ownDev, '@types/ws': expect.any(String) }).toEqual(devDependencies);
  }
  await run(example, 'npm', ...INSTALL);
  const tarballs = [await testAndPack(example, 10, 0)];
  renameSync(join(example, 'node_modules'), join(tcp, 'node_modules'));
  tarballs.push(await testAndPack(tcp, 11, 0));
  renameSync(join(tcp, 'node_modules'), join(api, 'node_modules'));
  tarballs.push(await testAndPack(api, 10, 2));
  const project = await projectWith(...tarballs);

  const { uri, tokens, frames } = await serveWebSocket(project);
  const served = await startContractApi();
  onTestFinished(() => served.close());
  const headers = { Authorization: 'Bearer ${TOKEN}' };
  const extensions = {
    websocket: { type: 'websocket', uri, headers, envs: { TOKEN: 'abc' } },
    tcp: { type: 'tcp', port: await serveTcp() },
    api: { type: 'api', uri: served.url, token: 'token-of-the-api' },
  };
  const transports = Object.keys(extensions).map((type) => `toolyard-transport-${type}`);
  writeFileSync(join(project, 'toolyard.yaml'), JSON.stringify({ transports, extensions }));
  const toolyard = (...args: string[]) => run(project, process.execPath, BIN, ...args);
  const args = '{"text":"hello","id":8123456789012345677}';
  expect(await toolyard('call', 'websocket__echo', '--args', args)).toBe('hello\n');
  expect(frames.join()).toContain(args);
  expect(tokens).toEqual(['Bearer abc']);
  expect(await toolyard('wire', 'tcp', '--call', 'echo', 'text=hello')).toMatch(/<- .*"hello"/);
  expect(await toolyard('wire', 'api', '--call', 'echo', 'text=token-of-the-api')).toContain(
    '<- 200 ***\n',
  );
});
