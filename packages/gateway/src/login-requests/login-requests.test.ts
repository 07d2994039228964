import { Client as Client2 } from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { type Guard, memorySecretStore, memoryStore, ToolyardError } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { mcpSchema } from '../../../../test-support/mcp-schemas.js';
import { signIn } from '../../../../test-support/oidc-provider.js';
import { siteBehind } from '../../../mcp/test/oidc-site.js';
import { searchMode } from '../../../search/src/index.js';
import { connect } from '../../../transport-http/test/loopback.js';
import {
  clientOf,
  listening,
  managerOf,
  managerOfTools,
  overHttp,
  overStdio,
  post,
  textOf,
} from '../../test/gateways.js';

const LONG = { timeout: 15_000 };
const URLS = { capabilities: { elicitation: { url: {} } } };
const LOG_IN = { name: 'toolyard_log_in', arguments: { extension: 'web' } };
const echo = (text = 'hi') => ({ name: 'web__echo', arguments: { text } });
const info = { name: 'test', version: '1.0.0' };

const barGuests: Guard = {
  read({ caller }) {
    if (caller?.id === 'guest') throw new ToolyardError('FORBIDDEN', 'Not for guests.');
  },
};

/** Replicas of a gateway whose extension `web` is behind a real provider. A client's token is its id. */
async function setUp(config: object = { per: 'caller' }) {
  const site = await siteBehind();
  const [secrets, store] = [memorySecretStore(), memoryStore()];
  async function replica(search = false) {
    const manager = await connect({ uri: site.uri, ...config }, { secrets });
    manager.use({ guards: [barGuests] });
    const { url } = await listening(manager, {
      verify: ({ token }) => (token ? { id: token } : undefined),
      tools: search ? searchMode(manager) : undefined,
      store,
    });
    return { manager, url };
  }
  return { site, replica };
}

/** Does what a user does with the link: shows the gateway's token, and signs in at the provider. */
async function visit(link: string, user: string): Promise<void> {
  const cookies = new Map<string, string>();
  async function open(url: string | URL, body?: URLSearchParams): Promise<Response> {
    const headers = { cookie: [...cookies.values()].join('; ') };
    const method = body ? 'POST' : 'GET';
    const response = await fetch(url, { method, body, headers, redirect: 'manual' });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.replace(/=.*/, ''), cookie.replace(/;.*/, ''));
    return response;
  }
  const check = /name="check" value="([^"]+)"/.exec(await (await open(link)).text())?.[1] ?? '';
  const sent = await open(link, new URLSearchParams({ check, way: 'token', token: user }));
  const back = await signIn(new URL(`${sent.headers.get('location')}`), { user });
  expect((await open(back)).status).toBe(200);
}

async function olderClient(url: string, token: string, options: object = URLS) {
  const client = new Client1(info, options);
  const heard: { method: string; params?: object }[] = [];
  client.fallbackNotificationHandler = async (notice) => void heard.push(notice);
  await client.connect(overHttp(url, token));
  onTestFinished(() => client.close());
  const names = async () => (await client.listTools()).tools.map(({ name }) => name);
  const completed = () => heard.filter(({ method }) => method.endsWith('elicitation/complete'));
  return { client, heard, names, completed };
}

async function newerClient(url: string, token: string, answer: (url: string) => string) {
  const client = new Client2(info, {
    ...URLS,
    versionNegotiation: { mode: { pin: '2026-07-28' } },
  });
  client.setRequestHandler('elicitation/create', ({ params }) => ({ action: answer(params.url) }));
  const pipe = overHttp(url, token);
  await client.connect(pipe);
  onTestFinished(() => client.close());
  const [check, deliver, faults] = [mcpSchema('2026-07-28'), pipe.onmessage, [] as string[]];
  pipe.onmessage = (message, extra) => {
    if (message.result?.resultType === 'input_required')
      faults.push(...check(message, 'tools/call'));
    deliver?.(message, extra);
  };
  return { client, faults };
}

test.for(['the same', 'another'])(
  'a 2025-11-25 client is sent to log in by an error, and told when that has ended on %s replica',
  async (where) => {
    const { site, replica } = await setUp();
    const here = await replica();
    const there = where === 'another' ? await replica() : here;
    const [ada, second] = [await olderClient(here.url, 'ada'), await olderClient(here.url, 'ada')];
    const bob = await olderClient(here.url, 'bob');
    expect(await ada.names()).toEqual(['toolyard_log_in']);
    const { code, data } = await ada.client.callTool(LOG_IN).catch((error) => error);
    expect({ code, data }).toMatchObject({
      code: -32042,
      data: { elicitations: [{ mode: 'url' }] },
    });
    const [{ url, elicitationId }] = data.elicitations;

    for (const { heard } of [ada, second]) heard.length = 0;
    const { origin } = new URL(there.url);
    await visit(url.replace(new URL(url).origin, origin), 'ada');
    await expect.poll(ada.completed, LONG).toMatchObject([{ params: { elicitationId } }]);
    for (const { heard } of [ada, second])
      await expect.poll(() => JSON.stringify(heard), LONG).toContain('tools/list_changed');
    expect(textOf(await ada.client.callTool(LOG_IN))).toContain('is connected');
    expect(await ada.names()).toContain('web__echo');
    expect(await ada.names()).not.toContain('toolyard_log_in');
    await ada.client.callTool(echo());
    expect(site.calls).toEqual(['ada']);
    expect(await bob.names()).toEqual(['toolyard_log_in']);
    expect([...second.completed(), ...bob.completed()]).toEqual([]);
  },
);

test('a 2026-07-28 client makes one call, which waits for the login and for more access', async () => {
  const { site, replica } = await setUp();
  const { url } = await replica();
  const visits: Promise<void>[] = [];
  const { client, faults } = await newerClient(url, 'ada', (link) => {
    visits.push(visit(link, 'ada'));
    return 'accept';
  });
  expect(textOf(await client.callTool(echo('change')))).toContain('change');
  expect(await Promise.all(visits)).toHaveLength(2);
  expect({ faults, calls: site.calls }).toEqual({ faults: [], calls: ['ada'] });
});

test('a client that declines, or has no URL elicitation, gets the link as text', async () => {
  const { site, replica } = await setUp();
  const { url } = await replica();
  const clients = [
    await newerClient(url, 'ada', () => 'decline'),
    await clientOf('modern', overHttp(url, 'ada')),
    await olderClient(url, 'ada', { capabilities: { elicitation: {} } }),
  ];
  let link = '';
  for (const { client } of clients) {
    const result = await client.callTool(echo());
    link = /http\S+/.exec(textOf(result))?.[0] ?? '';
    const failure = { code: 'AUTH_REQUIRED', extension: 'web', login: true, url: link };
    expect(result).toMatchObject({ isError: true, _meta: { 'toolyard/failure': failure } });
  }
  await visit(link, 'ada');
  for (const { client } of clients) await client.callTool(echo());
  expect(site.calls).toHaveLength(3);
});

test("a user is told before a login that the tenant's other callers will share", async () => {
  const manager = await connect({ uri: (await siteBehind()).uri, per: 'tenant' });
  const { url } = await listening(manager, {
    verify: ({ token }) => ({ id: 'u1', ...(token === 'member' && { tenant: 'acme' }) }),
  });
  const asked = async (token: string) =>
    (await olderClient(url, token)).client.callTool(echo()).catch((error) => error);
  const { message, data } = await asked('member');
  for (const text of [message, data.elicitations[0].message])
    expect(text).toContain('Everybody in "acme" will');
  expect((await asked('alone')).message).not.toContain('Everybody');
});

test('with no extension that has per, listing tools asks guards about nothing else', async () => {
  const read = vi.fn();
  const manager = await managerOfTools([], () => ({ content: [] }), { guards: [{ read }] });
  const { url } = await listening(manager);
  expect((await post(url, 'tools/list')).result.tools).toEqual([]);
  expect(read).not.toHaveBeenCalled();
});

test('a state that was tampered with is refused', async () => {
  const { url } = await listening(await managerOf());
  const params = { ...echo(), requestState: 'toolyard.login.1.e30' };
  const { error } = await post(url, 'tools/call', params);
  expect(error).toMatchObject({ code: -32602, message: expect.stringContaining('anew') });
});

test('search mode has the tool too, but not for a caller whom guards keep out', async () => {
  const { url } = await (await setUp()).replica(true);
  const [ada, guest] = [await olderClient(url, 'ada', {}), await olderClient(url, 'guest', {})];
  expect(await guest.names()).toEqual(['call_tool', 'search_tools']);
  await expect(guest.client.callTool(LOG_IN)).rejects.toMatchObject({ code: -32602 });
  expect(textOf(await guest.client.callTool(echo()))).not.toContain('http');

  expect(await ada.names()).toEqual(['call_tool', 'search_tools', 'toolyard_log_in']);
  const wrong = await ada.client.callTool({ ...LOG_IN, arguments: { extension: 7 } });
  expect(textOf(wrong)).toContain('"extension" must be "web"');
  const told = textOf(await ada.client.callTool({ name: 'call_tool', arguments: LOG_IN }));
  await visit(/http\S+/.exec(told)?.[0] ?? '', 'ada');
  const search = { name: 'search_tools', arguments: { query: 'echo' } };
  expect(textOf(await ada.client.callTool(search))).toContain('web__echo');
  expect(await ada.names()).toEqual(['call_tool', 'search_tools']);
});

test('on stdio, where there is no page, the tool says what is needed', async () => {
  const { manager } = await (await setUp()).replica();
  const { client } = await clientOf('legacy', overStdio(manager), 'Ada', URLS.capabilities);
  const result = await client.callTool(LOG_IN);
  expect(textOf(result)).toContain('no page');
  expect(result._meta).toMatchObject({ 'toolyard/failure': { extension: 'web', login: true } });
});

test("a read asks too, but a shared login and another tool's call do not", async () => {
  const refuse = async () => {
    throw new ToolyardError('AUTH_REQUIRED', 'Log in.', { details: { login: true } });
  };
  const connectTo = async ({ name }) => ({
    listTools: async () => [{ name: 'run', inputSchema: { type: 'object' } }],
    callTool: (_name, _args, call) => (name === 'outer' ? call.callTool('own__run') : refuse()),
    resources: { list: async () => [{ uri: `${name}://1`, name }], read: refuse },
    close: async () => {},
  });
  const manager = await managerOf(undefined, {
    transports: [{ apiVersion: 1, type: 't', config: z.object({}), connect: connectTo }],
  });
  await manager.addExtensions([
    { type: 't', name: 'own', per: 'caller' },
    { type: 't', name: 'shared' },
    { type: 't', name: 'outer' },
  ]);
  const { url } = await listening(manager);
  const { client } = await olderClient(url, 'ada');
  await client.listTools();
  await expect(client.readResource({ uri: 'own://1' })).rejects.toMatchObject({ code: -32042 });
  await expect(client.readResource({ uri: 'shared://1' })).rejects.toMatchObject({ code: -32603 });
  expect(textOf(await client.callTool({ name: 'shared__run' }))).not.toContain('http');
  expect(textOf(await client.callTool({ name: 'outer__run' }))).toContain('/login?extension=own');
  const plain = await clientOf('modern', overHttp(url));
  await expect(plain.client.readResource({ uri: 'own://1' })).rejects.toThrow(
    '/login?extension=own',
  );
});
