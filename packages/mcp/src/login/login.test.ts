import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { memorySecretStore } from '@toolyard/core';
import { fileSecretStore } from '@toolyard/sdk/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { connect, echo, entry, serve } from '../../../transport-http/test/loopback.js';
import { oldMcp } from '../../../transport-http/test/mcp-routes.js';
import { protectedServer } from '../../../transport-http/test/oauth-provider.js';
import { login, logout } from './login.js';

const open = (url: URL) => fetch(url);
const callbackOf = (url: URL) => url.searchParams.get('redirect_uri') ?? '';

test('a login serves later managers until the logout', async () => {
  const { uri } = await protectedServer();
  const secrets = memorySecretStore();
  const config = entry({ uri, lazy: true, enabled: false });
  expect(await login(config, { secrets, open })).toEqual({ loggedIn: true });
  expect(await echo(await connect({ uri }, { secrets }))).toBe('hi');
  expect(await logout(config, { secrets })).toEqual({ loggedOut: true });
  expect(await logout(config, { secrets })).toEqual({ loggedOut: false });
  await expect(connect({ uri }, { secrets })).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });
});

test("a server that wants a token only for calls, as Google's do, is logged in to", async () => {
  const resource = () => ({ scopes_supported: ['read'] });
  const { uri } = await protectedServer(undefined, { listsForAnyone: true, resource });
  const secrets = memorySecretStore();
  const manager = await connect({ uri }, { secrets });
  await expect(echo(manager)).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });
  expect(await login(entry({ uri }), { secrets, open })).toEqual({ loggedIn: true });
  expect(await echo(manager)).toBe('hi');
});

test('a second login asks for the scope that a call was refused for', async () => {
  const { uri, state } = await protectedServer();
  const secrets = memorySecretStore();
  await login(entry({ uri }), { secrets, open });
  const manager = await connect({ uri }, { secrets });
  state.callScope = 'write';
  await expect(echo(manager)).rejects.toThrow(/write.*call login\(\)/);
  await login(entry({ uri }), { secrets, open });
  expect(await echo(manager)).toBe('hi');
});

test('the callback ignores strangers, reports a refusal and is gone afterwards', async () => {
  const { uri } = await protectedServer();
  let callback = '';
  const attempt = login(entry({ uri }), {
    secrets: memorySecretStore(),
    async open(url) {
      callback = callbackOf(url);
      expect((await fetch(`${callback}?code=x&state=guess`)).status).toBe(404);
      await fetch(`${callback}?error=access_denied&state=${url.searchParams.get('state')}`);
    },
  });
  await expect(attempt).rejects.toMatchObject({
    code: 'AUTH_REQUIRED',
    message: expect.stringContaining('access_denied'),
  });
  await expect(fetch(callback)).rejects.toThrow();
});

test('a login can be cancelled, and times out', async () => {
  const config = entry({ uri: (await protectedServer()).uri });
  const secrets = memorySecretStore();
  const abort = new AbortController();
  await expect(
    login(config, { secrets, signal: abort.signal, open: () => abort.abort() }),
  ).rejects.toMatchObject({ code: 'CANCELLED' });
  await expect(login(config, { secrets, timeoutMs: 50, open: () => {} })).rejects.toMatchObject({
    code: 'TIMEOUT',
  });
});

test('nothing is opened for a server without OAuth, or another type', async () => {
  const mcp = oldMcp();
  const { uri } = await serve((received) =>
    received.request.url === '/mcp' ? mcp(received) : received.response.writeHead(404).end(),
  );
  const options = { secrets: memorySecretStore(), open: vi.fn() };
  expect(await login(entry({ uri }), options)).toEqual({ loggedIn: false });
  await expect(login(entry({ type: 'stdio' }), options)).rejects.toThrow(/only streamable_http/);
  expect(options.open).not.toHaveBeenCalled();
});

test('a server that wants an API key is not taken for a provider that refuses', async () => {
  const { uri } = await serve(({ response }) => response.writeHead(401).end('Missing API key'));
  const attempt = login(entry({ uri }), { secrets: memorySecretStore(), open });
  await expect(attempt).rejects.toThrow(/nothing about OAuth.*API key.*headers/);
});

test('three processes that meet an expired token refresh it once', async () => {
  const { uri, access, state, server } = await protectedServer();
  const file = `${scratchFolder()}/secrets.json`;
  await login(entry({ uri }), { secrets: fileSecretStore(file), open });
  const script = fileURLToPath(
    new URL('../../../transport-http/test/call-in-process.mjs', import.meta.url),
  );
  const children = [1, 2, 3].map(() =>
    spawn(process.execPath, [script, uri, file], { env: {}, stdio: ['pipe', 'pipe', 'inherit'] }),
  );
  onTestFinished(() => children.forEach((child) => void child.kill()));
  await Promise.all(children.map(({ stdout }) => once(stdout, 'data')));
  access.clear();
  // The refresh is held back until every call has been refused, so that all of them race.
  state.beforeToken = () =>
    expect
      .poll(() => server.count('tools/call'))
      .toBeGreaterThanOrEqual(15)
      .then(() => false);
  const outputs = children.map(({ stdin, stdout }) => stdin.end() && text(stdout));
  expect(await Promise.all(outputs)).toEqual(['abcde\n', 'abcde\n', 'abcde\n']);
  expect(state.refreshes).toBe(1);
});

test('a password in uri, which would be sent in place of the token, stops a login', async () => {
  const { uri, state } = await protectedServer();
  const config = entry({ uri: uri.replace('//', '//ada:made-up-password@') });
  await expect(
    login(config, { secrets: memorySecretStore(), open: (url) => fetch(url) }),
  ).rejects.toThrow('Remove them to log in');
  expect(state.logins).toEqual([]);
});
