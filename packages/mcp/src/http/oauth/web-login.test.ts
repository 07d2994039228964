import { memorySecretStore } from '@toolyard/core';
import { expect, test, vi } from 'vitest';
import { signIn } from '../../../../../test-support/oidc-provider.js';
import { connect } from '../../../../transport-http/test/loopback.js';
import { siteBehind } from '../../../test/oidc-site.js';
import { CALLBACK, userOf } from '../../../test/web-users.js';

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
