import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { protectedServer } from '../../transport-http/test/oauth-provider.js';
import { project } from './project.js';

beforeEach(() => void vi.stubEnv('TOOLYARD_KEYRING', 'off'));
afterEach(() => void vi.unstubAllEnvs());

test('login, a call, a refresh and --forget, each in a process of its own', async () => {
  const { uri, state, access, refresh } = await protectedServer();
  const { folder, write, start, run } = project();
  write({ extensions: { 'My Web': { uri } } });
  const call = () => run('call', 'myweb__echo', 'text=hi', '--json');

  expect(await call()).toMatchObject({
    status: 1,
    json: {
      error: { code: 'AUTH_REQUIRED', message: expect.stringContaining("toolyard login 'My Web'") },
    },
  });
  expect(state.logins).toEqual([]);

  const login = start(['login', 'My Web', '--json']);
  const address = () => /^(http:\S+)\n/m.exec(login.seen.stderr)?.[1] ?? '';
  await expect.poll(address).not.toBe('');
  expect(await (await fetch(address())).text()).toContain('close this tab');
  const loggedIn = await login.ended;
  expect(loggedIn).toMatchObject({ status: 0, json: { loggedIn: true } });
  const secrets = join(folder, 'home', 'secrets.json');
  expect(statSync(secrets).mode & 0o077).toBe(0);
  for (const token of [...access.keys(), ...refresh.keys()]) {
    expect(readFileSync(secrets, 'utf8')).toContain(token);
    expect(loggedIn.stdout + loggedIn.stderr).not.toContain(token);
  }

  access.clear();
  expect(await call()).toMatchObject({ status: 0, json: { content: [{ text: 'hi' }] } });
  expect(state).toMatchObject({ registrations: 1, refreshes: 1, logins: { length: 1 } });

  expect((await run('login', 'myweb', '--forget', '--json')).json).toEqual({ loggedOut: true });
  expect((await call()).json.error.code).toBe('AUTH_REQUIRED');
});

test('Ctrl-C ends a login that waits for the browser', async () => {
  const { uri } = await protectedServer();
  const { write, start } = project();
  write({ extensions: { web: { uri } } });
  const login = start(['login', 'web', '--json']);
  await expect.poll(() => login.seen.stderr).toContain('/authorize');
  login.child.kill('SIGINT');
  expect(await login.ended).toMatchObject({ status: 130, json: { error: { code: 'CANCELLED' } } });
  expect(login.seen.stderr).toContain('check client_id, redirect_uri and oauth_resource');
});
