// Each stand-in has the ways of one provider, as its documentation and public bug reports give them.
import { describe, expect, test } from 'vitest';
import { agreeingUser, Reply } from '../../../../transport-http/test/oauth-provider.js';
import { quirkySite, REGISTERED, sentenceOf } from '../../../test/quirky-site.js';

const refusal = (error: string, error_description?: string, status = 400) =>
  new Reply(status, { error, error_description });
const sentBack = (error: string, error_description?: string) => ({
  code: null,
  error,
  error_description,
});
const isRefresh = (form: URLSearchParams) => form.has('refresh_token');

describe('Entra ID', () => {
  const TRACE = '\r\nTrace ID: 0000aaaa\r\nCorrelation ID: aaaa0000';
  const entra = () =>
    quirkySite({
      secretInForm: true,
      resource: ({ provider }) => ({ authorization_servers: [`${provider}/organizations/v2.0`] }),
      metadata: ({ origin, pathname }) =>
        pathname === '/organizations/v2.0/.well-known/openid-configuration'
          ? {
              issuer: `${origin}/{tenantid}/v2.0`,
              registration_endpoint: undefined,
              code_challenge_methods_supported: undefined,
              token_endpoint_auth_methods_supported: ['client_secret_post', 'private_key_jwt'],
              scopes_supported: ['openid', 'profile', 'email', 'offline_access'],
              cloud_instance_name: 'microsoftonline.com',
            }
          : new Reply(404, ''),
      authorize: (query) =>
        query.has('resource') &&
        sentBack(
          'invalid_target',
          `AADSTS9010010: The resource parameter provided in the request doesn't match with the requested scopes.${TRACE}`,
        ),
      refuse: (form) =>
        isRefresh(form) &&
        !form.has('scope') &&
        refusal(
          'invalid_request',
          `AADSTS90009: Application is requesting a token for itself.${TRACE}`,
        ),
      token: () => ({ scope: 'read api://shed/use api://shed/.default', ext_expires_in: 3600 }),
    });

  test('each error names the next field to set, and then it works', async () => {
    const { logIn, provider, state, sent, expectLoginAndRefreshes } = await entra();
    await expect(logIn()).rejects.toThrow(/\{tenantid\}.*set oauth_issuer/);
    const oauth_issuer = `${provider.origin}/{tenantid}/v2.0`;
    expect(await sentenceOf(logIn({ oauth_issuer }))).toContain('set client_id');
    const fields = { oauth_issuer, ...REGISTERED };
    expect(await sentenceOf(logIn(fields))).toMatch(/AADSTS9010010.*Set oauth_resource/);
    await expectLoginAndRefreshes({ ...fields, oauth_resource: false });
    expect(state.logins.at(-1)?.get('scope')).toBe('read offline_access');
    expect(state.logins.at(-1)?.has('prompt')).toBe(false);
    expect(sent('scope').at(-1)).toBe('read api://shed/.default');
  });
});

test('Google is asked for offline access in its own way, and its one refresh token is kept', async () => {
  const site = await quirkySite(
    {
      resource: ({ provider }) => ({ authorization_servers: [`${provider}/`] }),
      metadata: () => ({ authorization_endpoint: 'https://accounts.google.com/o/oauth2/v2/auth' }),
      token(form) {
        if (isRefresh(form)) site.refresh.set(form.get('refresh_token') ?? '', 'read');
        const isOffline = site.state.logins[0]?.get('access_type') === 'offline';
        return (isRefresh(form) || !isOffline) && { refresh_token: undefined };
      },
    },
    {
      ...agreeingUser,
      // The page's address is only read. The stand-in is visited in its place.
      authorize: ({ search }, request): Promise<string | URL> =>
        agreeingUser.authorize(new URL(`/authorize${search}`, site.provider.origin), request),
    },
  );
  await site.expectLoginAndRefreshes(REGISTERED);
  expect(site.state.logins[0]?.get('scope')).toBe('read');
});

test('GitHub answers with forms, puts commas between scopes and refuses with status 200', async () => {
  const form = (members: object) =>
    new Reply(200, `${new URLSearchParams({ ...members })}`, 'application/x-www-form-urlencoded');
  const site = await quirkySite({
    token: (_, usual) => form({ ...usual, token_type: 'bearer', scope: 'read,repo' }),
  });
  await site.expectLoginAndRefreshes(REGISTERED);
  expect(site.sent('scope').at(-1)).toBe('read repo');
  site.quirks.refuse = () => form({ error: 'incorrect_client_credentials' });
  expect(await sentenceOf(site.callLater(REGISTERED))).toContain(
    'Check client_id and client_secret_key',
  );
  site.quirks.refuse = () => form({ error: 'bad_refresh_token' });
  expect(await sentenceOf(site.callLater(REGISTERED))).toMatch(/bad_refresh_token.*call login/);
});

test("Slack names another issuer, nests a user's token and fails with status 200", async () => {
  const site = await quirkySite({
    secretInForm: true,
    metadata: () => ({
      issuer: 'https://slack.example',
      token_endpoint_auth_methods_supported: ['client_secret_post'],
    }),
    token: (form, usual) =>
      isRefresh(form)
        ? { ok: true, token_type: 'user' }
        : new Reply(200, {
            ok: true,
            enterprise: null,
            authed_user: { ...usual, token_type: 'user' },
          }),
  });
  const fields = { ...REGISTERED, oauth_issuer: 'https://slack.example' };
  await site.expectLoginAndRefreshes(fields);
  site.quirks.refuse = () => new Reply(200, { ok: false, error: 'internal_error' });
  await expect(site.callLater(fields)).rejects.toThrow(/saved login is kept/);
  site.quirks.refuse = undefined;
  expect(await site.callLater(fields)).toBe('hi');
});

test('Auth0 calls an unknown resource a denied access', async () => {
  const { logIn, state } = await quirkySite({
    metadata: ({ origin }) => ({ issuer: `${origin}/`, scopes_supported: ['offline_access'] }),
    authorize: (query) => sentBack('access_denied', `Service not found: ${query.get('resource')}`),
  });
  expect(await sentenceOf(logIn())).toContain('Set oauth_resource');
  expect(state.logins).toHaveLength(1);
});

test('Okta refuses a registration in a format of its own', async () => {
  const { logIn } = await quirkySite({
    register: () =>
      new Reply(403, { errorCode: 'E0000005', errorSummary: 'Invalid session', errorCauses: [] }),
  });
  expect(await sentenceOf(logIn())).toMatch(/E0000005: Invalid session.*set client_id/);
});

describe('Keycloak', () => {
  const policy = (name: string, details: string) =>
    refusal(
      'insufficient_scope',
      `Policy '${name}' rejected request to client-registration service. Details: ${details}`,
      403,
    );

  test('a client that may not register scopes or have offline tokens does without', async () => {
    const site = await quirkySite({
      metadata: () => ({ scopes_supported: ['offline_access'] }),
      register: ({ scope }) =>
        scope !== undefined &&
        policy('Allowed Client Scopes', 'Not permitted to use specified clientScope'),
      refuse: () =>
        site.state.logins.at(-1)?.get('scope')?.includes('offline_access') === true &&
        refusal('not_allowed', 'Offline tokens not allowed for the user or client'),
    });
    await site.expectLoginAndRefreshes();
    expect(site.state.logins.map((login) => login.get('scope'))).toEqual([
      'read offline_access',
      'read',
    ]);
  });

  test('a host that may not register is told to set client_id', async () => {
    const { logIn } = await quirkySite({
      register: () => policy('Trusted Hosts', 'Host not trusted.'),
    });
    expect(await sentenceOf(logIn())).toMatch(/Trusted Hosts.*set client_id/);
  });
});

test('Cognito lists neither PKCE nor public clients, and names no scope in its answer', async () => {
  const site = await quirkySite({
    resource: ({ provider }) => ({ authorization_servers: [`${provider}/eu-west-1_pool`] }),
    metadata: ({ origin, pathname }) =>
      pathname.startsWith('/eu-west-1_pool/')
        ? {
            issuer: `${origin}/eu-west-1_pool`,
            registration_endpoint: undefined,
            code_challenge_methods_supported: undefined,
            token_endpoint_auth_methods_supported: ['client_secret_basic', 'client_secret_post'],
            scopes_supported: ['openid', 'email', 'phone', 'profile'],
          }
        : new Reply(400, {
            code: 'BadRequest',
            message: 'The server did not understand the operation',
          }),
  });
  site.clients.set('public', undefined);
  await site.expectLoginAndRefreshes({ client_id: 'public' });
  expect(site.sent('scope')).toEqual([null, 'read', 'read']);
});

test('Atlassian blames the client for a refresh token that is spent', async () => {
  const site = await quirkySite({});
  await site.logIn(REGISTERED);
  site.quirks.refuse = (form) =>
    isRefresh(form) && refusal('unauthorized_client', 'refresh_token is invalid', 403);
  expect(await sentenceOf(site.callLater(REGISTERED))).toContain('To log in');
  await site.logIn(REGISTERED);
  expect(site.sent('grant_type')).toEqual([
    'authorization_code',
    'refresh_token',
    'authorization_code',
  ]);
});

test('Salesforce refuses a refresh that names a scope', async () => {
  const site = await quirkySite({
    refuse: (form) =>
      form.has('scope') && refusal('invalid_request', 'scope parameter not supported'),
  });
  await site.expectLoginAndRefreshes();
  expect(site.sent('scope')).toEqual([null, 'read', null, 'read', null]);
});
