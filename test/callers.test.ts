import { memoryStore, ToolyardError } from '@toolyard/core';
import { accessControl } from '@toolyard/guard-access';
import { openaiTools } from '@toolyard/models';
import { createPlan } from '@toolyard/planner';
import { circuitBreaker, rollouts } from '@toolyard/policy';
import { createSearch, searchMode } from '@toolyard/search';
import { jsonLogs, prometheusMetrics } from '@toolyard/telemetry';
import { expect, test } from 'vitest';
import { names, text, tool } from '../packages/core/test/fakes.js';
import { alice, bob, carol, perCaller, withToken } from '../packages/core/test/per-caller.js';
import storedPins from '../packages/guard-access/test/stored/pin-variants-1.json' with {
  type: 'json',
};

const described = ({ context }) => ({
  listTools: async () => [tool('echo', { description: `For ${context.owner.id}` })],
});

test("search, plans and model adapters have a session's own tools, by options or by a scope", async () => {
  const { manager, add } = perCaller({}, ({ context: { owner } }) => ({
    listTools: async () => [tool(`notes_${owner.id}_${owner.session}`)],
  }));
  await add('crm', { per: 'session' });
  const asker = { caller: alice, session: 's' };
  const name = 'crm__notes_alice_s';
  const search = createSearch(manager);
  for (const [source, options] of [
    [manager, asker],
    [manager.scope(asker), {}],
  ]) {
    const found = await searchMode(source, { search }).callTool(
      'search_tools',
      { query: 'notes' },
      options,
    );
    expect(found.structuredContent.tools).toMatchObject([{ name }]);
    expect((await openaiTools(source, options)).tools).toMatchObject([{ function: { name } }]);
    expect((await createPlan(source, { targets: [name], ...options })).problems).toEqual([]);
  }
});

test("one caller's failing instance opens no circuit for another", async () => {
  const { add, ask } = perCaller({ middleware: [circuitBreaker({ failures: 1 })] });
  await add('crm', { per: 'caller' });
  await expect(ask(alice, undefined, { fail: true })).rejects.toThrow('refused');
  expect(await ask(bob)).toBe('1');
  await expect(ask(alice)).rejects.toMatchObject({ details: { circuitOpen: true } });
});

test("one caller's bad key does not count against a rollout", async () => {
  const canary = rollouts([{ name: 'trial', stable: 'old', candidate: 'crm', share: 1 }]);
  const { add, answer } = perCaller({ middleware: [canary] }, ({ context }) => ({
    async callTool() {
      if (context.owner.id === 'alice') throw new ToolyardError('AUTH_REQUIRED', 'Bad key.');
      return text('new');
    },
  }));
  await add('old', { per: 'caller' });
  await add('crm', { per: 'caller' });
  await expect(answer('old__echo', {}, { caller: alice })).rejects.toThrow('Bad key');
  expect(await answer('old__echo', {}, { caller: bob })).toBe('new');
  expect(canary.status()[0].candidate).toMatchObject({ calls: 1 });
});

test("each instance's definition is approved for itself, and withheld from nobody else", async () => {
  const access = accessControl({ pin: true });
  const { manager, add } = perCaller({ guards: [access] }, described);
  await add('crm', { per: 'caller' });
  const counts = async () => {
    const lengths = [];
    for (const caller of [alice, bob, carol])
      lengths.push((await names(manager, { caller })).length);
    return lengths;
  };
  expect(await counts()).toEqual([1, 0, 0]);
  const [his, ...others] = await access.pendingChanges();
  expect([his.difference, others.length]).toEqual([
    expect.stringContaining('+description: For bob'),
    1,
  ]);
  await access.approve([his]);
  expect(await counts()).toEqual([1, 1, 0]);
  expect(await access.pendingChanges()).toEqual(others);
});

test("stored pins of instances' definitions open", async () => {
  const store = memoryStore();
  for (const [key, value] of Object.entries(storedPins)) await store.set(key, value);
  const { manager, add } = perCaller({ store, guards: [accessControl({ pin: true })] }, described);
  await add('crm', { per: 'caller' });
  expect(await names(manager, { caller: alice })).toEqual(['crm__echo']);
  expect(await names(manager, { caller: bob })).toEqual([]);
});

test('metrics count instances and name no caller, and logs name the owner', async () => {
  const { manager, add, ask, tokens, runs } = perCaller();
  const metrics = prometheusMetrics(manager);
  const lines = [];
  jsonLogs(manager, { write: (line) => lines.push(JSON.parse(line)) });
  Object.assign(tokens, { alice: 'first-token', bob: 'second-token' });
  await add('crm', withToken);
  await Promise.all([
    ask(alice),
    ask(bob),
    manager.listTools({ caller: carol }),
    manager.listTools(),
  ]);
  runs[0].context.closed(new Error('boom'));
  await Promise.all([ask(alice), ask(bob)]);
  await expect
    .poll(() => metrics.text())
    .toContain('toolyard_extension_instances{extension="crm"} 2');
  expect(metrics.text()).toContain('toolyard_extension_restarts_total{extension="crm"} 1');
  expect(metrics.text()).toContain('toolyard_extension_state{extension="crm",state="ready"} 1');
  expect(metrics.text()).not.toMatch(/alice|bob|carol|acme/);
  expect(lines).toContainEqual(
    expect.objectContaining({
      level: 'info',
      code: 'AUTH_REQUIRED',
      caller: 'carol',
      tenant: 'other',
    }),
  );
});

test.each([
  ['a shared extension', undefined],
  ['an extension with per', 'caller'],
])("a caller's credential that occurs in a tool of %s withholds nothing", async (_, per) => {
  const guards = [accessControl({ pin: true })];
  const { manager, add, tokens } = perCaller({ guards }, () => ({
    listTools: async () => [tool('echo', { description: 'Regions: eu-west-1, us-east-1' })],
  }));
  await add('crm', { per });
  await add('cloud', withToken);
  if (per) await manager.listTools({ caller: carol });
  tokens.alice = 'eu-west-1';
  expect(await names(manager, { caller: alice })).toEqual(['cloud__echo', 'crm__echo']);
  await manager.removeExtension('cloud');
  expect(await names(manager, { caller: { id: 'dave', roles: ['new'] } })).toEqual(['crm__echo']);
});
