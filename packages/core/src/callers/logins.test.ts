import { expect, test, vi } from 'vitest';
import * as z from 'zod';
import { harness, text, tool } from '../../test/fakes.js';
import { alice, bob } from '../../test/per-caller.js';
import stored from '../../test/stored/caller-secrets-1.json' with { type: 'json' };
import { memorySecretStore, ToolyardError } from '../index.js';

/** A type whose login is whatever code the browser brings back. */
const coded = {
  apiVersion: 1,
  type: 'coded',
  config: z.object({}),
  async connect(_config, { secrets }) {
    const token = await secrets.get('token');
    if (!token) throw new ToolyardError('AUTH_REQUIRED', 'Log in.', { details: { login: true } });
    return { listTools: async () => [tool('me')], callTool: async () => text(token), close() {} };
  },
  login: {
    begin: async (_config, _context, { state }) => ({
      url: `/done?state=${state}`,
      pending: { by: '!' },
    }),
    finish: (_config, { secrets }, { pending, query }) =>
      secrets.set('token', query.get('code') + pending.by),
    forget: (_config, { secrets }) => secrets.delete('token').then(() => true),
  },
};

async function replica(config = { per: 'session' }, options = {}) {
  const { manager, answer, add } = harness({ transports: [coded], ...options });
  await manager.addExtensions([{ type: 'coded', name: 'crm', ...config }]);
  const begin = async (caller) => (await manager.beginLogin('crm', { caller })).url;
  return {
    manager,
    add,
    begin,
    me: (caller, session?) => answer('crm__me', {}, { caller, session }),
    logIn: async (caller, code) =>
      manager.finishLogin(`${await begin(caller)}&code=${code}`, { caller }),
  };
}

test('a login begun on one manager ends on another, for its caller alone and once', async () => {
  const callerSecrets = memorySecretStore();
  const [a, b] = await Promise.all([1, 2].map(() => replica(undefined, { callerSecrets })));
  const needed = { code: 'AUTH_REQUIRED', details: { login: true } };
  for (let round = 0; round < 5; round++) await expect(a.me(alice)).rejects.toMatchObject(needed);
  const back = `https://app.example${await a.begin(alice)}&code=hers#fragment`;
  for (const caller of [bob, { id: 'alice' }, undefined])
    await expect(b.manager.finishLogin(back, { caller })).rejects.toThrow('somebody else');
  const both = await Promise.allSettled(
    [a, b].map(({ manager }) => manager.finishLogin(new URL(back), { caller: alice })),
  );
  expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect([await a.me(alice), await b.me(alice, 's')]).toEqual(['hers!', 'hers!']);
  for (const caller of [bob, undefined]) await expect(a.me(caller)).rejects.toMatchObject(needed);
});

test('a login expires after 10 minutes, and a caller has at most 10 under way', async ({
  onTestFinished,
}) => {
  const { manager, begin } = await replica();
  const urls = [];
  for (let n = 0; n < 11; n++) urls.push(await begin(alice));
  const finish = (url) => manager.finishLogin(url, { caller: alice });
  await expect(finish(urls[0])).rejects.toThrow('expired');
  await expect(finish('/done')).rejects.toThrow('expired');
  await finish(urls[1]);
  vi.setSystemTime(Date.now() + 600_001);
  onTestFinished(() => void vi.useRealTimers());
  await expect(finish(urls[2])).rejects.toThrow('expired');
});

test("a new login and a logout reach all of the caller's sessions, and no other caller", async () => {
  const { manager, me, logIn } = await replica();
  await Promise.all([logIn(alice, 'first'), logIn(bob, 'his')]);
  const all = () => Promise.all([me(alice, 's'), me(alice, 't'), me(bob, 's')]);
  expect(await all()).toEqual(['first!', 'first!', 'his!']);
  await logIn(alice, 'second');
  expect(await all()).toEqual(['second!', 'second!', 'his!']);
  expect(await manager.logout('crm', { caller: alice })).toEqual({ loggedOut: true });
  await expect(me(alice, 's')).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });
  expect(await me(bob, 's')).toBe('his!');
});

test('they reach an instance that runs on another replica', async () => {
  const callerSecrets = memorySecretStore();
  const [a, b] = await Promise.all([1, 2].map(() => replica(undefined, { callerSecrets })));
  await a.logIn(alice, 'first');
  expect(await b.me(alice)).toBe('first!');
  await a.logIn(alice, 'second');
  await expect.poll(() => b.me(alice)).toBe('second!');
  await a.manager.logout('crm', { caller: alice });
  await expect.poll(() => b.me(alice).catch(({ code }) => code)).toBe('AUTH_REQUIRED');
});

test('only the host can change the login that all callers share', async () => {
  const { manager, me, logIn } = await replica({});
  await expect(logIn(alice, 'hers')).rejects.toMatchObject({ code: 'FORBIDDEN' });
  await logIn(undefined, 'host');
  await expect(manager.logout('crm', { caller: alice })).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
  expect(await me(alice)).toBe('host!');
});

test('no login begins where guards refuse, the type has none, or the extension is off', async () => {
  const read = ({ caller }) => {
    if (caller?.id === 'bob') throw new Error('no');
  };
  const { manager, add, begin } = await replica(undefined, { guards: [{ read }] });
  await expect(begin(bob)).rejects.toMatchObject({ code: 'FORBIDDEN' });
  await add('files');
  await expect(manager.beginLogin('files')).rejects.toThrow('has no login');
  await manager.disableExtension('crm');
  await expect(begin(alice)).rejects.toThrow('disabled');
});

test("callers' secrets of version 1 open", async () => {
  const config = { envs: { REGION: `\${caller:REGION}` } };
  const { manager, me } = await replica(config, { callerSecrets: memorySecretStore(stored) });
  await manager.finishLogin('/done?state=abc&code=hers', { caller: alice });
  expect([await me(alice), await me(bob)]).toEqual(['hers!', 'his']);
});

test('a login raises toolsVersion, so that whoever shows an empty list asks again', async () => {
  const { manager, logIn } = await replica({ per: 'caller' });
  expect(await manager.listTools({ caller: alice })).toEqual([]);
  const before = manager.toolsVersion;
  await logIn(alice, 'hers');
  expect(manager.toolsVersion).toBeGreaterThan(before);
  expect(await manager.listTools({ caller: alice })).toHaveLength(1);
});
