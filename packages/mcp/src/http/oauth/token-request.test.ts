import { expect, test } from 'vitest';
import { type Quirks, Reply } from '../../../../transport-http/test/oauth-provider.js';
import { quirkySite, REGISTERED, sentenceOf } from '../../../test/quirky-site.js';

test.each<[string, Quirks]>([
  ['nulls', { token: () => ({ scope: null, id_token: null, expires_in: null, error: null }) }],
  [
    'no token type, and a lifetime as text',
    { token: () => ({ token_type: undefined, expires_in: '60' }) },
  ],
  ['a list of scopes', { token: () => ({ scope: ['read'] }) }],
  ['an empty scope', { token: () => ({ scope: '' }) }],
  [
    'JSON as text/html with status 201',
    { token: (_, usual) => new Reply(201, usual, 'text/html') },
  ],
  [
    'a registration with nulls',
    { register: () => ({ client_secret: null, client_uri: '', scope: null, redirect_uris: null }) },
  ],
  [
    'a registration with only an id',
    { register: (_, { client_id }) => new Reply(200, { client_id }) },
  ],
])('a login works with %s, and each refresh names the scope', async (_, quirks) => {
  const site = await quirkySite(quirks);
  await site.expectLoginAndRefreshes();
  expect(site.sent('scope')).toEqual([null, 'read', 'read']);
});

test('a refresh names the scope that was granted, and not the one that was asked for', async () => {
  const site = await quirkySite({ token: (form) => form.has('code') && { scope: 'read' } });
  await site.expectLoginAndRefreshes({ scopes: ['read', 'admin'] });
  expect(site.sent('scope')).toEqual([null, 'read', 'read']);
});

test('a secret that is refused in the header is sent in the form, and from then on only there', async () => {
  const site = await quirkySite({ secretInForm: true });
  await site.expectLoginAndRefreshes(REGISTERED);
  expect(site.sent('client_secret').map(Boolean)).toEqual([false, true, true, true]);
});

test('a client that is given a secret although it asked for none uses it when it has to', async () => {
  const site = await quirkySite({
    register(_, { client_id }) {
      site.clients.set(String(client_id), 'a+b/c=');
      return { client_secret: 'a+b/c=' };
    },
  });
  await site.expectLoginAndRefreshes();
});

test.each<[string, Reply, RegExp]>([
  [
    'invalid_target',
    new Reply(400, { error: 'invalid_target', error_description: null }),
    /Set oauth_resource/,
  ],
  [
    'an unknown parameter',
    new Reply(400, {
      error: 'invalid_request',
      error_description: "Unknown parameter: 'resource'",
    }),
    /Set oauth_resource/,
  ],
  [
    'a bare invalid_request',
    new Reply(400, { error: 'invalid_request' }),
    /set oauth_resource to false/,
  ],
  ['a wrong redirect', new Reply(400, { error: 'redirect_uri_mismatch' }), /Set redirect_uri/],
  ['a wrong scope', new Reply(400, { error: 'invalid_scope' }), /"read". Set scopes/],
  [
    'a nested error',
    new Reply(403, { error: { code: 'blocked', message: 'Not here' } }),
    /blocked: Not here/,
  ],
  ['a page', new Reply(403, '<html>\n<h1>No</h1>', 'text/html'), /HTTP 403/],
  [
    'a long speech',
    new Reply(400, { error: 'odd', error_description: 'word\n'.repeat(9999) }),
    /word …/,
  ],
  [
    'a success without a token',
    new Reply(200, { access_token: null }),
    /not one that OAuth defines/,
  ],
  [
    'a token bound to a key',
    new Reply(200, { access_token: 'abcdefgh', token_type: 'DPoP' }),
    /bearer/,
  ],
])('%s from the token endpoint is told in a sentence', async (_, answer, expected) => {
  const { logIn } = await quirkySite({ refuse: () => answer });
  expect(await sentenceOf(logIn())).toMatch(expected);
});

test('a refresh that is refused for its resource names the field, and loses no token', async () => {
  const site = await quirkySite({});
  await site.logIn();
  site.quirks.refuse = (form) =>
    form.has('resource') && new Reply(400, { error: 'invalid_target' });
  expect(await sentenceOf(site.callLater())).toContain('Set oauth_resource');
  expect(await site.callLater({ oauth_resource: false })).toBe('hi');
});

test('a user who denies the scopes is not asked a second time', async () => {
  const { logIn, state } = await quirkySite({
    metadata: () => ({ scopes_supported: ['offline_access'] }),
    authorize: () => ({
      code: null,
      error: 'access_denied',
      error_description: 'The scopes were denied',
    }),
  });
  expect(await sentenceOf(logIn())).toContain('allow the access');
  expect(state.logins).toHaveLength(1);
});
