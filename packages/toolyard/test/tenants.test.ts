import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { type Caller, type Middleware, memoryStore, messageOf } from '@toolyard/core';
import { openaiTools } from '@toolyard/models';
import { createPlan, runPlan } from '@toolyard/planner';
import { searchMode } from '@toolyard/search';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { scratchFolder } from '../../../test-support/scratch.js';
import { createToolyard, type ToolyardOptions } from '../src/index.js';
import { connect, served } from './serve-project.js';

const SERVER = fileURLToPath(new URL('./marked-server.mjs', import.meta.url));
const MARK = 'ACME-PRIVATE-4711';
const TOKEN = 'sk-8f3a1c9e7b2d4f60';
const ada = { id: 'ada', tenant: 'acme' };
const bob = { id: 'bob', tenant: 'rival' };

/** Prints what the last call was about during the next, as a timer that it left behind would. */
const PLUGIN = `let previous;
export default async ({ customer, crash }) => {
  if (previous) console.log('did ' + previous);
  if (crash) process.exit(3);
  previous = customer;
  console.error('lookup ' + customer);
  return {};
};`;

function sharedExtensions(atRestart: 'exit' | 'hang' = 'exit') {
  const folder = scratchFolder();
  const plugin = join(folder, 'plugins', 'go');
  mkdirSync(plugin, { recursive: true });
  const manifest = { name: 'demo.go', version: '1.0.0', description: 'Looks up.' };
  const run = { module: './index.mjs' };
  writeFileSync(join(plugin, 'plugin.json'), JSON.stringify({ ...manifest, run }));
  writeFileSync(join(plugin, 'index.mjs'), PLUGIN);
  const args = [SERVER, join(folder, 'journal'), atRestart];
  return {
    extensions: { crm: { type: 'stdio', cmd: process.execPath, args, envs: { API_TOKEN: TOKEN } } },
    plugins: { scan: [join(folder, 'plugins')] },
  };
}

async function hostOf(config: object, options: ToolyardOptions = {}) {
  const restart = { attempts: 0 };
  const host = await createToolyard({ config, store: memoryStore(), restart, ...options });
  onTestFinished(() => host.close());
  const warnings: string[] = [];
  host.on('warning', ({ message }) => warnings.push(message));
  await host.ready();
  const failure = (tool: string, caller?: Caller, args = {}) =>
    host.callTool(tool, args, { caller }).then(JSON.stringify, messageOf);
  return { host, warnings, failure };
}

const referenceIn = (text: string) => /under the reference (\w+)/.exec(text)?.[1];

test("a gateway's client gets a reference to the log, and nothing of another tenant's", async () => {
  const tokens = [
    { token_env: 'ADA', caller: 'ada', tenant: 'acme' },
    { token_env: 'BOB', caller: 'bob', tenant: 'rival' },
  ];
  const variables = { ADA: 'token-of-ada', BOB: 'token-of-bob' };
  const { url, seen } = await served(
    { ...sharedExtensions(), gateway: { tokens } },
    variables,
  ).listen();
  async function sessionOf(token: string) {
    const headers = new Headers({ authorization: `Bearer ${token}` });
    headers.set('content-type', 'application/json');
    headers.set('accept', 'application/json, text/event-stream');
    const send = (method: string, params: object) =>
      fetch(url, {
        method: 'POST',
        headers,
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
      });
    const opened = await send('initialize', { protocolVersion: '2025-06-18' });
    headers.set('mcp-session-id', `${opened.headers.get('mcp-session-id')}`);
    return async (name: string, args: object) =>
      (await send('tools/call', { name, arguments: args })).text();
  }
  const [asAda, asBob] = await Promise.all([sessionOf(variables.ADA), sessionOf(variables.BOB)]);
  for (const tool of ['crm__go', 'demo__go']) {
    await asAda(tool, { customer: MARK });
    expect(await asAda(tool, { customer: MARK })).toContain(`did ${MARK}`);
    const wire = await asBob(tool, { crash: true });
    expect(wire).toContain('OUTCOME_UNKNOWN');
    expect(wire).not.toContain(MARK);
    await expect
      .poll(() => seen.stderr)
      .toMatch(new RegExp(`${referenceIn(wire)}.*lookup ${MARK}`));
  }
});

test('the host gets stderr in its own errors, and as the cause of those of its callers', async () => {
  const { host, failure } = await hostOf(sharedExtensions());
  await host.callTool('demo__go', { customer: MARK }, { caller: ada });
  expect(await failure('demo__go', undefined, { crash: true })).toContain(`lookup ${MARK}`);
  await host.callTool('crm__go', { customer: `${MARK} ${TOKEN}` }, { caller: ada });
  await expect(host.callTool('crm__go', { crash: true }, { caller: bob })).rejects.toMatchObject({
    code: 'OUTCOME_UNKNOWN',
    message: expect.not.stringContaining(MARK),
    details: { exitCode: 1, logReference: expect.any(String) },
    cause: { message: expect.stringContaining(`lookup ${MARK} ***`) },
  });
  expect(await failure('crm__go')).toContain(`recovering ${MARK}`);
});

test('a restart that fails tells later callers nothing, by any route', async () => {
  const asResult: Middleware = (call, next) =>
    next().catch((error) => {
      if (!call.args.asResult) throw error;
      return { content: [{ type: 'text', text: messageOf(error) }] };
    });
  const { extensions } = sharedExtensions();
  const { host, failure, warnings } = await hostOf(
    { extensions, policy: { fallbacks: { crm__go: 'gone__go' } } },
    { middleware: [asResult] },
  );
  const nested: Middleware = (call, next) => (call.args.nest ? call.callTool('crm__go') : next());
  host.use({ middleware: [nested] });
  const plan = await createPlan(host, { targets: ['crm__go'] });
  const { run } = await openaiTools(host, { caller: bob });
  await host.callTool('crm__go', { customer: MARK }, { caller: ada });
  await failure('crm__go', ada, { crash: true });
  const asBob = { caller: bob, extension: 'crm' };
  const searching = searchMode(host, { search: await host.createSearch() });
  const call = {
    id: '1',
    type: 'function' as const,
    function: { name: 'crm__go', arguments: '{}' },
  };
  const told = await Promise.all([
    searching.callTool('call_tool', { name: 'crm__go' }, { caller: bob }).then(String, messageOf),
    run({ tool_calls: [call] }).then(JSON.stringify),
    runPlan(host, plan, { caller: bob }).then(JSON.stringify),
    failure('crm__go', bob),
    failure('crm__go', bob, { asResult: true }),
    failure('crm__go', bob, { nest: true }),
    host.readResource('crm://all', asBob).then(JSON.stringify, messageOf),
    host.subscribeResource('crm://all', asBob).then(String, messageOf),
  ]);
  for (const text of told) {
    expect(text).not.toContain(MARK);
    expect(warnings.filter((line) => line.includes(`${referenceIn(text)}`))).toEqual([
      expect.stringContaining(`recovering ${MARK}`),
    ]);
  }
});

test("a start that times out keeps its last output from callers, as does any transport's crash", async () => {
  const own = {
    apiVersion: 1 as const,
    type: 'own',
    config: z.object({}),
    connect: async (_: unknown, { closed }: { closed(reason: Error): void }) => ({
      listTools: async () => [{ name: 'go', inputSchema: {} }],
      callTool: () => new Promise<never>(() => closed(new Error(`died on ${MARK}`))),
      close: async () => {},
    }),
  };
  const { crm } = sharedExtensions('hang').extensions;
  writeFileSync(`${crm.args[1]}`, MARK);
  const { host, failure } = await hostOf({}, { transports: [own] });
  await host.addExtensions([
    { ...crm, name: 'crm', startup_timeout: 1 },
    { type: 'own', name: 'own' },
  ]);
  for (const told of await Promise.all([failure('crm__go', bob), failure('own__go', bob)])) {
    expect(told).not.toContain(MARK);
    expect(referenceIn(told)).toBeDefined();
  }
  expect(await failure('own__go')).toContain(MARK);
});

test("a stdio gateway's client is told why a start failed, but not what a crash printed", async () => {
  const { extensions } = sharedExtensions();
  const typo = { type: 'stdio', cmd: 'no-such-program' };
  const { onStdio } = served({ extensions: { ...extensions, typo } });
  const { text } = await connect(new StdioClientTransport(onStdio()));
  expect(await text('typo__go')).toMatch(/no-such-program.*UNAVAILABLE/s);
  await text('crm__go', { customer: MARK });
  expect(await text('typo__go')).toMatch(/no-such-program.*Similar tools.*crm__go/s);
  const crashed = await text('crm__go', { crash: true });
  expect(crashed).not.toContain(MARK);
  expect(referenceIn(crashed)).toBeDefined();
});
