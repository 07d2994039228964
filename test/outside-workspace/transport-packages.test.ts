import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { contractServer } from '@toolyard/sdk/testing';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../test-support/scratch.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const EXAMPLE = join(ROOT, 'examples/transport-websocket');
const TEMPLATE = join(ROOT, 'packages/toolyard/templates/transport');
const INSTALL = ['install', '--no-audit', '--no-fund', '--prefer-offline'];
const timeout = 300_000;

async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  // The settings of the npm that runs these tests would point the inner one at the checkout.
  const inherited = /^npm_(config_(local_|global_)?prefix|package_|lifecycle_)/i;
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !inherited.test(key)),
  );
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

function tarball(name: string): string {
  const folder = join(ROOT, 'tarballs');
  const file = readdirSync(folder).find((each) => new RegExp(`^toolyard-${name}-\\d`).test(each));
  if (!file) throw new Error(`There is no tarball of ${name}: run npm run pack.`);
  return join(folder, file);
}

/** Installs, builds and tests the package, and gives a new project in which its tarball is installed. */
async function buildAndInstall(folder: string): Promise<string> {
  for (const name of ['core', 'sdk', 'mcp']) {
    cpSync(tarball(name), join(folder, `vendor/toolyard-${name}.tgz`));
  }
  await run(folder, 'npm', ...INSTALL);
  await run(folder, 'npm', 'run', 'build');
  expect(await run(folder, 'npm', 'test')).toMatch(/ pass 9\n. fail 0\n.*\n. skipped 0\n/);

  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  await run(folder, 'npm', 'pack', '--ignore-scripts', '--pack-destination', project);
  rmSync(folder, { recursive: true });
  const packed = readdirSync(project).filter((file) => file.endsWith('.tgz'));
  await run(project, 'npm', ...INSTALL, tarball('core'), `./${packed[0]}`);
  return project;
}

/** Calls `echo` through a manager of the project's own. */
function echo(project: string, entry: { type: string; [field: string]: unknown }): Promise<string> {
  const script = `
    import { ExtensionManager } from '@toolyard/core';
    import transport from 'toolyard-transport-${entry.type}';
    const manager = new ExtensionManager({ transports: [transport()] });
    await manager.addExtension(${JSON.stringify({ ...entry, name: 'far' })});
    process.stdout.write((await manager.callTool('far__echo', { text: 'hello' })).content[0].text);
    await manager.close();`;
  return run(project, process.execPath, '--input-type=module', '--eval', script);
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
  const project = await buildAndInstall(folder);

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

test('the template builds, passes the suite and loads, from tarballs', { timeout }, async () => {
  const folder = scratchFolder();
  for (const file of readdirSync(TEMPLATE, { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.tmpl')) continue;
    const target = join(folder, file.replace(/\.tmpl$/, ''));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, readFileSync(join(TEMPLATE, file), 'utf8').replaceAll('__NAME__', 'tcp'));
  }
  const project = await buildAndInstall(folder);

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
