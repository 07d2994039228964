import type { ConnectContext } from '@toolyard/core';
import { connectPipe } from '@toolyard/mcp';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { scriptedServer, type Wire } from '../../../../test-support/scripted-server.js';
import {
  clientOf,
  listening,
  managerOf,
  overHttp,
  overStdio,
  textOf,
} from '../../test/gateways.js';
import { rawClient, scripted } from '../../test/raw-peers.js';
import { waitForStdioClient } from '../index.js';

const mimeType = 'text/html;profile=mcp-app';
const HOST = { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: [mimeType] } } };
const PAGE = 'ui://app/page.html';
const inputSchema = { type: 'object' };

/** Each extension has an app at the same URI, and a tool for it alone. Only `maps` lists its page. */
function toolsOf(extension: string): Wire[] {
  return [
    { name: 'show', inputSchema, _meta: { ui: { resourceUri: PAGE }, 'ui/resourceUri': PAGE } },
    { name: `poll-${extension}`, inputSchema, _meta: { ui: { visibility: ['app'] } } },
    { name: `plan-${extension}`, inputSchema, _meta: { ui: { visibility: ['model'] } } },
  ];
}

async function managerOfApps(...names: string[]) {
  const connect = ({ name }: { name: string }, context: ConnectContext) => {
    const { pipe } = scriptedServer('2025-11-25', ({ method, params }) => {
      const results: Wire = {
        'tools/list': { tools: name === 'plain' ? [{ name: 'show', inputSchema }] : toolsOf(name) },
        'tools/call': { content: [{ type: 'text', text: `${name} ran ${params?.name}` }] },
        'resources/list': { resources: name === 'maps' ? [{ uri: PAGE, name: 'page' }] : [] },
        'resources/read': { contents: [{ uri: params?.uri, mimeType, text: `${name}'s page` }] },
      };
      return results[method] && { result: results[method] };
    });
    return connectPipe(() => pipe, context);
  };
  const manager = await managerOf(undefined, {
    transports: [{ apiVersion: 1, type: 'own', config: z.object({}), connect }],
  });
  for (const name of names) await manager.addExtension({ type: 'own', name });
  return manager;
}

const WAYS = (['legacy', 'modern'] as const).flatMap((era) =>
  ['stdio', 'HTTP'].map((way) => ({ era, way })),
);

test.for(WAYS)('an app works in a $era host on $way, and only there', async ({ era, way }) => {
  const manager = await managerOfApps('plain', 'clock');
  const { url } = await listening(manager);
  const pipe = () => (way === 'stdio' ? overStdio(manager) : overHttp(url));
  const host = await clientOf(era, pipe(), 'Ada', HOST);
  expect(host.client.getServerCapabilities()?.extensions).toHaveProperty([
    'io.modelcontextprotocol/ui',
  ]);
  expect(await host.text('poll-clock')).toBe('clock ran poll-clock');
  const { tools } = await host.client.listTools();
  expect(Object.fromEntries(tools.map(({ name, _meta }) => [name, _meta?.ui]))).toEqual({
    plain__show: undefined,
    clock__show: { resourceUri: PAGE },
    'clock__poll-clock': { visibility: ['app'] },
    'clock__plan-clock': { visibility: ['model'] },
    show: { visibility: ['app'] },
    'poll-clock': { visibility: ['app'] },
  });
  expect((await host.client.readResource({ uri: PAGE })).contents).toEqual([
    { uri: PAGE, mimeType, text: "clock's page" },
  ]);
  expect(await host.text('show')).toBe('clock ran show');
  await expect(host.text('plan-clock')).rejects.toMatchObject({ code: -32602 });

  const other = await clientOf(era, pipe());
  expect((await other.client.listTools()).tools.map(({ name }) => name).sort()).toEqual([
    'clock__plan-clock',
    'clock__show',
    'plain__show',
  ]);
  for (const name of ['show', 'poll-clock', 'clock__poll-clock'])
    await expect(other.text(name)).rejects.toMatchObject({ code: -32602 });
});

test('a URI or a name that two extensions have is never guessed at', async () => {
  const manager = await managerOfApps('clock', 'maps');
  const warnings: unknown[] = [];
  const pipe = overStdio(manager, { onError: (warning) => warnings.push(warning) });
  const { client, text } = await clientOf('legacy', pipe, 'Ada', HOST);
  const { tools } = await client.listTools();
  const read = async (uri: string) => (await client.readResource({ uri })).contents;
  for (const extension of ['clock', 'maps']) {
    const uri = `ui://toolyard/${extension}/app/page.html`;
    expect(tools.find(({ name }) => name === `${extension}__show`)?._meta).toEqual({
      ui: { resourceUri: uri },
      'ui/resourceUri': uri,
    });
    expect(await read(uri)).toEqual([{ uri, mimeType, text: `${extension}'s page` }]);
    expect(await text(`poll-${extension}`)).toBe(`${extension} ran poll-${extension}`);
  }
  expect((await client.listResources()).resources).toEqual([
    { uri: 'ui://toolyard/maps/app/page.html', name: 'page' },
  ]);
  await expect(read(PAGE)).rejects.toThrow('ui://toolyard/clock/app/page.html');
  expect(tools.map(({ name }) => name)).not.toContain('show');
  const refused = await client.callTool({ name: 'show' });
  expect(refused.isError).toBe(true);
  expect(textOf(refused)).toContain('clock__show, maps__show');
  expect(String(warnings)).toContain('apps cannot call it as "show"');

  await manager.removeExtension('maps');
  expect(await read('ui://toolyard/clock/app/page.html')).toMatchObject([{ text: "clock's page" }]);
  expect(await text('show')).toBe('clock ran show');
});

test("an app's calls and reads pass the guards", async () => {
  const manager = await managerOfApps('clock');
  const refuse = (what: string) => {
    throw new Error(`No ${what}.`);
  };
  manager.use({
    guards: [{ call: ({ name }) => refuse(name), read: ({ name }) => refuse(name) }],
  });
  const { client, text } = await clientOf('modern', overStdio(manager), 'Ada', HOST);
  expect(await text('poll-clock')).toContain('No clock__poll-clock.');
  await expect(client.readResource({ uri: PAGE })).rejects.toThrow(`No ${PAGE}.`);
});

test.for([
  ['2025-06-18', HOST],
  ['2025-06-18', {}],
  ['2026-07-28', HOST],
] as const)('a server is told whether a client of %s hosts apps', async ([revision, declared]) => {
  const raw = rawClient(revision, declared);
  const greeted = raw.greet();
  const client = await waitForStdioClient({ input: raw.input });
  const { manager, servers } = await scripted('2025-11-25', () => undefined, {
    handlers: client.handlers,
  });
  raw.serve(manager, { client });
  await greeted;
  const handshake = servers[0]?.received.find(({ method }) => method === 'initialize');
  expect(handshake?.params.capabilities.extensions?.['io.modelcontextprotocol/ui']).toEqual(
    declared === HOST ? { mimeTypes: [mimeType] } : undefined,
  );
});
