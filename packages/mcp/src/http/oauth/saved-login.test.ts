import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { memorySecretStore } from '@toolyard/core';
import { expect, test, vi } from 'vitest';
import { entry, newManager } from '../../../../transport-http/test/loopback.js';
import { protectedServer } from '../../../../transport-http/test/oauth-provider.js';
import { login, logout } from '../../login/login.js';

const NONE = 'AUTH_REQUIRED';
const stored = (name: string) =>
  readFileSync(new URL(`../../../../transport-http/test/stored/${name}`, import.meta.url), 'utf8');

/** A server and a secret store. An account is told by its scope, which a refresh keeps. */
async function home() {
  const site = await protectedServer();
  const { uri, access, refresh, server } = site;
  const secrets = memorySecretStore();
  const set = vi.spyOn(secrets, 'set');
  const warnings: string[] = [];
  const hash = createHash('sha256').update(uri).digest('hex');
  const oldKey = `transport/streamable_http/oauth-${hash}`;
  const config = (...names: string[]) => names.map((name) => entry({ name, uri }));

  async function open(...names: string[]) {
    const manager = newManager({ secrets });
    manager.on('warning', ({ message }) => warnings.push(message));
    await manager.addExtensions(config(...names));
    const who = (name: string) =>
      manager.callTool(`${name}__echo`, { text: 'hi' }).then(
        () => {
          const call = server.seen.findLast(({ body }) => body.includes('tools/call'));
          const token = call?.request.headers.authorization?.slice('Bearer '.length);
          return access.get(token ?? '')?.replace('read ', '');
        },
        (error) => manager.status().find((one) => one.name === name)?.error?.code ?? error.code,
      );
    return { manager, who };
  }

  return {
    ...site,
    secrets,
    warnings,
    oldKey,
    open,
    /** The account that each entry of a config acts as. */
    async accounts(...names: string[]) {
      const { manager, who } = await open(...names);
      const accounts = [];
      for (const name of names) accounts.push(await who(name));
      await manager.close();
      return accounts;
    },
    logIn: (name: string, account: string, all?: string[]) =>
      login(entry({ name, uri, scopes: ['read', account] }), {
        secrets,
        extensions: all && config(...all),
        open: (url) => fetch(url),
      }),
    logOut: async (name: string, all?: string[]) =>
      (await logout(entry({ name, uri }), { secrets, extensions: all && config(...all) }))
        .loggedOut,
    async saveAsRelease1() {
      const sample = stored('login-1.json');
      await secrets.set(
        oldKey,
        sample.replaceAll('https://login.example.com', site.provider.origin),
      );
      site.clients.set('dynamic-1', undefined);
      access.set('sample-access-token', 'read sample');
      refresh.set('sample-refresh-token', 'read sample');
    },
    async everythingSaved() {
      const keys = new Set(set.mock.calls.map(([key]) => key));
      return (await Promise.all([...keys].map((key) => secrets.get(key)))).join('');
    },
  };
}

test('two entries with one URL log in, refresh and log out apart', async () => {
  const { logIn, logOut, accounts, access, warnings, everythingSaved } = await home();
  await logIn('work', 'w');
  expect(await logOut('other')).toBe(false);
  expect(await accounts('hobby', 'work')).toEqual([NONE, 'w']);
  await logIn('hobby', 'h');
  access.clear();
  expect(await accounts('work', 'hobby')).toEqual(['w', 'h']);
  expect(await logOut('hobby')).toBe(true);
  expect(await accounts('work', 'hobby')).toEqual(['w', NONE]);
  expect(await accounts('hobby')).toEqual([NONE]);
  expect(warnings).toEqual([]);
  await logOut('work');
  expect(await everythingSaved()).toBe('');
});

test('an entry does not inherit the login of a neighbour that is removed', async () => {
  const { logIn, accounts } = await home();
  await logIn('work', 'w', ['work', 'hobby']);
  expect(await accounts('hobby')).toEqual([NONE]);
});

test('the only entry keeps its login through renames, and is told once of each', async () => {
  const { logIn, logOut, accounts, access, warnings, everythingSaved } = await home();
  await logIn('a', 'mine', ['a']);
  for (const name of ['b', 'b', 'c']) {
    access.clear();
    expect(await accounts(name)).toEqual(['mine']);
  }
  expect(warnings).toEqual([
    expect.stringContaining('"b" uses the login of "a"'),
    expect.stringContaining('"c" uses the login of "b"'),
  ]);
  expect(await accounts('d', 'c')).toEqual([NONE, 'mine']);
  expect(await logOut('e', ['e'])).toBe(true);
  expect(await everythingSaved()).toBe('');
});

test('a new name gets the latest login of its line, and none if it could be either of two', async () => {
  const { logIn, accounts } = await home();
  await logIn('a', 'first');
  await accounts('b');
  await logIn('b', 'second');
  expect(await accounts('c')).toEqual(['second']);
  expect(await accounts('a')).toEqual(['first']);
  expect(await accounts('d')).toEqual([NONE]);
});

test('two configs in one home share no login in silence, and no refresh token', async () => {
  const { logIn, open, access, state, warnings } = await home();
  await logIn('work', 'w', ['work']);
  const [second, first] = [await open('hobby'), await open('work')];
  expect(warnings).toEqual(Array(2).fill(expect.stringMatching(/call login\(\) .* for "hobby"/)));
  access.clear();
  expect(await Promise.all([first.who('work'), second.who('hobby')])).toEqual(['w', 'w']);
  expect(state.refreshes).toBe(1);
  await logIn('hobby', 'h', ['hobby']);
  access.clear();
  expect([await first.who('work'), await second.who('hobby')]).toEqual(['w', 'h']);
});

test('an entry that is added later takes its login back at once', async () => {
  const { logIn, open, uri } = await home();
  await logIn('work', 'w');
  const { manager, who } = await open('hobby');
  await manager.addExtension(entry({ name: 'work', uri }));
  expect([await who('hobby'), await who('work')]).toEqual([NONE, 'w']);
});

test('a login of release 1 serves the only entry, is refreshed in place and follows a rename', async () => {
  const { saveAsRelease1, accounts, access, secrets, oldKey, warnings } = await home();
  await saveAsRelease1();
  expect(await accounts('web')).toEqual(['sample']);
  expect(warnings).toEqual([]);
  access.clear();
  expect(await accounts('renamed')).toEqual(['sample']);
  expect(await secrets.get(oldKey)).toContain([...access.keys()][0]);
});

test('of two entries, one gets a login of release 1 and the user is told which', async () => {
  const { saveAsRelease1, accounts, access, state, warnings } = await home();
  await saveAsRelease1();
  access.clear();
  const first = await accounts('work', 'hobby');
  expect(first.toSorted()).toEqual([NONE, 'sample']);
  const heir = first[0] === NONE ? 'hobby' : 'work';
  expect(await accounts('hobby', 'work')).toEqual(first.toReversed());
  expect(warnings).toEqual([expect.stringContaining(`"${heir}" has taken over`)]);
  expect(state.refreshes).toBe(1);
});

test('a login of release 1 is replaced by a login of its only entry, and by no other', async () => {
  const two = await home();
  await two.saveAsRelease1();
  await two.logIn('hobby', 'h', ['work', 'hobby']);
  await two.logOut('hobby');
  expect(await two.accounts('hobby', 'work')).toEqual([NONE, 'sample']);

  const one = await home();
  await one.saveAsRelease1();
  await one.logIn('web', 'new', ['web']);
  expect(await one.everythingSaved()).not.toContain('sample');
});

test('a login of release 1 serves from a store that cannot be written, with a warning', async () => {
  const { saveAsRelease1, accounts, secrets, warnings } = await home();
  await saveAsRelease1();
  vi.mocked(secrets.set).mockRejectedValue(new Error('read-only'));
  expect(await accounts('web')).toEqual(['sample']);
  expect(warnings).toEqual([expect.stringContaining('read-only')]);
});

test('a list of owners of version 1 opens, and a damaged one is left until a logout', async () => {
  const { saveAsRelease1, accounts, logOut, secrets, oldKey } = await home();
  await saveAsRelease1();
  await secrets.set(`${oldKey}-owners`, stored('login-owners-1.json'));
  expect([await accounts('hobby'), await accounts('old')]).toEqual([[NONE], [NONE]]);
  expect(await accounts('work')).toEqual(['sample']);

  await secrets.set(`${oldKey}-owners`, '{');
  expect(await accounts('work')).toEqual([NONE]);
  expect(await secrets.get(`${oldKey}-owners`)).toBe('{');
  expect(await logOut('work')).toBe(true);
  expect(await secrets.get(`${oldKey}-owners`)).toBeUndefined();
});
