import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { contractServer } from '@toolyard/sdk/testing';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../test-support/scratch.js';
import { INSTALL, projectWith, ROOT, run, tarball } from './npm.js';

const BIN = join(ROOT, 'packages/toolyard/bin/toolyard.js');
const EXAMPLE = join(ROOT, 'examples/transport-websocket');
const timeout = 300_000;

/** Installs, builds and tests the package, and gives a new project in which its tarball is installed. */
async function buildAndInstall(folder: string, cases: number): Promise<string> {
  await run(folder, 'npm', ...INSTALL);
  await run(folder, 'npm', 'run', 'build');
  expect(await run(folder, 'npm', 'test')).toMatch(
    new RegExp(` pass ${cases}\n. fail 0\n.*\n. skipped 0\n`),
  );

  const packed = scratchFolder();
  await run(folder, 'npm', 'pack', '--ignore-scripts', '--pack-destination', packed);
  rmSync(folder, { recursive: true });
  return projectWith(tarball('core'), ...readdirSync(packed).map((file) => join(packed, file)));
}

/** Calls `echo` with a config that names the package under `transports`. */
async function echo(
  project: string,
  entry: { type: string; [field: string]: unknown },
): Promise<string> {
  const config = { transports: [`toolyard-transport-${entry.type}`], extensions: { far: entry } };
  writeFileSync(join(project, 'toolyard.yaml'), JSON.stringify(config));
  return (await run(project, process.execPath, BIN, 'call', 'far__echo', 'text=hello')).trim();
}

test('the example is under 100 lines', () => {
  expect(readdirSync(join(EXAMPLE, 'src'))).toEqual(['index.ts']);
  expect(readFileSync(join(EXAMPLE, 'src/index.ts'), 'utf8').split('\n').length).toBeLessThan(100);
});

test('the example builds, passes the suite and loads, from tarballs', { timeout }, async () => {
  const folder = scratchFolder();
  const generated = ['node_modules', 'dist', 'vendor', 'package-lock.json'];
  cpSync(EXAMPLE, folder, {
    recursive: true,
    filter: (path) => !generated.includes(basename(path)),
  });
  for (const name of ['core', 'sdk', 'mcp']) {
    cpSync(tarball(name), join(folder, `vendor/toolyard-${name}.tgz`));
  }
  const project = await buildAndInstall(folder, 10);

  const { WebSocketServer } = createRequire(join(project, 'package.json'))('ws');
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  const tokens: unknown[] = [];
  server.on('connection', (socket: WebSocket, { headers }: { headers: Record<string, string> }) => {
    tokens.push(headers.authorization);
    const receive = contractServer({ send: (out) => socket.send(JSON.stringify(out)), crash() {} });
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
  });
  await once(server, 'listening');
  const uri = `ws://127.0.0.1:${server.address().port}`;
  const headers = { Authorization: 'Bearer ${TOKEN}' };
  expect(await echo(project, { type: 'websocket', uri, headers, envs: { TOKEN: 'abc' } })).toBe(
    'hello',
  );
  expect(tokens).toEqual(['Bearer abc']);
});

test('a new transport builds, passes the suite and loads', { timeout }, async () => {
  const folder = scratchFolder();
  await run(folder, process.execPath, BIN, 'new', 'transport', 'tcp', '.');
  const project = await buildAndInstall(folder, 11);

  const server = createServer((socket) => {
    const send = (message: object) => socket.write(`${JSON.stringify(message)}\n`);
    const receive = contractServer({ send, crash() {} });
    createInterface({ input: socket })
      .on('line', (line) => receive(JSON.parse(line)))
      .on('error', () => socket.destroy());
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  expect(await echo(project, { type: 'tcp', port })).toBe('hello');
});
