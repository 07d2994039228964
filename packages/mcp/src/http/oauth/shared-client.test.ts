import { memorySecretStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { signIn } from '../../../../../test-support/oidc-provider.js';
import { connect, echo } from '../../../../transport-http/test/loopback.js';
import {
  agreeingUser,
  protectedServer,
  type Quirks,
  Reply,
} from '../../../../transport-http/test/oauth-provider.js';
import { siteBehind } from '../../../test/oidc-site.js';
import { REGISTERED } from '../../../test/quirky-site.js';
import { CALLBACK, userOf } from '../../../test/web-users.js';

const clientOf = (url: URL) => url.searchParams.get('client_id');

function passMinutes(minutes: number): void {
  vi.setSystemTime(Date.now() + minutes * 60_000);
  onTestFinished(() => void vi.useRealTimers());
}

async function twoUsers(quirks: Quirks, fields = {}) {
  const site = await protectedServer(undefined, quirks);
  const setup = { secrets: memorySecretStore(), environment: { SECRET: 'client-s3cret' } };
  const manager = await connect({ uri: site.uri, per: 'caller', ...fields }, setup);
  return { ...site, setup, manager, one: userOf(manager, 'one'), two: userOf(manager, 'two') };
}

test('users who begin at once on two replicas share a client, until the provider deletes it', async () => {
  const site = await siteBehind();
  const config = { uri: site.uri, per: 'caller' };
  const setup = { secrets: memorySecretStore() };
  const [here, there] = [await connect(config, setup), await connect(config, setup)];
  const [one, two] = [userOf(here, 'one'), userOf(there, 'two')];
  const everyone = [one, two, userOf(here, 'three'), userOf(there, 'four')];
  const allBegin = async () => [
    ...new Set(await Promise.all(everyone.map((user) => user.begin().then(clientOf)))),
  ];
  expect(await allBegin()).toEqual(site.registrations);

  // Neither those logins, which nobody finishes, nor an answer that is made up costs the client.
  const state = (await two.begin()).searchParams.get('state') ?? '';
  const madeUp = new URLSearchParams({ state, iss: site.issuer, error: 'invalid_client' });
  await expect(two.finish(new URL(`${CALLBACK}?${madeUp}`))).rejects.toThrow();
  await one.logIn();
  expect(site.registrations).toHaveLength(1);

  await site.provider.Client.adapter.destroy(site.registrations[0]);
  passMinutes(6);
  await two.begin();
  expect(await allBegin()).toEqual(site.registrations.slice(1));
  await site.expireAccessTokens();
  await expect(one.call()).rejects.toThrow('Your earlier one has ended');
  await one.logIn();
  await one.call();
  expect(site.registrations).toHaveLength(2);
});

test('the client is checked only after a login that was not finished, and once in five minutes', async () => {
  const { one, two, provider, state } = await twoUsers({});
  const checks = () => provider.count('grant_type=authorization_code') - state.logins.length;
  await one.logIn();
  passMinutes(60);
  await two.logIn();
  await one.begin();
  await two.begin();
  expect(checks()).toBe(0);
  passMinutes(6);
  await Promise.all([one.begin(), two.begin(), one.begin()]);
  await two.begin();
  expect(checks()).toBe(1);
});

test('each redirect has its own client', async () => {
  const { one, two } = await twoUsers({});
  const begun = [await one.begin(), await one.begin(`${CALLBACK}/2`), await two.begin()];
  expect(begun.map(clientOf)).toEqual(['dynamic-1', 'dynamic-2', 'dynamic-1']);
});

test.for<[string, Quirks, number]>([
  ['narrows the scope of a client', { register: () => ({ scope: 'other' }) }, 1],
  ['rewrites its redirect', { register: () => ({ redirect_uris: [`${CALLBACK}/`] }) }, 1],
  ['is down for tokens', { refuse: () => new Reply(503, 'Later') }, 1],
  [
    'blames the client for a wrong code',
    { refuse: () => new Reply(401, { error: 'invalid_client' }) },
    2,
  ],
])('a provider that %s is not asked for a client for each user', async ([, quirks, clients]) => {
  const { manager, state } = await twoUsers(quirks);
  for (const id of ['one', 'two', 'three', 'four']) {
    await userOf(manager, id).begin();
    passMinutes(6);
  }
  expect(state.registrations).toBe(clients);
});

test('a provider that looks at the code first has a deleted client replaced after a refresh', async () => {
  const { one, two, quirks, clients, access } = await twoUsers({});
  await one.logIn();
  quirks.refuse = (form) => form.has('code') && new Reply(400, { error: 'invalid_grant' });
  clients.clear();
  access.clear();
  await two.begin();
  passMinutes(6);
  expect(clientOf(await two.begin())).toBe('dynamic-1');
  await expect(one.call()).rejects.toThrow('needs a login');
  expect(clientOf(await two.begin())).toBe('dynamic-2');
});

test('offline_access that is refused to the client fails one login, and is asked for once allowed', async () => {
  const { one, two, quirks } = await twoUsers({
    metadata: () => ({ scopes_supported: ['read', 'offline_access'] }),
    authorize: (query) =>
      query.get('scope') !== 'read' && { code: undefined, error: 'invalid_scope' },
  });
  await expect(one.logIn()).rejects.toThrow('offline_access is left out');
  await two.logIn();
  await one.logIn();
  quirks.authorize = undefined;
  expect((await one.begin()).searchParams.get('scope')).toBe('read offline_access');
});

test("the host's metadata document is the client where the provider takes one", async () => {
  const { uri, state, clients } = await protectedServer(undefined, {
    metadata: () => ({ client_id_metadata_document_supported: true }),
  });
  const clientMetadataUrl = 'https://app.example/client.json';
  clients.set(clientMetadataUrl, undefined);
  const manager = await connect({ uri, per: 'caller' }, { http: { oauth: { clientMetadataUrl } } });
  await userOf(manager, 'one').logIn();
  await userOf(manager, 'one').call();
  expect([state.logins[0]?.get('client_id'), state.registrations]).toEqual([clientMetadataUrl, 0]);
  await expect(manager.callTool('web__echo', { text: 'hi' })).rejects.toThrow('needs a login');
});

test("a configured client's secret is never stored, and stays with the provider of anyone's first login", async () => {
  const { uri, one, two, quirks, setup, access } = await twoUsers({}, REGISTERED);
  const stored: string[] = [];
  const { set } = setup.secrets;
  setup.secrets.set = (key, value) => {
    stored.push(value);
    return set(key, value);
  };
  await one.logIn();
  access.clear();
  await one.call();
  expect(stored.join()).toContain('verifier');
  expect(stored.join()).not.toContain('client-s3cret');

  const { provider } = await protectedServer();
  quirks.resource = () => ({ authorization_servers: [provider.origin] });
  await expect(two.begin()).rejects.toMatchObject({
    message: expect.stringContaining('Tell whoever runs the host'),
    cause: { message: expect.stringContaining('set oauth_issuer') },
  });
  const moved = { uri, per: 'caller', ...REGISTERED, oauth_issuer: provider.origin };
  const later = userOf(await connect(moved, setup), 'two');
  await later.finish(await signIn(await later.begin()));
});

test("a caller who chooses the server cannot have the host's secret sent to its provider", async () => {
  const [site, other] = [await protectedServer(), await protectedServer()];
  const hosts: Record<string, number> = { one: other.server.port, two: site.server.port };
  const managerWith = (fields: object) =>
    connect(
      { uri: 'http://127.0.0.1:${caller:PORT}/mcp', ...REGISTERED, ...fields },
      {
        environment: { SECRET: 'client-s3cret' },
        credentials: (_, { caller }) => `${hosts[caller?.id ?? '']}`,
      },
    );
  const refused = { cause: { message: expect.stringContaining('oauth_issuer') } };
  await expect(userOf(await managerWith({}), 'one').logIn()).rejects.toMatchObject(refused);
  const pinned = await managerWith({ oauth_issuer: site.provider.origin });
  other.quirks.metadata = () => ({ issuer: site.provider.origin });
  await expect(userOf(pinned, 'one').logIn()).rejects.toMatchObject(refused);
  await userOf(pinned, 'two').logIn();
  expect(other.provider.count('grant_type')).toBe(0);
});

test("one caller's own secret does not tie another's to its provider", async () => {
  const sites = { one: await protectedServer(), two: await protectedServer() };
  const manager = await connect(
    { uri: '${caller:URL}', ...REGISTERED, envs: { SECRET: '${caller:KEY}' } },
    {
      credentials: (name, { caller }) =>
        name === 'KEY' ? 'client-s3cret' : sites[caller?.id === 'one' ? 'one' : 'two'].uri,
    },
  );
  await userOf(manager, 'one').logIn();
  await userOf(manager, 'two').logIn();
  sites.one.quirks.resource = () => ({ authorization_servers: [sites.two.provider.origin] });
  await expect(userOf(manager, 'one').begin()).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });
});

test("the server of one caller's choice does not change the client of the others", async () => {
  const [site, other] = [await protectedServer(), await protectedServer()];
  other.quirks.resource = () => ({ authorization_servers: [site.provider.origin] });
  other.quirks.challenge = () => ({ 'www-authenticate': 'Bearer scope="odd"' });
  const manager = await connect(
    { uri: '${caller:URL}' },
    { credentials: (_, { caller }) => (caller?.id === 'one' ? other : site).uri },
  );
  const first = clientOf(await userOf(manager, 'two').begin());
  await userOf(manager, 'one').begin();
  expect(clientOf(await userOf(manager, 'two').begin())).toBe(first);
});

test("the host's deleted client is noticed with a secret store that has one lock for all keys", async () => {
  const { uri, clients, access } = await protectedServer();
  const secrets = memorySecretStore();
  const { withLock } = secrets;
  secrets.withLock = (_, work) => withLock('all', work);
  const manager = await connect({ uri, timeout: 10 }, { secrets, http: { oauth: agreeingUser } });
  clients.clear();
  access.clear();
  expect(await echo(manager)).toBe('hi');
});
