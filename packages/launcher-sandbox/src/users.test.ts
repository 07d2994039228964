import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer, type ListenOptions } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { SandboxConfig } from '@toolyard/core';
import { build } from 'esbuild';
import {
  afterAll,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { needSandbox, writeTree } from '../test/harness.js';

const NOBODY = 65_534;
const ownUid = process.getuid?.();
const fixture = (name: string) => fileURLToPath(new URL(`../test/${name}`, import.meta.url));
// Another user may not be allowed into the checkout.
const programs = mkdtempSync(join(tmpdir(), 'toolyard-test-'));
const [HOST, PROBE] = [join(programs, 'host.mjs'), join(programs, 'probe.cjs')];

beforeAll(async () => {
  chmodSync(programs, 0o755);
  cpSync(fixture('probe.cjs'), PROBE);
  for (const name of ['package.json', 'dist/relay.cjs', 'dist/preload.cjs'])
    cpSync(fixture(`../${name}`), join(programs, name));
  await build({
    entryPoints: [fixture('host.mjs')],
    outfile: HOST,
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['cross-spawn', '*/undici.js'],
    logLevel: 'error',
  });
});
afterAll(() => rmSync(programs, { recursive: true }));
beforeEach(needSandbox);

async function listen(options: ListenOptions) {
  const server = createServer((client) => client.on('error', () => client.destroy()).end('hello'));
  await once(server.listen(options), 'listening');
  onTestFinished(() => void server.close());
  return server;
}

const hostOptions = (folder: string) => ({
  cwd: folder,
  env: { ...process.env, HOME: folder, TOOLYARD_HOME: join(folder, 'state'), TMPDIR: folder },
});

describe.for([
  { user: 'root', uid: 0 },
  { user: 'an ordinary user', uid: ownUid || NOBODY },
])('as $user', ({ uid }) => {
  test.skipIf(uid === 0 && ownUid !== 0)('a server can do only what its entry allows', async () => {
    const folder = scratchFolder();
    const files = { outside: 'secret.txt', readOnly: 'docs/a.txt', writable: 'out/b.txt' };
    writeTree(folder, Object.fromEntries(Object.values(files).map((name) => [name, 'text'])));
    chmodSync(folder, 0o777);
    for (const name of Object.values(files)) chmodSync(join(folder, name), 0o666);
    const [socket, abstract] = [
      join(folder, 'docs/s.sock'),
      `toolyard-test-${crypto.randomUUID()}`,
    ];
    await listen({ path: socket, writableAll: true });
    await listen({ path: `\0${abstract}` });
    const newPort = async () =>
      ((await listen({ port: 0, host: '127.0.0.1' })).address() as AddressInfo).port;
    const [port, listed] = [await newPort(), await newPort()];
    const targets = JSON.stringify({ ...files, port, listed, socket, abstract, pid: process.pid });
    const probe = async (sandbox?: SandboxConfig) => {
      const job = { sandbox, spec: { cmd: process.execPath, args: [PROBE, targets], env: {} } };
      const options = { ...hostOptions(folder), ...(uid !== ownUid && { uid, gid: uid }) };
      const { stdout, stderr } = await promisify(execFile)(
        process.execPath,
        [HOST, JSON.stringify(job)],
        options,
      );
      expect(stderr).toBe('');
      return JSON.parse(stdout);
    };

    const paths = { read: ['docs'], write: ['out'] };
    const [free, confined, online, filtered] = await Promise.all([
      probe(),
      probe(paths),
      probe({ ...paths, network: true }),
      probe({ ...paths, network: [`localhost:${listed}`] }),
    ]);
    expect(free.done).toEqual([
      'readOutside',
      'readAllowed',
      'writeReadOnly',
      'writeAllowed',
      'loopback',
      'listed',
      'listedFromChild',
      'loopbackFromChild',
      'socketInReadPath',
      'abstractSocket',
      'otherProcess',
    ]);
    expect(confined).toEqual({
      uid,
      done: ['readAllowed', 'writeAllowed'],
      capabilities: '0000000000000000',
    });
    expect(online.done).toEqual([
      'readAllowed',
      'writeAllowed',
      'loopback',
      'listed',
      'listedFromChild',
      'loopbackFromChild',
    ]);
    expect(filtered.done).toEqual(['readAllowed', 'writeAllowed', 'listed', 'listedFromChild']);
    expect(readFileSync(join(folder, files.readOnly), 'utf8')).toBe('textx');
    expect(readFileSync(join(folder, files.writable), 'utf8')).toBe('textxxxx');
  });
});

test('a file that the host has inherited is not passed on', async () => {
  const folder = scratchFolder();
  writeTree(folder, { 'secret.txt': 'secret' });
  const spec = { cmd: 'sh', args: ['-c', 'cat /dev/fd/40; echo .'], env: {} };
  const read = async (sandbox?: SandboxConfig) => {
    const args = [
      '-c',
      '"$@" 40<secret.txt',
      'bash',
      process.execPath,
      HOST,
      JSON.stringify({ spec, sandbox }),
    ];
    return (await promisify(execFile)('bash', args, hostOptions(folder))).stdout;
  };
  expect(await Promise.all([read(), read({})])).toEqual(['secret.\n', '.\n']);
});

test('when the host is killed, the server gets TERM and nothing of it is left', async () => {
  const folder = scratchFolder();
  writeTree(folder, { 'out/beat': '' });
  const script = `trap 'echo "$1" > out/term' TERM; echo up; while :; do sleep 0.05 & wait; done`;
  const spec = { cmd: 'sh', args: ['-c', script, 'sh', '${files}'], env: {}, files: { a: '' } };
  const note = join(folder, 'out/term');
  const host = spawn(
    process.execPath,
    [HOST, JSON.stringify({ spec, sandbox: { write: ['out'] }, killAfter: note })],
    hostOptions(folder),
  );
  onTestFinished(() => void host.kill('SIGKILL'));
  await once(host.stdout, 'data');
  const childrenOf = (pid: unknown) =>
    readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  const server = childrenOf(host.pid).flatMap(childrenOf).flatMap(childrenOf);
  expect(server).toHaveLength(1);
  host.kill('SIGKILL');

  const waiting = { timeout: 20_000 };
  const carried = await vi.waitUntil(
    () => existsSync(note) && readFileSync(note, 'utf8').trim(),
    waiting,
  );
  await vi.waitUntil(() => !existsSync(`/proc/${server[0]}`) && !existsSync(carried), waiting);
});
