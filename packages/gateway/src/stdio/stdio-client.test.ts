import { memoryStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Script, ServerEnd, Wire } from '../../../../test-support/scripted-server.js';
import { rawClient, scripted } from '../../test/raw-peers.js';
import { type StdioClientOptions, waitForStdioClient } from './stdio-client.js';

const toldTo = (server: ServerEnd | undefined) =>
  server?.received.find(({ method }) => method === 'initialize')?.params.capabilities;
const roots = [{ uri: 'file:///project' }];

/** Like many servers, it has a further tool for a client that can sample. */
const script: Script = ({ method }, server) => {
  if (method === 'tools/call') return { result: { content: [] } };
  if (method !== 'tools/list' || !toldTo(server).sampling) return undefined;
  return { result: { tools: ['t', 'sum'].map((name) => ({ name, inputSchema: {} })) } };
};

async function open(
  revision: string,
  capabilities: Wire,
  { store, lazy, ...options }: Wire & StdioClientOptions = {},
) {
  const raw = rawClient(revision, capabilities, () => ({ result: { roots } }));
  const greeted = raw.greet();
  const client = await waitForStdioClient({ input: raw.input, ...options });
  const made = await scripted('2025-11-25', script, { handlers: client.handlers, store }, { lazy });
  const early = made.servers[0]?.ask('roots/list');
  raw.serve(made.manager, { client });
  await greeted;
  const names = async () =>
    (await raw.request('tools/list')).result.tools.map(({ name }: Wire) => name);
  return { ...made, raw, early, names };
}

const RICH = { elicitation: { form: {}, url: {} }, sampling: { tools: {} } };

test.for<[string, Wire, Wire]>([
  ['2025-11-25', {}, {}],
  ['2025-11-25', { ...RICH, roots: null, experimental: {} }, RICH],
  ['2025-06-18', RICH, { elicitation: {}, sampling: {} }],
  ['2025-03-26', { ...RICH, roots: { listChanged: true } }, { sampling: {}, roots: {} }],
  ['2026-07-28', RICH, RICH],
])('for a client of %s with %j, a server is told %j', async ([revision, declared, told]) => {
  const { servers, raw } = await open(revision, declared);
  await raw.call();
  expect(servers.map(toldTo)).toEqual([told]);
});

test('a client that says nothing does not keep the servers from starting', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const waiting = waitForStdioClient({ input: rawClient('2025-11-25', RICH).input });
  await vi.advanceTimersByTimeAsync(1000);
  expect((await waiting).handlers.capabilities).toEqual({});
});

test('the host can narrow what is declared', async () => {
  const { servers, early } = await open(
    '2025-11-25',
    { ...RICH, roots: {} },
    { capabilities: ['sampling'] },
  );
  expect(servers.map(toldTo)).toEqual([{ sampling: {} }]);
  expect((await early)?.error.code).toBe(-32601);
});

test('unless the host lists roots, a server gets none outside a call, and hears of no change', async () => {
  const { early, raw, servers } = await open('2025-06-18', { roots: { listChanged: true } });
  expect((await early)?.error.message).toContain('gateway.client_capabilities');
  const method = 'notifications/roots/list_changed';
  raw.write({ jsonrpc: '2.0', method });
  await raw.call();
  expect(servers[0]?.received.map((message) => message.method)).not.toContain(method);
});

test('if it does, a server that asks at its start gets them after the handshake, and hears of changes', async () => {
  const declared = { roots: { listChanged: true } };
  const { early, raw, servers } = await open('2025-06-18', declared, { capabilities: ['roots'] });
  expect(servers.map(toldTo)).toEqual([declared]);
  expect((await early)?.result).toEqual({ roots });
  expect(raw.lines.map(({ method }) => method)).toEqual([undefined, 'roots/list']);
  const notice = { jsonrpc: '2.0', method: 'notifications/roots/list_changed' };
  raw.write(notice);
  await expect.poll(() => servers[0]?.received.at(-1)).toEqual(notice);
});

test('a list that was saved for one client is not shown to one that declares otherwise', async () => {
  const options = { store: memoryStore(), lazy: true };
  const run = async (capabilities: Wire) => {
    const { names, servers, manager } = await open('2025-11-25', capabilities, options);
    const listed = await names();
    await manager.close();
    return [listed, servers.length];
  };
  expect(await run({ sampling: {} })).toEqual([['s__sum', 's__t'], 1]);
  expect(await run({})).toEqual([['s__t'], 1]);
  expect(await run({ sampling: {} })).toEqual([['s__sum', 's__t'], 0]);
});

test('a client that declares late has the servers restarted, but not once it has made a call', async () => {
  const raw = rawClient('2025-11-25', { sampling: {} });
  const pinged = raw.request('ping');
  // With the clock stopped, only the ping can end the wait.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const client = await waitForStdioClient({ input: raw.input }).finally(() => vi.useRealTimers());
  const { manager, servers } = await scripted('2025-11-25', script, { handlers: client.handlers });
  raw.serve(manager, { client });
  await pinged;
  await raw.greet();
  await raw.call();
  await raw.request('initialize', { protocolVersion: '2025-11-25', capabilities: {} });
  await raw.call();
  expect(servers.map(toldTo)).toEqual([{}, { sampling: {} }]);
});
