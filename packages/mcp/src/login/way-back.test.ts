import { once } from 'node:events';
import { createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { memorySecretStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, entry, freePort } from '../../../transport-http/test/loopback.js';
import { agreeingUser, protectedServer } from '../../../transport-http/test/oauth-provider.js';
import { type LoginOptions, login } from './login.js';

const hasIpv6 = Object.values(networkInterfaces()).some((all) =>
  all?.some(({ address }) => address === '::1'),
);

const answerTo = async (url: URL) =>
  new URL((await fetch(url, { redirect: 'manual' })).headers.get('location') ?? '');

/** A browser that finds the redirect's host at this address. */
const browserAt = (hostname: string) => async (url: URL) =>
  fetch(Object.assign(await answerTo(url), { hostname }));

async function site() {
  const { uri, state } = await protectedServer();
  const secrets = memorySecretStore();
  return {
    uri,
    state,
    logIn: (redirect_uri: string, options: Partial<LoginOptions> = {}) =>
      login(entry({ uri, redirect_uri }), { secrets, open: browserAt('127.0.0.1'), ...options }),
    redirects: () => state.logins.map((query) => query.get('redirect_uri')),
  };
}

test.for([
  ['http://localhost:PORT/callback', '127.0.0.1'],
  ['http://localhost:PORT/oauth/done?app=shed', '[::1]'],
  ['http://LOCALHOST:PORT', '127.0.0.1'],
  ['http://shed.localhost:PORT/', '127.0.0.1'],
  ['http://127.0.0.1:PORT/rückweg', '127.0.0.1'],
  ['http://[::1]:PORT/callback', '[::1]'],
] as const)('%s is sent as it is, and answered at %s', async ([pattern, address], { skip }) => {
  if (address === '[::1]' && !hasIpv6) skip('This machine has no IPv6 loopback address.');
  const { logIn, redirects } = await site();
  const redirect = pattern.replace('PORT', `${await freePort()}`);
  expect(await logIn(redirect, { open: browserAt(address) })).toEqual({ loggedIn: true });
  expect(redirects()).toEqual([redirect]);
});

test('a port that is left open is filled in', async () => {
  const { logIn, redirects } = await site();
  const port = await freePort();
  await logIn('http://localhost/back', { port });
  await logIn('http://localhost:0/back');
  expect(redirects()).toEqual([
    `http://localhost:${port}/back`,
    expect.stringMatching(/:[1-9]\d+\/back$/),
  ]);
  await expect(logIn('http://localhost:1/back', { port })).rejects.toThrow(
    /not the one in redirect_uri/,
  );
});

test.for(['127.0.0.1', '::1'])(
  'a port that is taken on %s is named, and nothing is opened',
  async (host, { skip }) => {
    if (host === '::1' && !hasIpv6) skip('This machine has no IPv6 loopback address.');
    const { logIn } = await site();
    const port = await freePort();
    const other = createServer().listen(port, host);
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    const open = vi.fn();
    await expect(logIn(`http://localhost:${port}/callback`, { open })).rejects.toThrow(
      new RegExp(`port ${port}.*another program.*redirect_uri`),
    );
    expect(open).not.toHaveBeenCalled();
    await once(other.close(), 'close');
    expect(await logIn(`http://localhost:${port}/callback`)).toEqual({ loggedIn: true });
  },
);

test('a redirect that is not on this machine takes a pasted address, or a forwarded port', async () => {
  const { logIn, redirects } = await site();
  const redirect = 'https://shed.example/back';
  await expect(logIn(redirect)).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  let answer = new URL(redirect);
  const open = async (url: URL) => {
    answer = await answerTo(url);
  };
  await expect(logIn(redirect, { open, askAddress: async () => 'oops' })).rejects.toThrow(
    /not whole/,
  );
  await logIn(redirect, { open, askAddress: async () => ` ${answer}\n` });
  const port = await freePort();
  await logIn(redirect, {
    port,
    open: async (url) => fetch(`http://127.0.0.1:${port}/back${(await answerTo(url)).search}`),
  });
  expect(redirects()).toEqual([redirect, redirect, redirect]);
});

test.each([
  'localhost:8080/callback',
  '/callback',
  'http://localhost:99999/',
  'http://localhost:8080/#x',
])('redirect_uri %s is refused with an example', async (redirect) => {
  await expect((await site()).logIn(redirect)).rejects.toThrow(/redirect_uri must be a whole URL/);
});

test('a registration serves the next login too, unless that one is never finished', async () => {
  const { logIn, state } = await site();
  const redirect = `http://127.0.0.1:${await freePort()}/callback`;
  await logIn(redirect);
  await logIn(redirect);
  const abort = new AbortController();
  await expect(
    logIn(redirect, { signal: abort.signal, open: () => abort.abort() }),
  ).rejects.toThrow();
  expect(state.registrations).toBe(1);
  await logIn(redirect);
  expect(state.registrations).toBe(2);
});

test("an entry's redirect goes before that of the host's handler, unless its port is open", async () => {
  const { uri, redirects } = await site();
  for (const redirect_uri of ['shed://back', 'http://localhost:0/back']) {
    await connect({ uri, redirect_uri }, { http: { oauth: agreeingUser } });
  }
  expect(redirects()).toEqual(['shed://back', agreeingUser.redirectUrl]);
});
