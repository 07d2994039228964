import fc from 'fast-check';
import { expect, test } from 'vitest';
import { harness, names, never, text } from '../../test/fakes.js';
import { alice, bob, perCaller, withToken } from '../../test/per-caller.js';
import { literal, memorySecretStore, memoryStore } from '../index.js';
import { credentialKey, expandVariables } from '../variables/index.js';

test('a credential comes from the option, else the store, and is never expanded', async () => {
  const secrets = memorySecretStore({
    [credentialKey('TOKEN', alice)]: 'stored-for-alice',
    [credentialKey('TOKEN', bob)]: 'stored-for-bob',
  });
  const { add, ask, tokens, runs } = perCaller({ secrets, environment: { HOME: '/home' } });
  tokens.alice = `$HOME \${env:HOME} $$`;
  await add('crm', withToken);
  expect([await ask(alice), await ask(bob)]).toEqual([`0 ${tokens.alice}`, '1 stored-for-bob']);
  expect(runs[0].context.expand(`\${caller:TOKEN}|$TOKEN`)).toBe(`${tokens.alice}|${tokens.alice}`);
});

test("a caller who lacks one learns which, keeps the other extensions, and never gets the host's", async () => {
  const { manager, add, ask, tokens, runs } = perCaller({
    secrets: memorySecretStore({ TOKEN: 'of-the-host' }),
    environment: { TOKEN: 'of-the-host' },
  });
  await add('files');
  await add('crm', { envs: { ...withToken.envs, REGION: `\${caller:REGION:-eu}` } });
  expect(await names(manager, { caller: alice })).toEqual(['files__echo']);
  const lack = { code: 'AUTH_REQUIRED', details: { missing: ['TOKEN'] } };
  expect(manager.status({ caller: alice })[1].error).toMatchObject(lack);
  for (const caller of [alice, alice, alice, alice, undefined])
    await expect(ask(caller)).rejects.toMatchObject(lack);
  expect(manager.status()[1]).toMatchObject({ state: 'idle', instances: 0 });
  expect(runs).toHaveLength(1);
  tokens.alice = 'at-last';
  expect(await ask(alice)).toBe('1 at-last');
});

test('a saved list is not offered to a caller whose credential is gone', async () => {
  const store = memoryStore();
  const first = perCaller({ store });
  first.tokens.alice = 'first-token';
  await first.add('crm', withToken);
  await first.ask(alice);
  await first.manager.close();
  const { manager, add } = perCaller({ store });
  await add('crm', withToken);
  expect(await names(manager, { caller: alice })).toEqual([]);
});

test("a rotation replaces that caller's instance alone, and its call in flight finishes", async () => {
  const { manager, add, ask, tokens, holding, release, running } = perCaller();
  Object.assign(tokens, { alice: 'alice-1', bob: 'bob-1' });
  await add('crm', withToken);
  await ask(bob);
  const held = ask(alice, undefined, { hold: true });
  await expect.poll(() => holding.length).toBe(1);
  tokens.alice = 'alice-2';
  expect([await ask(alice), await ask(bob)]).toEqual(['2 alice-2', '0 bob-1']);
  release();
  expect(await held).toBe('1 alice-1');
  delete tokens.alice;
  expect(await names(manager, { caller: alice })).toEqual([]);
  await expect.poll(() => running().length).toBe(1);
});

test('a stored credential counts at once when set here, and soon when set elsewhere', async () => {
  const callerSecrets = memorySecretStore();
  const { manager, add, ask } = perCaller({ callerSecrets });
  await add('crm', withToken);
  await manager.setCredential('TOKEN', 'first', { caller: alice });
  expect(await ask(alice)).toBe('0 first');
  await manager.setCredential('TOKEN', 'second', { caller: alice });
  expect(await ask(alice)).toBe('1 second');
  await callerSecrets.set(credentialKey('TOKEN', alice), 'third');
  await expect.poll(() => ask(alice), { timeout: 10_000 }).toBe('2 third');
  await manager.setCredential('TOKEN', undefined, { caller: alice });
  await expect(ask(alice)).rejects.toMatchObject({ code: 'AUTH_REQUIRED' });
});

test.each([
  ['throws', () => Promise.reject(new Error('vault.internal is down'))],
  ['hangs', never],
])('while the option %s, what runs goes on and no instance starts', async (_, broken) => {
  let give = () => 'a-token';
  const { add, ask, warnings } = perCaller({ credentials: () => give(), listWaitMs: 20 });
  await add('crm', withToken);
  await ask(alice);
  give = broken;
  expect(await ask(alice)).toBe('0 a-token');
  const error = await ask(bob).catch((thrown) => thrown);
  expect(error.code).toBe('UNAVAILABLE');
  expect(error.message).not.toContain('vault');
  expect(warnings.join()).toContain('TOKEN of a caller could not be read');
});

test("a credential stays masked however many others there are, and cannot unmask the host's", async () => {
  const environment = { KEY: 'host-secret-value' };
  const { manager, add, ask, tokens, runs } = perCaller({ environment });
  await add('files', { env_keys: ['KEY'] });
  await add('crm', withToken);
  Object.assign(tokens, { alice: 'alice-secret', bob: 'host-' });
  await ask(alice);
  await ask(bob);
  for (let n = 0; n < 5000; n++) runs[2].context.conceal(`flood-${n}`);
  const heard = [];
  manager.on('log', ({ message }) => heard.push(message));
  manager.on('call', ({ result, message }) => heard.push(message ?? result.content[0].text));
  runs[2].context.log({ level: 'info', message: environment.KEY });
  await ask(alice);
  await expect(ask(alice, undefined, { fail: true })).rejects.toThrow('refused ***');
  expect(heard).toEqual(['***', '1 ***', 'Extension "crm" failed: refused ***']);
  expect(manager.redact('alice-secret')).toBe('***');
});

test.each([
  [{ args: [`--key=\${caller:KEY}`] }, 'Pass it in "envs"'],
  [{ envs: { K: `\${caller:KEY}` }, args: [`--key=\${env:K}`] }, 'read K from its environment'],
  [{ ...withToken, per: 'tenant' }, 'Use "per: caller"'],
  [{ per: 'user' }, 'expected caller, tenant or session'],
  [{ per: 'caller', max_instances: 0 }, 'at least 1'],
])('%j is refused', async (config, fix) => {
  await expect(perCaller().add('crm', config)).rejects.toThrow(fix);
});

test('a section cannot hold a credential', async () => {
  const expanding = expandVariables(`\${caller:A}`, 'store.redis', { environment: { A: 'a' } });
  await expect(expanding).rejects.toThrow('the same for all callers');
});

test('any text passes literally', async () => {
  const piece = fc.constantFrom(
    '$',
    '{',
    '}',
    'env:A',
    'caller:A',
    'literal:',
    'A',
    ':-',
    '"',
    '\\',
  );
  const environment = { A: 'expanded' };
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 12 }), async (pieces) => {
      const value = pieces.join('');
      const { manager, add, runs } = harness({ environment });
      await add('crm', { envs: { V: literal(value), W: `\${env:V}` } });
      const { env, expand } = runs[0].context;
      const inSection = await expandVariables(literal(value), 'field', { environment });
      expect([env.V, env.W, expand(literal(value)), inSection]).toEqual(Array(4).fill(value));
      await manager.close();
    }),
    { seed: 17, numRuns: 300 },
  );
});

test("a call's headers reach its extension alone, and are masked", async () => {
  const headers = { Authorization: 'Bearer one-call-token' };
  const redirect = (call, next) => next(call.args.to ? { name: call.args.to } : undefined);
  const callTool = async (_name, args, call) => {
    if (args.fail) throw new Error('bad token one-call-token');
    return args.nest ? call.callTool('other__echo') : text(call.headers?.Authorization ?? 'none');
  };
  const { add, answer } = harness(
    { middleware: [redirect] },
    { crm: () => ({ callTool }), other: () => ({ callTool }) },
  );
  await add('crm');
  await add('other');
  const call = (args) => answer('crm__echo', args, { headers });
  expect([await call({}), await call({ nest: true })]).toEqual([headers.Authorization, 'none']);
  await expect(call({ fail: true })).rejects.toThrow('bad token ***');
  await expect(call({ to: 'other__echo' })).rejects.toMatchObject({ code: 'FORBIDDEN' });
  await expect(answer('crm__echo', {}, { headers: new Headers() })).rejects.toThrow('plain object');
});

test('old credentials do not pile up, but stay masked while a call still uses one', async () => {
  const { manager, add, ask, tokens, holding, release, running } = perCaller();
  await add('crm', withToken);
  async function rotate(from, to) {
    for (let n = from; n <= to; n++) {
      tokens.alice = `key-${n}-of-alice`;
      await ask(alice);
      await ask(alice);
    }
  }
  await rotate(0, 0);
  const held = ask(alice, undefined, { hold: true, fail: true }).catch(({ message }) => message);
  await expect.poll(() => holding.length).toBe(1);
  await rotate(1, 20);
  release();
  expect(await held).toContain('refused ***');
  await expect.poll(() => running().length).toBe(1);
  await rotate(21, 21);
  const keys = [0, 20, 21].map((n) => `key-${n}-of-alice`);
  expect(manager.redact(keys)).toEqual([keys[0], '***', '***']);
});
