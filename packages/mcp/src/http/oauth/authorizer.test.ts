import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { memorySecretStore, type SecretStore } from '@toolyard/core';
import { describe, expect, test, vi } from 'vitest';
import {
  connect,
  echo,
  entry,
  newManager,
  type Received,
  sendJson,
} from '../../../../transport-http/test/loopback.js';
import { ERAS } from '../../../../transport-http/test/mcp-routes.js';
import { agreeingUser, protectedServer } from '../../../../transport-http/test/oauth-provider.js';

const http = { oauth: agreeingUser };
const NEEDS_LOGIN = {
  code: 'AUTH_REQUIRED',
  message: expect.stringMatching(/call login\(\) .* for "web"/),
};

/** A server, and a manager with no login handler that uses a login saved earlier. */
async function loggedIn(mcp?: Parameters<typeof protectedServer>[0], fields = {}) {
  const site = await protectedServer(mcp);
  const secrets: SecretStore = memorySecretStore();
  const set = vi.spyOn(secrets, 'set');
  const environment = { SECRET: 'client-s3cret' };
  const config = { uri: site.uri, ...fields };
  await (await connect(config, { http, secrets, environment })).close();
  const manager = await connect(config, { secrets, environment });
  const [key = ''] = set.mock.calls[0] ?? [];
  return { ...site, secrets, manager, key, saved: () => secrets.get(key) };
}

describe.each(ERAS)('on %s', (_, create) => {
  test('without a handler it is AUTH_REQUIRED, and the provider hears nothing', async () => {
    const { uri, provider } = await protectedServer(create());
    await expect(connect({ uri })).rejects.toMatchObject(NEEDS_LOGIN);
    expect(provider.seen).toEqual([]);
  });

  test('five calls that meet an expired token share one refresh', async () => {
    const { manager, access, state } = await loggedIn(create());
    for (const round of [1, 2]) {
      access.clear();
      const texts = [...'abcde'];
      expect(await Promise.all(texts.map((text) => echo(manager, text)))).toEqual(texts);
      expect(state).toMatchObject({ refreshes: round, registrations: 1, logins: { length: 1 } });
    }
  });
});

test.each<[string, (received: Received) => unknown]>([
  ['hangs up', ({ response }) => response.destroy()],
  ['answers 503', ({ response }) => response.writeHead(503).end()],
])('a provider that %s erases no token', async (_, fault) => {
  const { manager, access, state, saved } = await loggedIn();
  const before = await saved();
  access.clear();
  state.beforeToken = async (received) => fault(received);
  await expect(echo(manager)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(await saved()).toBe(before);
  state.beforeToken = async () => false;
  expect(await echo(manager)).toBe('hi');
});

test("a busy provider's Retry-After reaches the caller", async () => {
  const { manager, access, state } = await loggedIn();
  access.clear();
  state.beforeToken = async ({ response }) => response.writeHead(429, { 'retry-after': '9' }).end();
  await expect(echo(manager)).rejects.toMatchObject({ details: { retryAfterMs: 9000 } });
});

test('a revoked login is AUTH_REQUIRED, and a login elsewhere mends it', async () => {
  const { manager, access, refresh, saved, uri, secrets } = await loggedIn();
  access.clear();
  refresh.clear();
  await expect(echo(manager)).rejects.toMatchObject(NEEDS_LOGIN);
  expect(await saved()).not.toContain('access_token');
  await connect({ uri }, { http, secrets });
  expect(await echo(manager)).toBe('hi');
});

test('tokens follow a rename, and never go to another URL', async () => {
  const { uri, secrets, server } = await loggedIn();
  await connect({ uri, name: 'renamed' }, { secrets });
  await expect(connect({ uri: `${uri}/other` }, { secrets })).rejects.toMatchObject(NEEDS_LOGIN);
  const other = server.seen.filter(({ request }) => request.url?.endsWith('/other'));
  expect(other.map(({ request }) => request.headers.authorization)).toEqual([undefined]);
});

test('a configured client is used, with its scopes, and its secret is not saved', async () => {
  const fields = { client_id: 'registered', client_secret_key: 'SECRET', scopes: ['read', 'x'] };
  const { manager, access, state, saved, uri, secrets } = await loggedIn(undefined, fields);
  access.clear();
  expect(await echo(manager)).toBe('hi');
  expect(state.registrations).toBe(0);
  expect(state.logins[0]?.get('scope')).toBe('read x');
  expect(await saved()).not.toContain('client-s3cret');

  await manager.close();
  const before = await saved();
  access.clear();
  const wrong = connect({ uri, ...fields }, { secrets, environment: { SECRET: 'mistyped' } });
  await expect(wrong).rejects.toThrow(/client_secret_key/);
  await expect(connect({ uri, ...fields }, { secrets })).rejects.toThrow(/SECRET.*not set/);
  expect(await saved()).toBe(before);
  expect(state.registrations).toBe(0);
});

test('a step-up asks for the old scope and the new, at once or at the next login', async () => {
  const { manager, state, uri, secrets } = await loggedIn();
  state.callScope = 'write';
  await expect(echo(manager)).rejects.toMatchObject(NEEDS_LOGIN);
  expect(await echo(await connect({ uri }, { http, secrets }))).toBe('hi');
  expect(state.logins.map((login) => login.get('scope')?.split(' ').sort())).toEqual([
    ['read'],
    ['read', 'write'],
  ]);
  expect(await echo(manager)).toBe('hi');
});

test('configured headers stay with the server, and Authorization rules out OAuth', async () => {
  const { uri, provider, state } = await protectedServer();
  await connect({ uri, headers: { 'X-Key': 'abcd' } }, { http });
  expect(provider.seen.filter(({ request }) => request.headers['x-key'])).toEqual([]);
  const refused = connect({ uri, headers: { Authorization: 'Bearer old' } }, { http });
  await expect(refused).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });
  expect(state.logins).toHaveLength(1);
});

test('an answer with another state is refused', async () => {
  const { uri, access } = await protectedServer();
  const authorize: typeof agreeingUser.authorize = async (...args) =>
    String(await agreeingUser.authorize(...args)).replace('state=', 'state=x');
  const attempt = connect({ uri }, { http: { oauth: { ...agreeingUser, authorize } } });
  await expect(attempt).rejects.toThrow(/another login/);
  expect(access.size).toBe(0);
});

test('a token that the provider repeats reaches no error or log', async () => {
  const { manager, access, refresh, state } = await loggedIn();
  const [token = ''] = refresh.keys();
  const logs: unknown[] = [];
  manager.on('log', (log) => logs.push(log));
  state.beforeToken = async ({ response }) => {
    sendJson(response, 400, { error: 'invalid_request', error_description: `odd ${token}` });
    return true;
  };
  access.clear();
  const told = inspect([await echo(manager).catch((error) => error), logs], { depth: 9 });
  expect(told).toContain('odd');
  expect(told).not.toContain(token);
});

test('a login of version 1 opens, and one of a later version is left alone', async () => {
  const { uri, secrets, key, access, saved, manager } = await loggedIn();
  await manager.close();
  const sample = readFileSync(
    new URL('../../../../transport-http/test/stored/login-1.json', import.meta.url),
    'utf8',
  );
  await secrets.set(key, sample);
  access.set('sample-access-token', 'read');
  expect(await echo(await connect({ uri }, { secrets }))).toBe('hi');

  await secrets.set(key, '{"version":2}');
  await expect(connect({ uri }, { secrets, http })).rejects.toThrow(/version 2/);
  expect(await saved()).toBe('{"version":2}');
});

describe('a start that the manager retries on its own', () => {
  const restart = { retryMs: 10 };

  test('opens no login, which a restart by hand still does', async () => {
    const { uri } = await protectedServer();
    const authorize = vi.fn(agreeingUser.authorize).mockRejectedValueOnce(new Error('Not now.'));
    const manager = newManager({ http: { oauth: { ...agreeingUser, authorize } }, restart });
    await expect(manager.addExtension(entry({ uri }))).rejects.toThrow(/Not now/);
    await expect.poll(() => manager.status()[0]?.error).toMatchObject(NEEDS_LOGIN);
    expect(authorize).toHaveBeenCalledTimes(1);
    await manager.restartExtension('web');
    expect(await echo(manager)).toBe('hi');
    expect(authorize).toHaveBeenCalledTimes(2);
  });

  test('refreshes a saved token', async () => {
    const { uri, secrets, access, state } = await loggedIn();
    access.clear();
    state.beforeToken = async ({ response }) => response.writeHead(503).end();
    const manager = newManager({ http, secrets, restart });
    await expect(manager.addExtension(entry({ uri }))).rejects.toThrow();
    state.beforeToken = async () => false;
    await expect.poll(() => manager.status()[0]?.state).toBe('ready');
    expect(state).toMatchObject({ refreshes: 1, logins: { length: 1 } });
  });
});
