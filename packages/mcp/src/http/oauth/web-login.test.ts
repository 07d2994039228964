import { memorySecretStore } from '@toolyard/core';
import { expect, test, vi } from 'vitest';
import { signIn } from '../../../../../test-support/oidc-provider.js';
import { createToolyard } from '../../../../toolyard/src/index.js';
import { connect, entry, newManager, serve } from '../../../../transport-http/test/loopback.js';
import { newMcp } from '../../../../transport-http/test/mcp-routes.js';
import { agreeingUser, protectedServer } from '../../../../transport-http/test/oauth-provider.js';
import { sdkSse } from '../../../../transport-sse/test/sse-servers.js';
import { siteBehind } from '../../../test/oidc-site.js';
import { CALLBACK, userOf } from '../../../test/web-users.js';
import { login, logout } from '../../login/login.js';
import { digest } from './digest.js';

const NEEDS_LOGIN = { code: 'AUTH_REQUIRED', details: { login: true } };

test('callers log in on one replica or two, act as themselves, and log out alone', async () => {
  const site = await siteBehind();
  const config = { uri: site.uri, per: 'caller' };
  const setup = { secrets: memorySecretStore() };
  const [here, there] = [await connect(config, setup), await connect(config, setup)];
  const [one, two] = [userOf(here, 'one'), userOf(here, 'two')];
  await expect(one.call()).rejects.toMatchObject(NEEDS_LOGIN);

  expect(await one.logIn()).toEqual({ extension: 'web' });
  await expect(two.call()).rejects.toMatchObject(NEEDS_LOGIN);
  await userOf(there, 'two').finish(await signIn(await two.begin(), { user: 'two' }));
  await one.call();
  await two.call();
  expect(site.calls).toEqual(['one', 'two']);
  expect(site.registrations).toHaveLength(1);

  expect(await one.logOut()).toEqual({ loggedOut: true });
  await expect(one.call()).rejects.toMatchObject(NEEDS_LOGIN);
  await two.call();
});

test("a caller is asked for its own login, and the host's handler and command stay out of it", async () => {
  const { uri } = await siteBehind();
  const authorize = vi.fn((url: URL) => signIn(url));
  const http = { loginCommand: 'shed login', oauth: { redirectUrl: CALLBACK, authorize } };
  const manager = await connect({ uri, per: 'caller' }, { http });
  const { call, caller } = userOf(manager, 'one');
  await expect(call()).rejects.toThrow(/needs a login\. Log in to "web" with your account\.$/);
  expect(manager.status({ caller })[0]?.error).toMatchObject(NEEDS_LOGIN);
  expect(authorize).not.toHaveBeenCalled();

  await manager.callTool('web__echo', { text: 'hi' });
  expect(authorize).toHaveBeenCalledOnce();
  await expect(call()).rejects.toMatchObject(NEEDS_LOGIN);
});

test.for([{ type: 'legacy_sse' }, { type: 'streamable_http', sse_fallback: true }])(
  'a caller logs in to an SSE server through the toolyard package, as %o',
  async (fields) => {
    const { server } = await protectedServer(sdkSse());
    await using manager = await createToolyard({ secrets: memorySecretStore() });
    await manager.addExtension(entry({ ...fields, uri: `${server.origin}/sse`, per: 'caller' }));
    const one = userOf(manager, 'one');
    await expect(one.call()).rejects.toMatchObject(NEEDS_LOGIN);
    await one.logIn();
    await one.call();
    expect(await one.logOut()).toEqual({ loggedOut: true });
    await expect(one.call()).rejects.toMatchObject(NEEDS_LOGIN);
  },
);

test("login() and logout() of an entry with per are the host's own, which no caller gets", async () => {
  const { uri } = await protectedServer();
  const setup = { secrets: memorySecretStore() };
  const open = async (url: URL) => fetch(await signIn(url));
  const config = { uri, per: 'caller' };
  expect(await login(entry(config), { ...setup, open })).toEqual({ loggedIn: true });
  const manager = await connect(config, setup);
  await manager.callTool('web__echo', { text: 'hi' });
  await expect(userOf(manager, 'one').call()).rejects.toMatchObject(NEEDS_LOGIN);
  expect(await userOf(manager, 'one').logOut()).toEqual({ loggedOut: false });
  await connect({ uri }, setup);
  expect(await logout(entry(config), setup)).toEqual({ loggedOut: true });
  await expect(connect({ uri }, setup)).rejects.toMatchObject(NEEDS_LOGIN);
});

test('no caller gets the login that release 1 saved for the URL', async () => {
  const { uri, access } = await protectedServer();
  access.set('old', 'read');
  const saved = { version: 1, tokens: { access_token: 'old', token_type: 'Bearer' } };
  const key = `transport/streamable_http/oauth-${await digest(uri)}`;
  const secrets = memorySecretStore({ [key]: JSON.stringify(saved) });
  const manager = await connect({ uri, per: 'caller' }, { secrets });
  await expect(userOf(manager, 'one').call()).rejects.toMatchObject(NEEDS_LOGIN);
  await manager.callTool('web__echo', { text: 'hi' });
});

test('the host logs in on the web to an entry that all share, which then starts', async () => {
  const { uri } = await protectedServer();
  const manager = newManager();
  await manager.addExtensions([entry({ uri })]);
  await manager.ready();
  const { url } = await manager.beginLogin('web', { redirectUri: CALLBACK });
  await manager.finishLogin(await signIn(new URL(url)));
  expect(manager.status()[0]?.state).toBe('ready');
});

test('more scope is asked of the caller whose call needs it, and of no other', async () => {
  const site = await siteBehind();
  const manager = await connect({ uri: site.uri, per: 'caller' });
  const [one, two] = [userOf(manager, 'one'), userOf(manager, 'two')];
  await one.logIn();
  await two.logIn();
  await expect(one.call('change')).rejects.toThrow(/needs more access \(write\)/);
  await one.logIn();
  await one.call('change');
  expect((await two.begin()).searchParams.get('scope')).toBe('read offline_access');
  await one.begin();
  // The first client was registered without the scope, and still serves the refreshes of its logins.
  await site.expireAccessTokens();
  await two.call();
  await one.call('change');
  const refreshes = site.grants.filter(({ grant_type }) => grant_type === 'refresh_token');
  expect(refreshes.map(({ client_id }) => client_id)).toEqual(site.registrations);
});

test("a denial or another issuer's answer leaves the caller's earlier login as it is", async () => {
  const site = await siteBehind();
  const one = userOf(await connect({ uri: site.uri, per: 'caller' }), 'one');
  await one.logIn();
  const denied = await signIn(await one.begin(), { user: 'other', deny: 'yes' });
  await expect(one.finish(denied)).rejects.toThrow(/access_denied.*allow the access/);
  for (const iss of ['', 'https://other.example']) {
    const back = await signIn(await one.begin(), { user: 'other' });
    back.searchParams.set('iss', iss);
    await expect(one.finish(back)).rejects.toThrow('may be from another provider');
  }
  await one.call();
  expect(site.calls).toEqual(['one']);
  expect(site.grants).toHaveLength(1);
});

test.for(['uri', 'oauth_issuer', 'client_id'])(
  'a login is not finished if %s has changed since it began',
  async (field) => {
    const { uri, access } = await protectedServer();
    const setup = { secrets: memorySecretStore() };
    const before = await connect({ uri, per: 'caller' }, setup);
    const after = await connect({ uri, per: 'caller', [field]: `${uri}/other` }, setup);
    const back = await signIn(await userOf(before, 'one').begin());
    await expect(userOf(after, 'one').finish(back)).rejects.toThrow('has changed since');
    expect(access.size).toBe(0);
  },
);

test('the code goes to the provider that gave it, although the server now names another', async () => {
  const [site, other] = [await protectedServer(), await protectedServer()];
  const one = userOf(await connect({ uri: site.uri, per: 'caller' }), 'one');
  const back = await signIn(await one.begin());
  site.quirks.resource = () => ({ authorization_servers: [other.provider.origin] });
  await one.finish(back);
  expect([site.access.size, other.provider.seen.length]).toEqual([1, 0]);
});

test("the redirect is the one given, or else the entry's, or else the host's", async () => {
  const { uri } = await protectedServer();
  const redirectOf = async (fields: object, redirectUri?: string, oauth?: object) => {
    const manager = await connect({ uri, per: 'caller', ...fields }, { http: { oauth } });
    const { url } = await manager.beginLogin('web', { caller: { id: 'one' }, redirectUri });
    return new URL(url).searchParams.get('redirect_uri');
  };
  const redirect_uri = 'https://app.example/written';
  const anyPort = { redirect_uri: 'http://localhost:0/done' };
  expect(await redirectOf({ redirect_uri }, CALLBACK)).toBe(CALLBACK);
  expect(await redirectOf({ redirect_uri }, undefined, agreeingUser)).toBe(redirect_uri);
  expect(await redirectOf(anyPort, undefined, { redirectUrl: CALLBACK })).toBe(CALLBACK);
  for (const given of [undefined, '', '/callback', 'localhost:3000/callback', `${CALLBACK}#top`]) {
    await expect(redirectOf(anyPort, given)).rejects.toThrow(
      'Give it to beginLogin as redirectUri',
    );
  }
});

test('a server with no login says so', async () => {
  const mcp = newMcp();
  const { uri } = await serve((received) =>
    received.request.url === '/mcp' ? mcp(received) : received.response.writeHead(404).end(),
  );
  const one = userOf(await connect({ uri, per: 'caller' }), 'one');
  await expect(one.begin()).rejects.toThrow('has no login, and can be used without one');
  expect(await one.logOut()).toEqual({ loggedOut: false });
});

test("a scope that the provider refuses one user is left out of that user's next login", async () => {
  const site = await protectedServer(undefined, {
    metadata: () => ({ scopes_supported: ['read', 'offline_access'] }),
  });
  const manager = await connect({ uri: site.uri, per: 'caller' });
  const [one, two] = [userOf(manager, 'one'), userOf(manager, 'two')];
  const scopeOf = async (user: typeof one) => (await user.begin()).searchParams.get('scope');
  const refuse = async (user: typeof one) => {
    const state = (await user.begin()).searchParams.get('state');
    return user.finish(new URL(`${CALLBACK}?error=invalid_scope&state=${state}`));
  };
  await expect(refuse(one)).rejects.toThrow('offline_access is left out');
  expect([await scopeOf(one), await scopeOf(two)]).toEqual(['read', 'read offline_access']);

  await two.logIn();
  site.state.callScope = 'admin';
  await expect(two.call()).rejects.toMatchObject(NEEDS_LOGIN);
  expect(await scopeOf(two)).toContain('admin');
  await expect(refuse(two)).rejects.toThrow('refused the further access');
  expect(await scopeOf(two)).toBe('read offline_access');
});
