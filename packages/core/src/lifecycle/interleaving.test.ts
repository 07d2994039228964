import fc from 'fast-check';
import { expect, test } from 'vitest';
import { harness, never, text } from '../../test/fakes.js';
import { ToolyardError } from '../index.js';

const KINDS = [
  'add',
  'add',
  'enable',
  'disable',
  'restart',
  'remove',
  'drain',
  'crash',
  'call',
  'list',
  'release',
  'release',
];
const step = fc.record({
  kind: fc.constantFrom(...KINDS),
  config: fc.constantFrom(
    {},
    { description: 'v2' },
    { description: 'broken' },
    { tools: 7 },
    { enabled: false },
    { lazy: true },
  ),
  /** Made from inside the next status event, as a listener would. */
  fromListener: fc.boolean(),
  ticks: fc.nat(40),
});

test('commands in any order all settle, never overlap a closing run, and leave nothing', async () => {
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 30, size: 'max' }),
    async (steps) => {
      const held = [];
      const faults = [];
      let holding = true;
      const wait = () => holding && new Promise((release) => held.push(release));
      const a = async (run) => {
        const overlaps = runs.filter((other) => other.context.signal.aborted && !other.closed);
        if (overlaps.some((other) => other !== run)) faults.push('started beside a closing run');
        await wait();
        if (run.config.description === 'broken') throw new Error('broken');
        return {
          async callTool() {
            if (run.context.signal.aborted) faults.push('sent to a dead connection');
            await wait();
            return text('done');
          },
          close: wait,
        };
      };
      const { manager, add, runs, answer, stateOf } = harness({ restart: { delayMs: 0 } }, { a });
      const pending = [];
      const commands = {
        add: (config) => add('a', config),
        enable: () => manager.enableExtension('a'),
        disable: () => manager.disableExtension('a'),
        restart: () => manager.restartExtension('a'),
        remove: () => manager.removeExtension('a'),
        drain: () => manager.removeExtension('a', { drain: true }),
        crash: () => runs.at(-1)?.context.closed(new Error('gone')),
        call: () => answer('a__echo'),
        list: () => manager.listTools(),
        release: () => held.shift()?.(),
      };
      const run = ({ kind, config }) => {
        const outcome = Promise.resolve(commands[kind](config));
        pending.push(
          outcome.catch((error) => error instanceof ToolyardError || faults.push(error)),
        );
      };
      const queued = [];
      let lastShown;
      manager.on('status', ({ state }) => {
        lastShown = state;
        if (queued.length > 0) run(queued.shift());
      });
      for (const each of steps) {
        if (each.fromListener) queued.push(each);
        else run(each);
        for (let tick = 0; tick < each.ticks; tick++) await undefined;
      }
      queued.length = 0;
      holding = false;
      for (const release of held) release();
      await Promise.all(pending);
      await manager.ready();
      expect(lastShown ?? 'stopped').toBe(stateOf('a') ?? 'stopped');

      await add('a', { description: 'last' });
      expect(await answer('a__echo')).toBe('done');
      const open = () =>
        runs.filter(({ closed }) => !closed).map(({ config }) => config.description);
      await expect.poll(open, { interval: 1 }).toEqual(['last']);
      await manager.close();
      expect([open(), faults]).toEqual([[], []]);
    },
  );
  await fc.assert(property, {
    seed: 3,
    numRuns: 500,
  });
});

test('a newer config cancels the start of an older one, whose caller gets the newer outcome', async () => {
  const a = ({ config, context }) =>
    config.description === 'hangs' &&
    new Promise((_, reject) => context.signal.addEventListener('abort', reject));
  const { add, runs, answer } = harness({}, { a });
  for (const description of ['first start', 'replacement']) {
    const before = runs.length;
    const hanging = add('a', { description: 'hangs' });
    await expect.poll(() => runs.length).toBe(before + 1);
    await Promise.all([hanging, add('a', { description })]);
    expect([runs[before].closed, runs.at(-1).config.description]).toEqual([true, description]);
    expect(await answer('a__echo')).toBe('a/echo');
  }
});

test('a config that its transport refuses leaves an idle or starting extension as it was', async () => {
  const { add, answer, warnings } = harness();
  await add('a', { lazy: true });
  await expect(add('a', { tools: 7 })).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  const calling = answer('a__echo');
  await expect(add('a', { tools: 7 })).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  expect(await calling).toBe('a/echo');
  expect(warnings[0]).toContain('keeps its previous config');
});

test('a drain waits for a call that is still with a guard, but not for one that was cancelled', async () => {
  const guard = { call: ({ args }) => (args.hang ? never() : Promise.resolve()) };
  const { add, answer, manager } = harness({ guards: [guard] });
  await add('a');
  const calls = [answer('a__echo'), answer('a__echo', { hang: true }, { timeoutMs: 1 })];
  const outcomes = Promise.all(calls.map((call) => call.catch(({ code }) => code)));
  await manager.removeExtension('a', { drain: true });
  expect(await outcomes).toEqual(['a/echo', 'TIMEOUT']);
});

test('a subscription keeps its extension from going idle, but does not hold up a drain', async () => {
  const resources = { list: async () => [], subscribe: async () => async () => {} };
  const { add, manager, stateOf, runs } = harness({}, { a: () => ({ resources }) });
  await add('a', { idle_timeout: 0.02 });
  await manager.subscribeResource('a://x', { extension: 'a' });
  await add('b', { idle_timeout: 0.06 });
  await expect.poll(() => stateOf('b')).toBe('idle');
  expect(stateOf('a')).toBe('ready');
  await manager.removeExtension('a', { drain: true });
  expect(runs[0].closed).toBe(true);
});

test('a disabled extension that is given a refused config can be enabled with its last good one', async () => {
  const { add, answer, manager, stateOf } = harness();
  await add('a');
  await manager.disableExtension('a');
  await expect(add('a', { tools: 7 })).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  expect(stateOf('a')).toBe('failed');
  await manager.enableExtension('a');
  expect(await answer('a__echo')).toBe('a/echo');
});

test('every listener hears the same order of states when one of them gives a command', async () => {
  const { add, manager } = harness();
  const heard = [];
  manager.on('status', ({ state }) => state === 'ready' && manager.disableExtension('a'));
  manager.on('status', ({ state }) => heard.push(state));
  await Promise.allSettled([add('a')]);
  expect(heard).toEqual(['starting', 'ready', 'stopped']);
});

test('a config that was given just before disabling is the one that is enabled', async () => {
  const { add, manager, runs } = harness();
  await add('a', { lazy: true });
  await Promise.allSettled([add('a', { description: 'v2' }), manager.disableExtension('a')]);
  await manager.enableExtension('a');
  expect(runs.map(({ config }) => config.description)).toEqual(['v2']);
});

test('an extension that the host enabled keeps serving if a rotated secret fails', async () => {
  const environment = { KEY: 'good' };
  const a = ({ context }) => context.env.KEY === 'bad' && Promise.reject(new Error('no'));
  const { add, manager, stateOf } = harness({ environment }, { a });
  const config = { enabled: false, env_keys: ['KEY'] };
  await add('a', config);
  await manager.enableExtension('a');
  environment.KEY = 'bad';
  await expect(add('a', config)).rejects.toThrow('no');
  expect(stateOf('a')).toBe('ready');
});
