import { generateKeyPairSync } from 'node:crypto';
import { type Caller, memorySecretStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { clientSite, providerOf } from '../test/client-site.js';
import { connect, echo, entry, newManager, sendJson, serve } from '../test/loopback.js';
import { newMcp } from '../test/mcp-routes.js';
import { login } from './node/index.js';

const SECRET = 'a secret: 100% +/=';
const robot = { client_id: 'robot', client_secret: SECRET };
const fields = { grant: 'client_credentials', client_id: 'robot', client_secret_key: 'SECRET' };
const environment = { SECRET };
const many = <Value>(job: () => Promise<Value>) => Promise.all(Array.from({ length: 20 }, job));
const failure = (work: Promise<unknown>) =>
  work.then(
    () => expect.unreachable(),
    (error) => error,
  );

/** Stops the clock, and gives what moves it on. */
function stopClock() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  return (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000);
}

test.for(['client_secret_basic', 'client_secret_post'] as const)(
  'with %s, calls share one token, and one more after it is revoked',
  async (token_endpoint_auth_method) => {
    const site = await clientSite([{ ...robot, token_endpoint_auth_method }]);
    const manager = await connect({ ...fields, uri: site.uri }, { environment });
    await many(() => echo(manager));
    expect(site.grants).toMatchObject([{ scope: 'read', resource: site.origin }]);
    await site.revoke();
    await many(() => echo(manager));
    expect(site.grants).toHaveLength(2);
    expect(site.callers).toHaveLength(40);
  },
);

test('a token is renewed shortly before its end, and an expired one is never sent', async () => {
  const pass = stopClock();
  const site = await clientSite([robot]);
  const manager = await connect({ ...fields, uri: site.uri }, { environment });
  const { refusals } = site.state;
  pass(500);
  await echo(manager);
  expect(site.grants).toHaveLength(1);
  pass(60);
  await many(() => echo(manager));
  await expect.poll(() => site.grants).toHaveLength(2);
  pass(3600);
  await many(() => echo(manager));
  expect(site.grants).toHaveLength(3);
  expect(site.state.refusals).toBe(refusals);
});

test('a token that has expired on its way, as when the machine sleeps, is not sent', async () => {
  const pass = stopClock();
  const site = await clientSite([robot]);
  const manager = await connect({ ...fields, uri: site.uri }, { environment });
  const { refusals } = site.state;
  site.provider.once('grant.success', () => pass(3600));
  pass(3600);
  expect(await echo(manager)).toBe('hi');
  expect(site.state.refusals).toBe(refusals);
});

test('a server that refuses every token does not have the provider asked again and again', async () => {
  const pass = stopClock();
  const site = await clientSite([robot]);
  const manager = await connect({ ...fields, uri: site.uri }, { environment });
  site.state.refusesAll = true;
  for (let call = 0; call < 5; call++) {
    await expect(echo(manager)).rejects.toThrow('refuses a new token of the client too');
  }
  expect(site.grants).toHaveLength(2);
  site.state.refusesAll = false;
  await site.revoke();
  pass(3);
  expect(await echo(manager)).toBe('hi');
});

test('more scope is asked for once, and a scope that is not given fails only its call', async () => {
  const site = await clientSite([robot]);
  const manager = await connect({ ...fields, uri: site.uri }, { environment });
  site.state.scopeOfCalls = 'write';
  await many(() => echo(manager));
  expect(site.grants.map(({ scope }) => scope)).toEqual(['read', 'read write']);
  site.state.scopeOfCalls = 'admin';
  await expect(echo(manager)).rejects.toMatchObject({ code: 'FORBIDDEN' });
  site.state.scopeOfCalls = 'read';
  expect(await echo(manager)).toBe('hi');
});

test.for([
  ['RS256', generateKeyPairSync('rsa', { modulusLength: 2048 }), 'pkcs1', undefined],
  ['PS256', generateKeyPairSync('rsa', { modulusLength: 2048 }), 'pkcs8', 'PS256'],
  ['ES256', generateKeyPairSync('ec', { namedCurve: 'P-256' }), 'sec1', undefined],
] as const)('a client signs with %s', async ([alg, pair, type, private_key_algorithm]) => {
  const site = await clientSite([
    {
      client_id: 'robot',
      token_endpoint_auth_method: 'private_key_jwt',
      token_endpoint_auth_signing_alg: alg,
      jwks: { keys: [{ ...pair.publicKey.export({ format: 'jwk' }), kid: 'k1' }] },
    },
  ]);
  const key = { client_secret_key: undefined, private_key_key: 'KEY', private_key_algorithm };
  const config = { ...fields, ...key, uri: site.uri };
  const setup = { environment: { KEY: `${pair.privateKey.export({ type, format: 'pem' })}` } };
  const manager = await connect({ ...config, private_key_id: 'k1' }, setup);
  await site.revoke();
  expect(await echo(manager)).toBe('hi');
  await expect(connect({ ...config, private_key_id: 'k2' }, setup)).rejects.toThrow(
    /invalid_client.*Check client_id, private_key_key, private_key_id/,
  );
});

test('a provider with no login page, which wants its token URL as the audience, is down for a time', async () => {
  const pass = stopClock();
  const mcp = newMcp();
  let [token, isDown] = ['first-token', false];
  const site = await serve((received) => {
    const { request, response, body } = received;
    const token_endpoint = `${site.origin}/oauth/token`;
    if (request.url === '/.well-known/oauth-authorization-server') {
      const metadata = { token_endpoint, response_types_supported: ['token'] };
      return sendJson(response, 200, { ...metadata, issuer: site.origin });
    }
    if (request.url === '/oauth/token') {
      if (isDown) return response.writeHead(503, { 'retry-after': '30' }).end();
      const claims = new URLSearchParams(body).get('client_assertion')?.split('.')[1] ?? '';
      return JSON.parse(`${Buffer.from(claims, 'base64url')}`).aud === token_endpoint
        ? sendJson(response, 200, { access_token: token })
        : sendJson(response, 401, { error: 'invalid_client' });
    }
    if (request.headers.authorization === `Bearer ${token}`) return mcp(received);
    return response.writeHead(request.url === '/mcp' ? 401 : 404).end();
  });
  const KEY = `${generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' })}`;
  const key = { client_secret_key: undefined, private_key_key: 'KEY' };
  const manager = await connect({ ...fields, ...key, uri: site.uri }, { environment: { KEY } });
  [token, isDown] = ['second-token', true];
  const before = site.count('client_assertion');
  for (let call = 0; call < 3; call++, pass(5)) {
    await expect(echo(manager)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  }
  expect(site.count('client_assertion')).toBe(before + 1);
  isDown = false;
  pass(30);
  expect(await echo(manager)).toBe('hi');
});

test('the secret goes only to its first provider, or to that of oauth_issuer', async () => {
  const site = await clientSite([robot]);
  const other = await providerOf([robot]);
  const setup = { environment, secrets: memorySecretStore() };
  const config = { ...fields, uri: site.uri };
  const running = await connect(config, setup);
  const perCaller = await connect({ ...config, per: 'caller' }, { environment });
  const callAs = (id: string) => perCaller.callTool('web__echo', { text: '' }, { caller: { id } });
  await callAs('u1');
  site.state.issuer = other.issuer;
  await site.revoke();
  const withheld = `belong to the OAuth provider at ${site.issuer}, but the server names ${other.issuer}`;
  await expect(echo(running)).rejects.toThrow(withheld);
  await expect(connect(config, setup)).rejects.toThrow(withheld);
  const pinned = { ...config, oauth_issuer: site.issuer };
  await expect(connect(pinned, { environment })).rejects.toThrow(withheld);
  await expect(callAs('u2')).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });
  expect(other.grants).toEqual([]);
  await failure(connect({ ...config, oauth_issuer: other.issuer }, setup));
  expect(other.grants).toHaveLength(1);
});

test('a provider that only claims to be that of oauth_issuer gets no secret', async () => {
  const site = await clientSite([robot]);
  let tokensAt = '';
  const other = await serve(({ response }) =>
    sendJson(response, 200, { issuer: site.issuer, token_endpoint: `${tokensAt}/token` }),
  );
  const config = { ...fields, uri: site.uri, oauth_issuer: site.issuer };
  [site.state.issuer, tokensAt] = [other.origin, other.origin];
  await expect(connect(config, { environment })).rejects.toThrow('so they were not sent');
  expect(other.count('client_credentials')).toBe(0);
  // A copy of the metadata, which some servers publish, leads to the real provider.
  tokensAt = site.issuer;
  expect(await echo(await connect(config, { environment }))).toBe('hi');
});

test("the host's secret goes to no server of a caller's choice, but only to oauth_issuer", async () => {
  const [site, other] = [await clientSite([robot]), await clientSite([robot])];
  const uris: Record<string, string> = { u1: other.uri, u2: site.uri };
  const callAs = async (id: string, more = {}) => {
    const config = { ...fields, uri: '${caller:URL}', ...more };
    const manager = await connect(config, { environment, credentials: () => uris[id] });
    return manager.callTool('web__echo', { text: '' }, { caller: { id } });
  };
  const pinned = { oauth_issuer: site.issuer };
  await expect(callAs('u1')).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });
  await expect(callAs('u1', pinned)).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });
  await callAs('u2', pinned);
  expect(other.grants).toEqual([]);
});

test('each caller has its own client, and hears of its own wrong secret', async () => {
  const ids = ['u1', 'u2'];
  const site = await clientSite(
    ids.map((id) => ({ client_id: id, client_secret: `${id}-secret` })),
  );
  const manager = await connect(
    { ...fields, uri: site.uri, client_id: '${caller:ID}', envs: { SECRET: '${caller:KEY}' } },
    { credentials: (name, { caller }) => `${caller?.id}${name === 'ID' ? '' : '-secret'}` },
  );
  const callAs = (caller: Caller) => manager.callTool('web__echo', { text: '' }, { caller });
  const error = await failure(callAs({ id: 'u3' }));
  expect(error).toMatchObject({ code: 'AUTH_REQUIRED', details: { refused: ['ID', 'KEY'] } });
  expect(error.message).toMatch(/invalid_client.*Check your credential ID and KEY\.$/);
  for (const id of [...ids, ...ids]) await callAs({ id });
  expect(site.callers).toEqual([...ids, ...ids]);
  expect(site.grants).toHaveLength(2);
});

test('a wrong secret of the host names its fields to the host, and to no caller', async () => {
  const site = await clientSite([robot]);
  const setup = { environment: { SECRET: 'a-wrong-secret' } };
  const config = { ...fields, uri: site.uri };
  await expect(connect(config, setup)).rejects.toThrow('Check client_id and client_secret_key.');
  const manager = await connect({ ...config, per: 'caller' }, setup);
  const error = await failure(manager.callTool('web__echo', {}, { caller: { id: 'u1' } }));
  expect(error.message).toContain('The host cannot get a token');
  expect(error.message).not.toMatch(/invalid_client|client_secret_key/);
  expect(error.details.login).toBeUndefined();
});

test.for([
  [{ client_secret_key: undefined }, 'needs client_id, and client_secret_key or private_key_key'],
  [{ client_secret_key: 'UNSET' }, 'client_secret_key names UNSET, which is not set'],
  [{ private_key_key: 'SECRET' }, 'not both'],
  [{ private_key_id: 'k1' }, 'set it too'],
  [{ grant: 'password' }, 'expected client_credentials or authorization_code'],
  [{ headers: { Authorization: 'Bearer x' } }, 'in place of the token of grant'],
  [{ client_secret_key: undefined, private_key_key: 'SECRET' }, 'which is not a private key'],
  [{ client_secret_key: undefined, private_key_key: '-----BEGIN' }, 'not the key itself'],
] as const)('%j is refused before anything is sent', async ([change, words]) => {
  const site = await serve(newMcp());
  const error = await failure(connect({ ...fields, uri: site.uri, ...change }, { environment }));
  expect(error).toMatchObject({ code: 'CONFIG_INVALID', message: expect.stringContaining(words) });
  expect(site.seen).toEqual([]);
});

test('whoever tries to log in is told that there is no need', async () => {
  const site = await serve(newMcp());
  const config = entry({ ...fields, uri: site.uri });
  const setup = { environment, secrets: memorySecretStore() };
  await expect(login(config, { ...setup, open: () => {} })).rejects.toThrow('needs no login');
  const manager = newManager(setup);
  await manager.addExtension({ ...config, per: 'caller' });
  const begun = manager.beginLogin('web', { caller: { id: 'u1' }, redirectUri: site.origin });
  await expect(begun).rejects.toThrow('needs no login');
});
