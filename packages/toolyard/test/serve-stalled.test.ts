import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { BIN } from './project.js';
import { served } from './serve-project.js';

const PROBE = new URL('memory-probe.mjs', import.meta.url).href;
const MIB = 2 ** 20;
/** In MiB. It allows for one more message, and for what each connection costs. */
const SLACK = 12;

const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const rpc = (message: object) => JSON.stringify({ jsonrpc: '2.0', ...message });
const go = (id: number | string, args: object, _meta = {}) =>
  rpc({ id, method: 'tools/call', params: { name: 's__go', arguments: { id, ...args }, _meta } });
const HELLO = rpc({ id: 0, method: 'initialize', params: { protocolVersion: '2025-06-18' } });

/** A real gateway with a heap of 128 MB, whose standard output and error nobody reads yet. */
function gateway(settings: object, ...flags: string[]) {
  const s = { type: 'stdio', cmd: process.execPath, args: [here('flood-server.mjs')] };
  const { folder, env } = served({ extensions: { s }, gateway: settings });
  const node = ['--max-old-space-size=128', '--expose-gc', '--import', PROBE];
  const child = spawn(process.execPath, [...node, BIN, 'serve', ...flags], {
    cwd: folder,
    env,
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
  });
  const { stdin, stdout, stderr } = child;
  if (!stdin || !stdout || !stderr) throw new Error('The gateway has no pipes.');
  const exited = once(child, 'exit').then(([code]) => code);
  onTestFinished(async () => {
    stdin.destroy();
    child.kill('SIGKILL');
    await exited;
  });
  async function held(): Promise<number> {
    child.send('measure');
    const died = exited.then(() => Promise.reject(new Error('The gateway has died.')));
    return (await Promise.race([once(child, 'message'), died]))[0];
  }
  function readLog(): () => string {
    let log = '';
    stderr?.setEncoding('utf8').on('data', (text) => {
      log = (log + text).slice(-MIB);
    });
    return () => log;
  }
  return { child, stdin, stdout, exited, held, readLog };
}

/** On stdio, with a log by which to tell how many calls have ended. */
async function onStdio(limits = {}) {
  const started = gateway({ log_level: 'info', limits });
  const { child, stdin, stdout } = started;
  const seen = { calls: 0, log: '' };
  createInterface({ input: child.stderr ?? stdout }).on('line', (line) => {
    if (line.includes('"event":"call"')) seen.calls++;
    else if (!line.includes('"event":"log"')) seen.log += line;
  });
  stdin.write(`${HELLO}\n`);
  await once(stdout, 'data');
  stdout.pause();
  async function call(lines: string[]): Promise<void> {
    const calls = seen.calls + lines.length;
    stdin.write(`${lines.join('\n')}\n`);
    await expect.poll(() => seen.calls, { timeout: 50_000 }).toBe(calls);
  }
  async function readAll() {
    stdin.end();
    const messages = [];
    for await (const line of createInterface({ input: stdout })) {
      const { id, result } = JSON.parse(line);
      const text: string | undefined = result?.content?.[0].text;
      if (result) messages.push({ id, size: text?.length, from: text?.split('.', 1)[0] });
    }
    return messages;
  }
  return { ...started, seen, call, readAll };
}

const range = (length: number) => Array.from({ length }, (_, index) => index + 1);

test('on stdio, unread notices are dropped and counted, and the results still come', async () => {
  const { call, held, readAll, seen, exited } = await onStdio();
  const flood = (id: number, notices: number) => [
    // At this level they go to the client alone, and cannot crowd the calls out of the log.
    go(id, { notices, logs: true, level: 'debug' }),
    go(id + 1, { notices }, { progressToken: id }),
  ];
  await call(flood(1, 400));
  const before = await held();
  await call(flood(3, 4000));
  expect((await held()) - before).toBeLessThan(SLACK);
  expect((await readAll()).map(({ id }) => id).sort()).toEqual([1, 2, 3, 4]);
  expect(await exited).toBe(0);
  await expect.poll(() => seen.log).toMatch(/\d{3,} progress and log notices dropped/);
});

test('on stdio, ten times the unread results take no more memory, and none is lost', async () => {
  const held = [];
  for (const count of [15, 150]) {
    const gateway = await onStdio();
    await gateway.call(range(count).map((id) => go(id, { size: 2 * MIB })));
    held.push(await gateway.held());
    expect(await gateway.readAll()).toEqual(
      range(count).map((id) => ({ id, size: 2 * MIB, from: `${id}` })),
    );
  }
  expect(held[1]).toBeLessThan((held[0] ?? 0) + SLACK);
});

test('a client on stdio that sends and never reads is no longer read, and then cut off', async () => {
  const { stdin, exited, seen } = await onStdio({ stall_timeout: 2 });
  const padding = 'p'.repeat(1000);
  const sent = new Promise((resolve) => {
    stdin.on('error', () => undefined);
    stdin.write(
      range(50_000)
        .map((id) => `${rpc({ id: `${id}${padding}`, method: 'ping' })}\n`)
        .join(''),
      resolve,
    );
  });
  expect(await exited).toBe(0);
  expect(await sent).toBeInstanceOf(Error);
  await expect.poll(() => seen.log).toContain('1 connections cut off');
});

test('on HTTP, ten times the stalled clients and unread log take no more memory', async () => {
  const { child, stdout, held, readLog, exited } = gateway(
    { drain_timeout: 0, limits: { stall_timeout: 600 } },
    ...['--http', '0', '--json'],
  );
  const url = new URL(JSON.parse((await once(stdout, 'data'))[0]).url);
  const headers: Record<string, string> = { 'content-type': 'application/json' };
  const post = (body: string) => fetch(url, { method: 'POST', headers, body });
  headers['mcp-session-id'] = (await post(HELLO)).headers.get('mcp-session-id') ?? '';
  const metrics = async () => (await fetch(new URL('/metrics', url))).text();
  const callsEnded = async () =>
    Number(/^toolyard_\w*calls_total{.*} (\d+)/m.exec(await metrics())?.[1]);

  let calls = 0;
  const next = (args: object, _meta = {}) => go(++calls, args, _meta);
  function stall(accept: string, body: string): void {
    const all = { ...headers, accept, host: url.host, 'content-length': body.length };
    const head = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
    const socket = connect(Number(url.port), url.hostname).pause();
    socket.on('error', () => undefined).write(`POST /mcp HTTP/1.1\r\n${head.join('')}\r\n${body}`);
    onTestFinished(() => void socket.destroy());
  }
  // Each is more than the system itself holds for a connection.
  async function load(): Promise<void> {
    stall('application/json', next({ size: 8 * MIB, padding: 'p'.repeat(2 * MIB) }));
    stall('text/event-stream', next({ size: 6 * MIB, notices: 500 }, { progressToken: 1 }));
    stall('application/json', `[${range(3).map(() => next({ size: 2 * MIB }))}]`);
    await expect.poll(callsEnded, { timeout: 50_000 }).toBe(calls);
    const healthy = await (await post(next({ size: MIB }))).json();
    expect(healthy).toMatchObject({ result: { content: [{ text: `${calls}`.padEnd(MIB, '.') }] } });
    await (await post(next({ notices: 300, logs: true }))).text();
  }
  stall('application/json', next({ size: 20 * MIB }));
  await load();
  const before = await held();
  for (const _ of range(9)) await load();
  expect((await held()) - before).toBeLessThan(SLACK);

  const log = readLog();
  await expect.poll(() => /"message":"\d{4,} log lines were dropped/.test(log())).toBe(true);
  child.kill('SIGTERM');
  expect(await exited).toBe(0);
}, 120_000);

test('on HTTP, large calls to a server that does not answer are refused before the heap is full', async () => {
  const { stdout } = gateway({}, '--http', '0', '--json');
  const { url } = JSON.parse((await once(stdout, 'data'))[0]);
  const headers: Record<string, string> = { 'content-type': 'application/json' };
  const post = (body: string) => fetch(url, { method: 'POST', headers, body });
  headers['mcp-session-id'] = (await post(HELLO)).headers.get('mcp-session-id') ?? '';
  const padding = 'p'.repeat(3 * MIB);
  const ids = range(12);
  const calls = ids.map((id) => post(go(id, { hangs: true, padding })));
  const refused = await Promise.race(calls);
  expect([refused.status, await refused.text()]).toEqual([
    429,
    expect.stringContaining('did not run'),
  ]);
  expect(await (await post(go(13, { size: 2 }))).text()).toContain('"text":"13"');

  let ended = 0;
  for (const call of calls) void call.then(() => ended++);
  const cancel = (requestId: number) =>
    rpc({ method: 'notifications/cancelled', params: { requestId } });
  while (ended < ids.length) await post(`[${ids.map(cancel)}]`);
  expect(await (await post(go(14, { size: 2, padding }))).text()).toContain('"text":"14"');
});

test('SIGTERM ends a gateway whose output and log nobody reads', async () => {
  const { child, stdin, stdout, exited } = gateway({ log_level: 'info', drain_timeout: 0 });
  stdin.write(`${HELLO}\n`);
  await once(stdout, 'data');
  stdin.write(`${go(1, { notices: 100, logs: true, size: 4 * MIB })}\n`);
  for await (const chunk of stdout.iterator({ destroyOnReturn: false }))
    if (`${chunk}`.includes('....')) break;
  child.kill('SIGTERM');
  expect(await exited).toBe(0);
});
