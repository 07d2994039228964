import { describe, expect, test } from 'vitest';
import { type Quirks, Reply } from '../../../../transport-http/test/oauth-provider.js';
import { quirkySite, REGISTERED, sentenceOf } from '../../../test/quirky-site.js';

const TENANT: Quirks = {
  resource: ({ provider }) => ({ authorization_servers: [`${provider}/tenant-7`] }),
};

test.each<[string, Quirks]>([
  ['an issuer with a closing slash', { metadata: ({ origin }) => ({ issuer: `${origin}/` }) }],
  [
    'a provider that is named with a closing slash',
    { resource: ({ provider }) => ({ authorization_servers: [`${provider}/`] }) },
  ],
  [
    'a closing slash after a path',
    { ...TENANT, metadata: ({ origin }) => ({ issuer: `${origin}/tenant-7/` }) },
  ],
  [
    'a resource with a closing slash',
    { resource: ({ server }) => ({ resource: `${server}/mcp/` }) },
  ],
  [
    'one provider in place of a list',
    { resource: ({ provider }) => ({ authorization_servers: provider }) },
  ],
  [
    'nulls and empty texts for what is not offered',
    {
      resource: () => ({ scopes_supported: null, resource_documentation: '', jwks_uri: null }),
      metadata: () => ({
        scopes_supported: null,
        code_challenge_methods_supported: null,
        token_endpoint_auth_methods_supported: null,
        response_types_supported: [],
        service_documentation: '',
        revocation_endpoint: null,
      }),
    },
  ],
  ['relative endpoints', { metadata: () => ({ token_endpoint: '/token' }) }],
  [
    'a page with status 200 where there is no document',
    {
      metadata: ({ pathname }) =>
        !pathname.includes('openid') && new Reply(200, '<p>', 'text/html'),
    },
  ],
  [
    'a gateway that answers unknown paths with 502',
    { metadata: ({ pathname }) => !pathname.includes('openid') && new Reply(502, 'Bad Gateway') },
  ],
  [
    'a challenge after another scheme, with a relative address',
    {
      challenge: () => ({
        'www-authenticate': 'Basic realm="a, b", Bearer scope=read, resource_metadata="/metadata"',
      }),
    },
  ],
  [
    'a challenge that a gateway has renamed',
    { challenge: () => ({ 'x-amzn-remapped-www-authenticate': 'Bearer scope="read"' }) },
  ],
  ['no challenge', { challenge: () => ({}), resource: () => ({ scopes_supported: ['read'] }) }],
])('a login and a refresh work with %s', async (_, quirks) => {
  const { logIn, callLater } = await quirkySite(quirks);
  expect([await logIn(), await callLater()]).toEqual(['hi', 'hi']);
});

describe('oauth_issuer', () => {
  test("an issuer that lacks the tenant's path is refused until it is named", async () => {
    const { logIn, provider, state, expectLoginAndRefreshes } = await quirkySite(TENANT);
    for (const oauth_issuer of [undefined, `${provider.origin}/tenant-8`]) {
      const message = await sentenceOf(logIn({ oauth_issuer }));
      expect(message).toContain(`its issuer is "${provider.origin}"`);
      expect(message).toContain('set oauth_issuer');
    }
    expect(state).toMatchObject({ registrations: 0, logins: [] });
    await expectLoginAndRefreshes({ oauth_issuer: `${provider.origin}/` });
  });

  test('the answer to a login must still be from that issuer', async () => {
    const { logIn, provider, quirks, sent } = await quirkySite({ ...TENANT });
    const fields = { oauth_issuer: provider.origin };
    quirks.authorize = () => ({ iss: 'https://other.example' });
    expect(await sentenceOf(logIn(fields))).toContain('may be from another provider');
    expect(sent('code')).toEqual([]);
    quirks.authorize = () => ({ iss: provider.origin });
    await logIn(fields);
  });

  test('a refresh token does not follow the server to a provider that claims the same issuer', async () => {
    const first = await quirkySite({});
    const second = await quirkySite({ metadata: () => ({ issuer: first.provider.origin }) });
    const fields = { oauth_issuer: first.provider.origin };
    await first.logIn(fields);
    first.quirks.resource = () => ({ authorization_servers: [second.provider.origin] });
    expect(await sentenceOf(first.callLater(fields))).toContain('another provider');
    expect(second.sent('refresh_token')).toEqual([]);
    first.quirks.resource = undefined;
    expect(await first.callLater(fields)).toBe('hi');
  });
});

test("a registered client's secret goes to another provider only after a logout", async () => {
  const [first, second] = [await quirkySite({}), await quirkySite({})];
  await first.logIn(REGISTERED);
  first.quirks.resource = () => ({ authorization_servers: [second.provider.origin] });
  first.access.clear();
  expect(await sentenceOf(first.logIn(REGISTERED))).toMatch(/was not sent.*call logout\(\)/);
  expect([second.state.logins, second.sent('grant_type')]).toEqual([[], []]);

  await first.logOut(REGISTERED);
  second.quirks.token = (_, { access_token }) => void first.access.set(`${access_token}`, 'read');
  expect(await first.logIn(REGISTERED)).toBe('hi');
});

test('requests for metadata name the revision, as 2025-03-26 asks', async () => {
  const { logIn, provider } = await quirkySite({});
  await logIn();
  expect(provider.seen[0]?.request.headers['mcp-protocol-version']).toMatch(/^\d{4}-/);
});

describe('oauth_resource', () => {
  test.each([
    ['api://shed', 'api://shed'],
    [false, null],
    ['${UNSET:-false}', null],
  ])('%s holds for the login, the token and each refresh', async (oauth_resource, expected) => {
    const site = await quirkySite({ resource: () => ({ resource: 'https://inner.example/mcp' }) });
    expect(await sentenceOf(site.logIn())).toMatch(/inner\.example.*set oauth_resource/);
    await site.expectLoginAndRefreshes({ oauth_resource });
    expect(site.state.logins.map((login) => login.get('resource'))).toEqual([expected]);
    expect(site.sent('resource')).toEqual([expected, expected, expected]);
  });

  test("by default the server's own is sent letter for letter", async () => {
    const { expectLoginAndRefreshes, sent, server } = await quirkySite({});
    await expectLoginAndRefreshes();
    expect(new Set(sent('resource'))).toEqual(new Set([server.origin]));
  });
});

test.each<[string, Quirks['metadata'], RegExp]>([
  ['no registration', () => ({ registration_endpoint: null }), /set client_id/],
  ['no token endpoint', () => ({ token_endpoint: 7 }), /token_endpoint/],
  [
    'a script as its page',
    () => ({ authorization_endpoint: 'javascript:1' }),
    /no http or https URL/,
  ],
  ['no issuer', () => ({ issuer: null }), /names no issuer/],
  ['plain PKCE only', () => ({ code_challenge_methods_supported: ['plain'] }), /S256/],
])('a provider with %s is refused in a sentence', async (_, metadata, expected) => {
  const { logIn, state } = await quirkySite({ metadata });
  expect(await sentenceOf(logIn())).toMatch(expected);
  expect(state.logins).toEqual([]);
});

test('a provider that takes tokens over plain HTTP is refused before the user is asked', async () => {
  const authorize = () => Promise.reject(new Error('The user was asked.'));
  const { logIn } = await quirkySite(
    { metadata: () => ({ token_endpoint: 'http://id.invalid/token' }) },
    { redirectUrl: 'http://127.0.0.1/callback', authorize },
  );
  expect(await sentenceOf(logIn(REGISTERED))).toContain('must use https');
});
