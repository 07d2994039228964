import { randomBytes } from 'node:crypto';
import { encryptedSecretStore } from '@toolyard/sdk/node';
import { expect, onTestFinished, type TestContext, test } from 'vitest';
import { signIn } from '../../../test-support/oidc-provider.js';
import { startRedis } from '../../../test-support/redis-server.js';
import { siteBehind } from '../../mcp/test/oidc-site.js';
import { userOf } from '../../mcp/test/web-users.js';
import { connect } from '../../transport-http/test/loopback.js';
import { redisStore } from './index.js';

const NEEDS_LOGIN = { code: 'AUTH_REQUIRED', details: { login: true } };

/** One user on two replicas, which have nothing in common but a Redis and a key. */
async function onTwoReplicas(context: TestContext) {
  const [{ url }, site] = [await startRedis(context), await siteBehind()];
  const key = randomBytes(32).toString('base64');
  async function replica() {
    const store = redisStore({ url, timeoutMs: 30_000 });
    onTestFinished(() => store.close());
    const callerSecrets = encryptedSecretStore(store, { key });
    const manager = await connect({ uri: site.uri, per: 'session' }, { callerSecrets });
    const user = userOf(manager, 'one');
    const call = (session = 'a') =>
      manager.callTool('web__echo', { text: '' }, { caller: user.caller, session });
    return { ...user, call };
  }
  return { site, here: await replica(), there: await replica() };
}

test('replicas and sessions share a client, a login and each refresh', async (context) => {
  const { site, here, there } = await onTwoReplicas(context);
  const [begun] = await Promise.all([here.begin(), there.begin()]);
  await there.finish(await signIn(begun, { user: 'work' }));
  const callAll = () => Promise.all([here.call(), here.call('b'), there.call(), there.call('b')]);
  await callAll();
  await site.expireAccessTokens();
  await callAll();
  expect(site.grants.map(({ grant_type }) => grant_type)).toEqual([
    'authorization_code',
    'refresh_token',
  ]);
  expect(site.registrations).toHaveLength(1);

  await here.logIn('home');
  await expect.poll(() => there.call().then(() => site.calls.at(-1))).toBe('home');
});

test('a logout is not undone by a refresh that another replica has in flight', async (context) => {
  const { site, here, there } = await onTwoReplicas(context);
  await here.logIn();
  await there.call();
  await site.expireAccessTokens();
  const loggedOut = new Promise((resolve) =>
    site.provider.once('grant.success', () => resolve(here.logOut())),
  );
  await there.call();
  expect(await loggedOut).toEqual({ loggedOut: true });
  await expect(here.call()).rejects.toMatchObject(NEEDS_LOGIN);
  await expect.poll(() => there.call().catch((error) => error)).toMatchObject(NEEDS_LOGIN);
});
