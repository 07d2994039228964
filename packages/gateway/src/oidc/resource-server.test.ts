import { once } from 'node:events';
import { createServer } from 'node:http';
import { SignJWT, UnsecuredJWT } from 'jose';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, serve } from '../../../transport-http/test/loopback.js';
import { newMcp } from '../../../transport-http/test/mcp-routes.js';
import { clientOf, listening, overHttp } from '../../test/gateways.js';
import { AUDIENCE, guardedBy, newKey, startIssuer } from '../../test/issuers.js';
import { bearerTokens, type GatewaySettings } from '../index.js';

const METADATA = 'https://tools.example/.well-known/oauth-protected-resource/mcp';

function controlClock(): (ms: number) => void {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  return (ms) => void vi.advanceTimersByTime(ms);
}

test('expired, foreign, unsigned and ID tokens get 401 with the reason', async () => {
  const { issuer, sign, claimsOf } = await startIssuer();
  const { ask, errors } = await guardedBy({ issuer });
  expect((await ask(await sign())).caller).toEqual({ id: 'u1' });
  const now = Date.now() / 1000;
  const shared = new SignJWT(claimsOf()).setProtectedHeader({ alg: 'HS256', kid: 'first' });
  const refused = [
    ['has expired', await sign({ exp: now - 1 })],
    ['no expiry', await sign({ exp: undefined })],
    ['not valid yet', await sign({ nbf: now + 600 })],
    ['another issuer', await sign({ iss: `${issuer}/other` })],
    ['another audience', await sign({ aud: `${AUDIENCE}/other` })],
    ['another audience', await sign({ aud: undefined, client_id: AUDIENCE })],
    ["the provider's keys", await sign({}, {}, await newKey('first'))],
    ['key pair', new UnsecuredJWT(claimsOf()).encode()],
    ['key pair', await shared.sign(new Uint8Array(32))],
    ['no signed JWT', 'opaque'],
    ['names no caller', await sign({ sub: '' })],
    ['bound to a key', await sign({ cnf: { jkt: 'x' } })],
    ['not an access token', await sign({ nonce: 'n' })],
    ['not an access token', await sign({ at_hash: 'h' })],
    ['not an access token', await sign({ typ: 'ID' })],
    ['not an access token', await sign({ token_use: 'id' })],
    ['not an access token', await sign({}, { typ: 'logout+jwt' })],
  ] as const;
  for (const [reason, token] of refused) {
    const { status, challenge } = await ask(token);
    expect([status, challenge]).toEqual([401, expect.stringContaining(reason)]);
    expect(challenge).toMatch(/^Bearer error="invalid_token", .*resource_metadata="/);
  }
  expect(errors).toEqual([]);
});

test.for([
  [
    'Keycloak',
    { roles: ['realm_access.roles', 'resource_access.my.app.roles'], tenant: 'organization' },
    {
      typ: 'Bearer',
      nonce: 'n',
      aud: ['account', 'app'],
      realm_access: { roles: ['a'] },
      resource_access: { 'my.app': { roles: ['a', 'b'] } },
      organization: { acme: {} },
    },
    { id: 'u1', roles: ['a', 'b'], tenant: 'acme' },
  ],
  [
    'Auth0',
    { roles: 'https://example.com/roles', tenant: 'org_id' },
    { sub: 'auth0|1', azp: 'other', 'https://example.com/roles': ['a'], org_id: 'org_1' },
    { id: 'auth0|1', roles: ['a'], tenant: 'org_1' },
  ],
  [
    'Entra',
    { id: 'oid', roles: 'scp', tenant: 'tid' },
    { oid: 'o1', scp: 'a b', tid: 't1' },
    { id: 'o1', roles: ['a', 'b'], tenant: 't1' },
  ],
  [
    'Cognito',
    { roles: 'cognito:groups' },
    { aud: undefined, client_id: 'app', token_use: 'access', 'cognito:groups': ['a'] },
    { id: 'u1', roles: ['a'] },
  ],
  [
    'one group, as text',
    { roles: ['groups', 'constructor.name'], tenant: 'org' },
    { scope: '', groups: 'Former Admins', org: 7 },
    { id: 'u1', roles: ['Former Admins'], tenant: '7' },
  ],
  [
    'a map of flags',
    { roles: 'roles' },
    { scope: '', roles: { admin: false, owner: null, editor: true } },
    { id: 'u1', roles: ['editor'] },
  ],
  ['two tenants', { tenant: 'org' }, { scope: '', org: ['a', 'b'] }, undefined],
  [
    'unverified mail',
    { id: 'email' },
    { scope: '', email: 'a@b', email_verified: false },
    undefined,
  ],
  ['mail verified: 0', { id: 'email' }, { scope: '', email: 'a@b', email_verified: 0 }, undefined],
  ['an ID token with no mark', {}, { azp: 'app' }, undefined],
] as const)('claims: %s', async ([, claims, payload, caller]) => {
  const { issuer, sign } = await startIssuer();
  const { ask } = await guardedBy({ issuer, audience: 'app', claims });
  const answer = await ask(await sign({ aud: 'app', ...payload }));
  expect([answer.status, answer.caller]).toEqual([caller ? 200 : 401, caller]);
});

test('challenges and metadata say where to log in, and for which scopes', async () => {
  const { issuer, sign } = await startIssuer('/');
  const { ask, url } = await guardedBy({ issuer: issuer.slice(0, -1), scopes: ['read', 'write'] });
  expect((await ask()).challenge).toBe(
    `Bearer resource_metadata="${METADATA}", scope="read write"`,
  );
  expect(await ask(await sign({ scope: 'read' }))).toMatchObject({
    status: 403,
    challenge: expect.stringMatching(/error="insufficient_scope".*scope="read write"$/),
  });
  expect((await ask(await sign({ scp: ['write', 'read'] }))).status).toBe(200);
  for (const end of ['', '/mcp']) {
    const response = await fetch(new URL(`/.well-known/oauth-protected-resource${end}`, url));
    expect(await response.json()).toEqual({
      resource: AUDIENCE,
      authorization_servers: [issuer],
      bearer_methods_supported: ['header'],
      scopes_supported: ['read', 'write'],
    });
  }
});

test.for([
  '/realm/.well-known/openid-configuration',
  '/.well-known/oauth-authorization-server/realm',
])('a provider is found at %s', async (place) => {
  const { issuer, sign } = await startIssuer('/realm', place);
  expect((await (await guardedBy({ issuer })).ask(await sign())).status).toBe(200);
});

test('metadata of another issuer is not believed', async () => {
  const { issuer, sign } = await startIssuer('/other');
  const { origin } = new URL(issuer);
  const { ask, errors } = await guardedBy({ issuer: origin });
  expect((await ask(await sign({ iss: origin }))).status).toBe(503);
  expect(`${errors}`).toContain(`is of the issuer "${issuer}"`);
});

test('new keys are taken up, withdrawn ones end, and unknown ones cause few requests', async () => {
  const pass = controlClock();
  const { issuer, sign, state } = await startIssuer();
  const { ask } = await guardedBy({ issuer });
  const old = await sign();
  await ask(old);
  const [second, unknown] = [await newKey(undefined), await newKey('unknown')];
  state.keys.push(second);
  const rotated = await sign({}, {}, second);
  const answers = await Promise.all([ask(rotated), ask(rotated), ask(rotated)]);
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
  for (let tries = 0; tries < 5; tries++)
    expect((await ask(await sign({}, {}, unknown))).status).toBe(401);
  expect(state.keyReads).toBe(2);
  state.keys = [second];
  pass(600_000);
  expect([(await ask(old)).status, (await ask(rotated)).status]).toEqual([401, 200]);
});

test('a provider that is down gives 503, but known keys serve for an hour', async () => {
  const pass = controlClock();
  const { issuer, sign, state } = await startIssuer();
  const { ask, errors } = await guardedBy({ issuer });
  const token = await sign();
  state.isDown = true;
  expect(await ask(token)).toMatchObject({ status: 503, challenge: null });
  expect((await ask(await sign({ exp: 1 }))).status).toBe(401);
  state.isDown = false;
  expect((await ask(token)).status).toBe(503);
  pass(5000);
  expect((await ask(token)).status).toBe(200);
  state.isDown = true;
  pass(600_000);
  expect((await ask(token)).status).toBe(200);
  expect((await ask(await sign({}, {}, await newKey('new')))).status).toBe(503);
  pass(3_000_000);
  expect((await ask(token)).status).toBe(503);
  expect(errors).toHaveLength(2);
});

test('the provider is asked through the proxy', async () => {
  const asked: unknown[] = [];
  const proxy = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void proxy.close());
  proxy.on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy, 'listening');
  vi.stubEnv('https_proxy', `http://127.0.0.1:${Object(proxy.address()).port}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const issuer = 'https://id.invalid';
  const { ask } = await guardedBy({ issuer });
  expect((await ask(await (await startIssuer()).sign({ iss: issuer }))).status).toBe(503);
  expect(asked).toEqual(['id.invalid:443']);
});

test("a user cannot be a fixed token's caller, and a reload changes who gets in", async () => {
  const [one, other] = [await startIssuer(), await startIssuer()];
  const verify = bearerTokens([{ token: 'fixed', caller: { id: 'u1', tenant: 'acme' } }]);
  let reload = (_: GatewaySettings): void => {};
  const { ask } = await guardedBy(
    { issuer: one.issuer },
    {
      verify,
      onReloadable(prepare) {
        reload = (settings) => prepare(settings)();
      },
    },
  );
  expect((await ask('fixed')).caller).toEqual({ id: 'u1', tenant: 'acme' });
  expect((await ask(await one.sign({ sub: 'u2' }))).status).toBe(200);
  for (const sub of ['u1', 'local']) expect((await ask(await one.sign({ sub }))).status).toBe(403);

  const oidc = { issuer: one.issuer, audience: AUDIENCE };
  reload({ verify, oidc: { ...oidc, callerPrefix: 'id:' } });
  expect((await ask(await one.sign())).caller).toEqual({ id: 'id:u1' });
  expect(one.state.keyReads).toBe(1);
  reload({ oidc: { ...oidc, issuer: other.issuer } });
  expect((await ask(await one.sign())).status).toBe(401);
  expect((await ask(await other.sign())).status).toBe(200);
  expect(() => reload({ oidc, verify: () => undefined })).toThrow('Set oidc.callerPrefix');
  expect(() => reload({ oidc: { ...oidc, audience: [] } })).toThrow('oidc.audience');
});

test("the metrics are for fixed tokens, and not for the provider's users", async () => {
  const { issuer, sign } = await startIssuer();
  const verify = bearerTokens([{ token: 'fixed', caller: { id: 'prometheus' } }]);
  const { url } = await guardedBy({ issuer }, { verify });
  const read = (token: string) =>
    fetch(new URL('/metrics', url), { headers: { authorization: `Bearer ${token}` } });
  const refused = await read(await sign());
  expect([refused.status, (await read('fixed')).status]).toEqual([403, 200]);
  expect(await refused.text()).toContain('gateway.tokens');
});

test.for(['modern', 'legacy'] as const)("a %s client's token never goes upstream", async (era) => {
  const { issuer, sign } = await startIssuer();
  const upstream = await serve(newMcp());
  const manager = await connect({ uri: upstream.uri, per: 'caller' });
  const { url } = await listening(manager, { oidc: { issuer, audience: AUDIENCE } });
  const token = await sign();
  const { text } = await clientOf(era, overHttp(url, token));
  expect(await text('web__echo', { text: 'hi' })).toBe('hi');
  const sent = upstream.seen.map(({ request, body }) => [request.url, request.headers, body]);
  expect(upstream.count('tools/call')).toBe(1);
  for (const part of [...token.split('.'), 'authorization'])
    expect(JSON.stringify(sent)).not.toContain(part);
});
