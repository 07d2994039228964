import { memorySecretStore } from '@toolyard/core';
import { expect, test } from 'vitest';
import { gatewayFromConfig } from './gateway-from-config.js';

const tokens = [
  { token_env: 'ADA_TOKEN', caller: 'ada', roles: ['admin'], tenant: 'acme' },
  { token_env: 'BO_TOKEN', caller: 'bo', roles: null },
];

test('seconds and megabytes become options, and an empty section has none', async () => {
  const { options } = gatewayFromConfig({
    local: { caller: 'me' },
    limits: { body_mb: 0.5, window: 60, rate: 9 },
    drain_timeout: 2,
  });
  expect(options).toEqual({
    caller: { id: 'me' },
    drainTimeoutMs: 2000,
    limits: { bodyBytes: 524_288, windowMs: 60_000, rate: 9 },
  });
  expect(await gatewayFromConfig(null).loadVerifier()).toBeUndefined();
});

test('tokens come from the environment, and else from the secrets', async () => {
  const secrets = memorySecretStore();
  await secrets.set('ADA_TOKEN', 'shadowed');
  await secrets.set('BO_TOKEN', 'two');
  const verify = await gatewayFromConfig({ tokens }).loadVerifier({
    environment: { ADA_TOKEN: 'one\n' },
    secrets,
  });
  const callers = ['one', 'two', 'shadowed', '', undefined].map((token) =>
    verify?.({ token, headers: {} }),
  );
  expect(callers).toEqual([
    { id: 'ada', roles: ['admin'], tenant: 'acme' },
    { id: 'bo' },
    undefined,
    undefined,
    undefined,
  ]);
});

const oidc = { issuer: 'https://id.example', audience: 'https://tools.example/mcp' };

test("the provider is among the options, and its client's secret is looked up apart", async () => {
  const given = { ...oidc, request_scopes: ['read'], caller_prefix: 'id:', client_id: 'gateway' };
  const config = gatewayFromConfig({ oidc: { ...given, client_secret_env: 'OIDC_SECRET' } });
  const expected = { ...oidc, requestScopes: ['read'], callerPrefix: 'id:', clientId: 'gateway' };
  expect(config.options.oidc).toEqual(expected);
  expect(await config.loadOidc({ environment: { OIDC_SECRET: 'one' } })).toEqual({
    ...expected,
    clientSecret: 'one',
  });
  await expect(config.loadOidc({ environment: {} })).rejects.toThrow('secret set OIDC_SECRET');
});

test.for([
  [{ oidc: { ...oidc, audience: [`\${env:AUD}`] } }, 'gateway.oidc.audience: write the value'],
  [{ oidc: { ...oidc, client_id: `\${env:ID}` } }, 'gateway.oidc.client_id: write the value'],
  [{ public_url: `https://a.example/\${env:AT}` }, 'gateway.public_url: write the value'],
  [{ oidc: { issuer: oidc.issuer } }, 'gateway.oidc.audience: write what tokens'],
  [{ oidc: { ...oidc, issuer: 'http://id.example' } }, 'gateway.oidc.issuer: write the address'],
  [{ oidc: { ...oidc, scopes: ['read write'] } }, 'gateway.oidc.scopes.0: write one scope'],
  [{ oidc: { ...oidc, client_secret_env: 'A_SECRET' } }, 'gateway.oidc.client_id: write the id'],
  [{ public_url: 'tools.example' }, 'gateway.public_url: write the address'],
  [{ limit: {} }, 'gateway: unknown key limit'],
  [{ limits: { rate: 0 } }, 'gateway.limits.rate: write 1 or more'],
  [{ allowed_hosts: ['https://a.example'] }, 'gateway.allowed_hosts.0: write a host name'],
  [{ allowed_origins: ['*'] }, 'gateway.allowed_origins.0: write an origin'],
  [{ tokens: [{ token: 'hunter2', caller: 'a' }] }, 'gateway.tokens.0.token_env: write the name'],
  [{ tokens: [{ token_env: 'hunter2', caller: 'a' }] }, '"a" has no token'],
  [{ tokens: [{ token_env: 'CY_TOKEN', caller: 'cy' }] }, 'toolyard secret set CY_TOKEN'],
  [{ tokens }, 'The token of "bo" is also that of "ada"'],
] as const)('%j is refused, and no token is shown', async ([section, mend]) => {
  const load = async () =>
    gatewayFromConfig(section).loadVerifier({
      environment: { ADA_TOKEN: 'hunter2', BO_TOKEN: 'hunter2' },
    });
  await expect(load()).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
    message: expect.stringContaining(mend),
  });
  await expect(load()).rejects.not.toThrow('hunter2');
});
