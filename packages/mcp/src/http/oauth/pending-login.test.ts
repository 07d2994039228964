import { memorySecretStore } from '@toolyard/core';
import { expect, test } from 'vitest';
import { connect } from '../../../../transport-http/test/loopback.js';
import stored from '../../../../transport-http/test/stored/web-logins-1.json' with { type: 'json' };
import { CALLBACK, userOf } from '../../../test/web-users.js';

const issuer = 'https://id.example';

/** The sample's addresses are fixed, so its server and provider answer in this process. */
async function siteOfSample(callerSecrets = memorySecretStore(stored)) {
  const forms: Record<string, string>[] = [];
  const fetch = async (url: string | URL, init?: RequestInit) => {
    const { pathname } = new URL(url);
    if (pathname === '/mcp') return new Response(null, { status: 401 });
    if (pathname === '/register') return Response.json({ client_id: 'another' });
    if (pathname === '/token') {
      const form = Object.fromEntries(new URLSearchParams(`${init?.body}`));
      forms.push(form);
      return Response.json(
        form.code === 'good' ? { access_token: 'token' } : { error: 'invalid_grant' },
      );
    }
    return Response.json({
      authorization_servers: [issuer],
      scopes_supported: pathname.includes('resource') ? ['read'] : ['offline_access'],
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      registration_endpoint: `${issuer}/register`,
    });
  };
  const config = { uri: 'https://notes.example/mcp', per: 'caller' };
  return { forms, manager: await connect(config, { callerSecrets, http: { fetch } }) };
}

test('a shared client, a refused scope and a login under way of version 1 open', async () => {
  const { manager, forms } = await siteOfSample();
  await userOf(manager, 'one').finish(new URL(`${CALLBACK}?state=begun&code=good`));
  expect(forms).toMatchObject([
    { client_id: 'shared', code_verifier: 'verifier', redirect_uri: CALLBACK },
  ]);
  const { searchParams } = await userOf(manager, 'two').begin();
  expect(Object.fromEntries(searchParams)).toMatchObject({ client_id: 'shared', scope: 'read' });
});

test('a later version of either is refused, and left as it is', async () => {
  const entries = Object.entries(stored).map(([key, text]) => [
    key,
    text.replace(
      key.includes('oauth-client') ? /"version":1/ : /(?<="pending":\{)"version":1/,
      '"version":2',
    ),
  ]);
  const { manager, forms } = await siteOfSample(memorySecretStore(Object.fromEntries(entries)));
  const one = userOf(manager, 'one');
  await expect(one.finish(new URL(`${CALLBACK}?state=begun&code=good`))).rejects.toThrow(
    'another release',
  );
  await expect(one.begin()).rejects.toMatchObject({
    cause: { message: expect.stringContaining('from a later release') },
  });
  expect(forms).toEqual([]);
});
