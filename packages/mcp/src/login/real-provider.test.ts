import { memorySecretStore } from '@toolyard/core';
import { expect, test } from 'vitest';
import { openBrowser } from '../../../../test-support/browser.js';
import { signIn } from '../../../../test-support/oidc-provider.js';
import { connect, echo, entry, freePort } from '../../../transport-http/test/loopback.js';
import { siteBehind } from '../../test/oidc-site.js';
import { login } from './login.js';

const withoutBrowser = (form?: Record<string, string>) => async (url: URL) =>
  fetch(await signIn(url, form));

test('in a browser, a new client and a registered one log in, and their tokens are refreshed', async (context) => {
  const redirect_uri = `http://localhost:${await freePort()}/oauth/done`;
  const client_secret = 'a secret: 100% +/=';
  const grant_types = ['authorization_code', 'refresh_token'];
  const site = await siteBehind({
    clients: [{ client_id: 'shed', client_secret, redirect_uris: [redirect_uri], grant_types }],
  });
  const browser = await openBrowser(context);
  const setup = { secrets: memorySecretStore(), environment: { SECRET: client_secret } };
  const registered = { client_id: 'shed', client_secret_key: 'SECRET', redirect_uri };

  for (const [user, fields] of Object.entries({ first: {}, second: registered })) {
    const config = { uri: site.uri, ...fields };
    const page = await browser.newPage();
    const open = async (url: URL) => {
      await page.goto(url.href);
      await page.getByLabel('User').fill(user);
      await page.getByRole('button', { name: 'Sign in' }).click();
      await page.getByRole('button', { name: 'Allow' }).click();
    };
    expect(await login(entry(config), { ...setup, open })).toEqual({ loggedIn: true });
    await page.getByText('You can close this tab').waitFor();

    const manager = await connect(config, setup);
    for (const text of ['once', 'twice']) {
      await site.expireAccessTokens();
      expect(await echo(manager, text)).toBe(text);
    }
    await manager.close();
    expect(site.grants.splice(0)).toMatchObject([
      { grant_type: 'authorization_code', resource: site.uri },
      { grant_type: 'refresh_token', resource: site.uri, scope: 'read' },
      { grant_type: 'refresh_token', resource: site.uri, scope: 'read' },
    ]);
  }
  expect([...site.users]).toEqual(['first', 'second']);
  expect(site.registrations).toHaveLength(1);
});

test('a resource that the provider does not know, and a denial, each name what to do', async () => {
  const { uri } = await siteBehind({ knowsResource: (resource) => resource === 'urn:shed' });
  const options = { secrets: memorySecretStore(), open: withoutBrowser() };
  await expect(login(entry({ uri }), options)).rejects.toThrow(
    /invalid_target.*Set oauth_resource/,
  );
  const config = entry({ uri, oauth_resource: 'urn:shed' });
  const open = withoutBrowser({ user: 'first', deny: 'yes' });
  await expect(login(config, { ...options, open })).rejects.toThrow(
    /access_denied.*allow the access/,
  );
  expect(await login(config, options)).toEqual({ loggedIn: true });
});

test('a grant that is revoked at the provider takes a new login', async () => {
  const { uri, provider, expireAccessTokens } = await siteBehind();
  const secrets = memorySecretStore();
  const granted: { destroy(): Promise<void> }[] = [];
  provider.on('grant.saved', (grant) => granted.push(grant));
  await login(entry({ uri }), { secrets, open: withoutBrowser() });
  const manager = await connect({ uri }, { secrets });
  await Promise.all([expireAccessTokens(), ...granted.map((grant) => grant.destroy())]);
  await expect(echo(manager)).rejects.toThrow(/needs a login.*invalid_grant/);
  await login(entry({ uri }), { secrets, open: withoutBrowser() });
  expect(await echo(manager)).toBe('hi');
});
