import { readFileSync } from 'node:fs';
import { memoryStore, type Store } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { signIn, startOidcProvider } from '../../../../test-support/oidc-provider.js';
import { siteBehind } from '../../../mcp/test/oidc-site.js';
import { connect } from '../../../transport-http/test/loopback.js';
import { listening } from '../../test/gateways.js';
import { bearerTokens, type ServeHttpOptions } from '../index.js';
import { BrowserSecret } from './browser.js';
import { LoginLinks } from './login-links.js';
import { LoginStore } from './login-store.js';

const PUBLIC = 'https://tools.example';
const verify = bearerTokens(['u1', 'u2'].map((id) => ({ token: `token-${id}`, caller: { id } })));

/** A gateway that a proxy is thought to offer at `PUBLIC`, with an extension that needs logins. */
async function gateway(options: ServeHttpOptions) {
  const site = await siteBehind();
  const manager = await connect({ uri: site.uri, per: 'caller' });
  const errors: unknown[] = [];
  const onError = (error: unknown) => errors.push(error);
  const { url } = await listening(manager, { publicUrl: PUBLIC, onError, ...options });
  const links = Object.assign(new LoginLinks(), { base: () => PUBLIC });

  function browser() {
    const cookies = new Map<string, string>();
    async function open(address: string | URL, form?: Record<string, string>, more = {}) {
      const response = await fetch(`${address}`.replace(PUBLIC, new URL(url).origin), {
        ...(form && { method: 'POST', body: new URLSearchParams(form) }),
        headers: { cookie: [...cookies.values()].join('; '), ...more },
        redirect: 'manual',
      });
      const { status, headers } = response;
      for (const cookie of headers.getSetCookie())
        cookies.set(cookie.replace(/=.*/, ''), cookie.replace(/;.*/, ''));
      const text = await response.text();
      const check = /name="check" value="(.*?)"/.exec(text)?.[1] ?? '';
      return { status, headers, text, check, next: () => new URL(`${headers.get('location')}`) };
    }
    const submit = async (link: string, form: Record<string, string>) =>
      open(link, { check: (await open(link)).check, ...form });
    return { open, submit, cookies };
  }
  return {
    site,
    errors,
    browser,
    link: (id: string, extension = 'web') => `${links.link(extension, { id })}`,
    call: (id: string) => manager.callTool('web__echo', { text: 'hi' }, { caller: { id } }),
  };
}

test('a token proves the caller, and only that browser can finish, once', async () => {
  const store = memoryStore();
  const written = vi.spyOn(store, 'set');
  const { site, browser, link, call } = await gateway({ verify, store });
  const [own, other] = [browser(), browser()];
  const forwarded = await other.submit(link('u1'), { token: 'token-u2' });
  expect(forwarded.status).toBe(403);
  expect(forwarded.text).toBe((await other.submit(link('u1'), { token: 'wrong' })).text);
  expect(written).not.toHaveBeenCalled();

  const provider = (await own.submit(link('u1'), { token: ' token-u1 ' })).next();
  expect(provider.searchParams.get('redirect_uri')).toBe(`${PUBLIC}/login/callback`);
  const back = await signIn(provider, { user: 'account-1' });
  expect((await other.open(back)).status).toBe(403);
  await other.submit(link('u2'), { token: 'token-u2' });
  expect((await other.open(back)).status).toBe(403);
  await expect(call('u2')).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });

  expect((await own.open(back)).text).toContain('You are logged in to “web”');
  expect((await own.open(back)).status).toBe(403);
  await call('u1');
  expect(site.calls).toEqual(['account-1']);
  expect(written).toHaveBeenCalledTimes(2);
  for (const secret of ['token-u1', ...own.cookies.values()])
    expect(JSON.stringify(written.mock.calls)).not.toContain(secret.replace(/.*=/, ''));
});

test("a form counts only from the gateway's page in the same browser, and wrong tokens lock nobody out", async () => {
  const { browser, link } = await gateway({ verify });
  const [own, other] = [browser(), browser()];
  const form = { check: (await own.open(link('u1'))).check, token: 'token-u1' };
  expect((await other.open(link('u1'), form)).status).toBe(403);
  await other.open(link('u1'));
  expect((await other.open(link('u1'), form)).status).toBe(403);
  expect((await own.open(link('u1'), form, { 'sec-fetch-site': 'same-site' })).status).toBe(403);
  expect((await own.open(link('u1'), { ...form, more: 'x'.repeat(40_000) })).status).toBe(413);
  const guesses = Array.from({ length: 15 }, () => own.open(link('u1'), { ...form, token: 'x' }));
  await Promise.all(guesses);
  expect((await other.submit(link('u1'), { token: 'token-u1' })).status).toBe(303);
});

test('pages are escaped, and cannot be framed, kept or followed', async () => {
  const { browser, link } = await gateway({ verify });
  const { open, submit } = browser();
  const odd = link('u1', '"><img src=x>');
  const pages = [
    await open(odd),
    await submit(odd, { token: 'token-u1' }),
    await open(`${PUBLIC}/login`),
  ];
  expect(pages.map(({ status }) => status)).toEqual([200, 403, 400]);
  for (const { headers, text } of pages) {
    expect(text).not.toContain('<img');
    expect(Object.fromEntries(headers)).toMatchObject({
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
      'content-security-policy': expect.stringMatching(
        /default-src 'none'.*frame-ancestors 'none'/,
      ),
    });
  }
  expect(pages[0]?.headers.get('set-cookie')).toMatch(/^__Host-.*HttpOnly; SameSite=Lax; Secure$/);
});

test('with no authentication a button begins the login of the local caller', async () => {
  const { browser, link, call } = await gateway({});
  const { open, submit } = browser();
  expect((await submit(link('u1'), {})).status).toBe(403);
  await open(await signIn((await submit(link('local'), {})).next()));
  await call('local');
});

test.for([
  ['a client that it registers', {}],
  ['a client of the config', { clientId: 'gateway', clientSecret: 'a b+c:%' }],
] as const)('the provider proves the caller, through %s', async ([, client]) => {
  const { issuer, registrations } = await startOidcProvider({
    tokenFormat: 'jwt',
    clients: [
      {
        client_id: 'gateway',
        client_secret: 'a b+c:%',
        redirect_uris: [`${PUBLIC}/login/signed-in`],
      },
    ],
  });
  const oidc = { issuer, audience: `${PUBLIC}/mcp`, scopes: ['read'], ...client };
  const { site, browser, link, call, errors } = await gateway({ oidc, publicUrl: undefined });
  const [own, other] = [browser(), browser()];
  const signedIn = async ({ submit }: typeof own, form: Record<string, string>) =>
    signIn((await submit(link('u1'), { way: 'provider' })).next(), form);

  const forwarded = await other.open(await signedIn(other, { user: 'u2' }));
  expect(forwarded).toMatchObject({ status: 403, text: expect.stringContaining('somebody else') });
  const denied = await own.open(await signedIn(own, { user: 'u1', deny: 'yes' }));
  expect(denied.text).toContain('access_denied');
  const back = await signedIn(own, { user: 'u1' });
  expect((await other.open(back)).status).toBe(403);
  await own.open(await signIn((await own.open(back)).next(), { user: 'account-1' }));
  expect((await own.open(back)).status).toBe(400);
  await call('u1');
  expect(site.calls).toEqual(['account-1']);
  expect(registrations).toHaveLength('clientId' in client ? 0 : 1);
  expect(errors).toEqual([]);
});

test('with pairwise subjects, a link works once the id is a claim that all clients share', async () => {
  const { issuer } = await startOidcProvider({
    tokenFormat: 'jwt',
    settings: {
      subjectTypes: ['pairwise'],
      pairwiseIdentifier: (_, account, { clientId }) => `${account} at ${clientId}`,
      extraTokenClaims: (_, token) => ({ uid: Object(token).accountId }),
    },
  });
  async function signedIn(id: string, claims = {}) {
    const oidc = { issuer, audience: `${PUBLIC}/mcp`, scopes: ['read'], claims };
    const { browser, link } = await gateway({ oidc });
    const { open, submit } = browser();
    return open(await signIn((await submit(link(id), { way: 'provider' })).next(), { user: 'u1' }));
  }
  expect((await signedIn('u1 at its-client')).text).toContain('set gateway.oidc.claims.id');
  expect((await signedIn('u1', { id: 'uid' })).status).toBe(303);
});

test('a provider that refuses to register the gateway is not asked again at each press', async () => {
  let asked = 0;
  const { issuer, provider } = await startOidcProvider({
    features: { registration: { enabled: true, initialAccessToken: 'needed' } },
  });
  provider.on('registration_create.error', () => asked++);
  const { browser, link } = await gateway({ oidc: { issuer, audience: `${PUBLIC}/mcp` } });
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const press = async () => (await browser().submit(link('u1'), { way: 'provider' })).status;
  expect([await press(), await press(), asked]).toEqual([503, 503, 1]);
  vi.advanceTimersByTime(5000);
  expect([await press(), asked]).toEqual([503, 2]);
});

test('what only the operator can fix is logged, and not shown', async () => {
  const { issuer } = await startOidcProvider({ features: { registration: { enabled: false } } });
  const store: Store = { ...memoryStore(), set: () => Promise.reject(new Error('Redis is down')) };
  const oidc = { issuer, audience: `${PUBLIC}/mcp` };
  const { browser, link, errors } = await gateway({ oidc, verify, store });
  for (const way of ['provider', 'token']) {
    const { status, text } = await browser().submit(link('u1'), { way, token: 'token-u1' });
    expect([status, /Redis|client_id/.test(text)]).toEqual([503, false]);
  }
  expect(`${errors}`).toMatch(/login\/signed-in, and set gateway.oidc.client_id.*Redis is down/);
});

test('what version 1 stored is read', async () => {
  const store = memoryStore();
  const sample = readFileSync(new URL('../../test/stored/logins-1.json', import.meta.url), 'utf8');
  for (const [key, value] of Object.entries(JSON.parse(sample))) await store.set(key, value);
  const logins = new LoginStore(store);
  const caller = await logins.callerOf(new BrowserSecret('sample'));
  expect(caller).toEqual({ id: 'u1', roles: ['analyst'], tenant: 'acme' });
  expect(await logins.clientId('sample', async () => 'new')).toBe('client-1');
});
