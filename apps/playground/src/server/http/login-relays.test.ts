import { expect, onTestFinished, test } from 'vitest';
import { serveOnLoopback } from '../../../../../test-support/osv-server.js';
import { LoginRelays } from './login-relays.js';

const ORIGIN = 'http://127.0.0.1:8080';

/** Gives a function that begins a login, and gives the redirect that the provider is told. */
function relays() {
  const relays = new LoginRelays();
  onTestFinished(() => relays.close());
  return async (written: string | undefined, state = 'one', lifeMs = 600_000) => {
    const url = await relays.begin(written, ORIGIN, async (redirect) => ({
      url: `https://provider.example/?${new URLSearchParams({ redirect, state })}`,
      expiresAt: Date.now() + lifeMs,
    }));
    return new URL(url).searchParams.get('redirect');
  };
}

const answer = (redirect: string, state: string) =>
  fetch(`${redirect}?code=c&state=${state}`, { redirect: 'manual' });

test('two logins share a port, which passes each answer on once and is then free', async () => {
  const begin = relays();
  const redirect = await begin('http://127.0.0.1:0/done', 'one');
  expect(await begin('http://127.0.0.1:0/done', 'two')).toBe(redirect);
  const passed = await answer(redirect, 'one');
  expect(passed.headers.get('location')).toBe(`${ORIGIN}/callback?code=c&state=one`);
  expect((await answer(redirect, 'one')).status).toBe(404);
  expect((await answer(redirect, 'two')).status).toBe(303);
  expect(await begin(redirect, 'three')).toBe(redirect);
  expect((await answer(redirect, 'three')).status).toBe(303);
});

test('a login that has expired is not passed on', async () => {
  const begin = relays();
  const redirect = await begin('http://127.0.0.1:0/done', 'kept');
  await begin('http://127.0.0.1:0/done', 'late', 0);
  await new Promise((resolve) => setTimeout(resolve));
  expect((await answer(redirect, 'late')).status).toBe(404);
});

test('where it cannot listen, it says what to register', async () => {
  const begin = relays();
  const taken = await serveOnLoopback((_, response) => response.end());
  for (const written of [`${taken}/done`, 'https://app.example/done', 'done']) {
    await expect(begin(written)).rejects.toThrow(`register ${ORIGIN}/callback`);
  }
  expect(await begin(`${ORIGIN}/callback`)).toBe(`${ORIGIN}/callback`);
  expect(await begin(undefined)).toBe(`${ORIGIN}/callback`);
});
