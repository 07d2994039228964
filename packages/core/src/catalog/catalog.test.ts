import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { deferred, harness, names, never, tool } from '../../test/fakes.js';
import { memorySecretStore, memoryStore } from '../index.js';

describe('the cache', () => {
  test('a hit sends nothing and gives the same frozen, sorted array', async () => {
    const { add, manager, runs } = harness();
    await Promise.all([add('b', { tools: ['z', 'a'] }), add('a')]);
    const list = await manager.listTools();
    expect(list.map(({ name }) => name)).toEqual(['a__echo', 'b__a', 'b__z']);
    expect(list[1]).toMatchObject({ extension: 'b', originalName: 'a' });
    expect(await manager.listTools()).toBe(list);
    expect([
      Object.isFrozen(list),
      Object.isFrozen(list[0]),
      runs.map(({ lists }) => lists),
    ]).toEqual([true, true, [1, 1]]);
  });

  test('a burst of changes and concurrent misses share one fetch, and unchanged tools keep their identity', async () => {
    const { add, manager, runs } = harness();
    await add('a');
    const [echo] = await manager.listTools();
    runs[0].tools = ['echo', 'more'];
    for (let change = 0; change < 5; change++) runs[0].context.toolsChanged();
    const lists = await Promise.all([manager.listTools(), manager.listTools()]);
    expect([lists[0].length, runs[0].lists]).toEqual([2, 2]);
    expect(lists[1][0]).toBe(echo);
  });

  test('a failed fetch keeps the last list and is tried again', async () => {
    let failing = false;
    const a = (run) => ({
      listTools: async () =>
        failing ? Promise.reject(new Error('busy')) : run.tools.map((name) => tool(name)),
    });
    const { add, manager, runs, warnings } = harness({}, { a });
    await add('a');
    failing = true;
    runs[0].tools = ['newer'];
    runs[0].context.toolsChanged();
    expect([await names(manager), warnings]).toEqual([
      ['a__echo'],
      [expect.stringContaining('busy')],
    ]);
    failing = false;
    expect(await names(manager)).toEqual(['a__newer']);
  });

  test('an extension that changes during every list still starts', async () => {
    const a = ({ context }) => ({
      async listTools() {
        context.toolsChanged();
        return [tool('x')];
      },
    });
    const { add, manager } = harness({}, { a });
    await add('a');
    expect(await names(manager)).toEqual(['a__x']);
  });

  test('a late extension joins with a tools event', async () => {
    const late = deferred();
    const { add, manager } = harness({ listWaitMs: 10 }, { a: () => late.promise });
    void add('a');
    expect(await names(manager)).toEqual([]);
    const joined = new Promise((resolve) => manager.on('tools', resolve));
    late.resolve({});
    expect(await joined).toEqual({ version: manager.toolsVersion });
    expect(await names(manager)).toEqual(['a__echo']);
  });

  test('the list is never stale once things settle', async () => {
    const step = fc.record({
      kind: fc.constantFrom(
        'add',
        'add',
        'remove',
        'change',
        'change',
        'crash',
        'list',
        'release',
        'release',
      ),
      name: fc.constantFrom('a', 'b', 'c'),
      pick: fc.nat(3),
      pause: fc.nat(25),
    });
    const property = fc.asyncProperty(
      fc.array(step, { maxLength: 40, size: 'max' }),
      async (steps) => {
        const held = [];
        const revisions = { a: 0, b: 0, c: 0 };
        let holding = true;
        const slowLists = ({ name, config }) => ({
          async listTools() {
            const tools = [tool(`${config.tools[0]}_r${revisions[name]}`)];
            if (holding) await new Promise((release) => held.push(release));
            return tools;
          },
        });
        const { add, manager, runs } = harness(
          { restart: { delayMs: 0, attempts: 99 } },
          { a: slowLists, b: slowLists, c: slowLists },
        );
        const wanted = new Map();
        const pending = [];
        const open = (name) => runs.filter((run) => run.name === name && !run.closed);
        for (const { kind, name, pick, pause } of steps) {
          if (kind === 'add') {
            wanted.set(name, `v${pick}`);
            pending.push(Promise.allSettled([add(name, { tools: [`v${pick}`] })]));
          } else if (kind === 'remove') {
            wanted.delete(name);
            pending.push(manager.removeExtension(name));
          } else if (kind === 'change') {
            revisions[name]++;
            for (const run of open(name)) run.context.toolsChanged();
          } else if (kind === 'crash') {
            if (
              pick === 0 &&
              open(name).length === 1 &&
              manager.status().some((s) => s.name === name && s.state === 'ready') &&
              open(name)[0].config.tools[0] === wanted.get(name)
            ) {
              open(name)[0].context.closed(new Error('gone'));
            }
          } else if (kind === 'list') pending.push(manager.listTools());
          else held.splice(pick % held.length, 1)[0]?.();
          for (let tick = 0; tick < pause; tick++) await undefined;
        }
        holding = false;
        for (const release of held) release();
        await Promise.all(pending);
        await expect
          .poll(() => manager.status().every(({ state }) => state === 'ready'), { interval: 1 })
          .toBe(true);
        expect(await names(manager)).toEqual(
          [...wanted].map(([name, v]) => `${name}__${v}_r${revisions[name]}`).sort(),
        );
        await manager.close();
        expect(runs.filter(({ closed }) => !closed)).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 400 });
  });
});

describe('malformed tools', () => {
  test('only the bad tool is repaired or set aside', async () => {
    const deep = JSON.parse(`${'{"a":'.repeat(500)}1${'}'.repeat(500)}`);
    const listed = [
      null,
      { description: 'nameless' },
      { name: 'bare' },
      {
        name: 'nulls',
        description: null,
        annotations: null,
        inputSchema: { properties: null, required: null },
      },
      { name: 'list', inputSchema: { type: 'array' } },
      tool('deep', { deep }),
      tool('good', { later: { member: 1 } }),
      tool('good', { description: 'again' }),
    ];
    const { add, manager, warnings } = harness(
      {},
      { a: () => ({ listTools: async () => listed }) },
    );
    await add('a');
    expect((await manager.listTools()).map(({ extension, originalName, ...rest }) => rest)).toEqual(
      [tool('a__bare'), tool('a__good', { later: { member: 1 } }), tool('a__nulls')],
    );
    expect(warnings).toHaveLength(4);
  });

  test('filters apply, and a name that matches nothing is a warning', async () => {
    const { add, manager, warnings, runs, answer } = harness();
    await add('a', {
      tools: ['read', 'write', 'list'],
      available_tools: ['read', 'write', 'lsit'],
      excluded_tools: ['write'],
    });
    expect(await names(manager)).toEqual(['a__read']);
    expect(warnings).toEqual([expect.stringMatching(/"lsit".*Did you mean "list"/)]);
    await expect(answer('a__write')).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
    await expect(answer('a__raed')).rejects.toMatchObject({
      details: { suggestions: ['a__read'] },
    });
    expect(runs[0].calls).toEqual([]);
  });
});

describe('saved lists', () => {
  async function storeAfterOneRun(config = {}, options = {}, behaviours = {}) {
    const store = memoryStore();
    const { add, manager } = harness({ store, ...options }, behaviours);
    await add('a', config);
    await manager.close();
    return store;
  }

  test('the next run lists while the extension is still starting, and a lazy one not at all', async () => {
    const store = await storeAfterOneRun();
    const hanging = harness({ store }, { a: never });
    void hanging.manager.addExtensions([{ type: 'fake', name: 'a' }]);
    expect([await names(hanging.manager), hanging.stateOf('a')]).toEqual([['a__echo'], 'starting']);
    const lazy = harness({ store });
    await lazy.add('a', { lazy: true });
    expect([await names(lazy.manager), lazy.runs]).toEqual([['a__echo'], []]);
  });

  test('a saved tool that no longer exists is not called', async () => {
    const { add, answer } = harness(
      { store: await storeAfterOneRun() },
      { a: () => ({ listTools: async () => [] }) },
    );
    await add('a', { lazy: true });
    await expect(answer('a__echo')).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
  });

  test('a saved list goes when its extension fails to start, and another config does not get it', async () => {
    const store = await storeAfterOneRun();
    const { add, manager } = harness({ store }, { a: () => Promise.reject(new Error('no')) });
    await expect(add('a')).rejects.toThrow();
    expect(await names(manager)).toEqual([]);
    const other = harness({ store });
    await other.add('a', { lazy: true, tools: ['different'] });
    expect(await names(other.manager)).toEqual(['a__different']);
  });

  test('a list that echoes a secret is not saved', async () => {
    const written = [];
    const store = { ...memoryStore(), set: async (...entry) => void written.push(entry) };
    const a = ({ context }) => ({
      listTools: async () => [tool('x', { description: context.env.KEY })],
    });
    const { add, manager } = harness(
      { store, secrets: memorySecretStore({ KEY: 'planted' }) },
      { a },
    );
    await Promise.all([add('a', { env_keys: ['KEY'] }), add('b', { env_keys: ['KEY'] })]);
    await manager.close();
    expect(written).toHaveLength(1);
    expect(JSON.stringify(written)).not.toContain('planted');
  });

  test('a list saved in format 1 opens', async () => {
    const { key, value } = JSON.parse(
      readFileSync(new URL('../../test/stored/saved-list-1.json', import.meta.url), 'utf8'),
    );
    const store = memoryStore();
    await store.set(key, value);
    const { add, manager, runs } = harness({ store, workingDirectory: '/project' });
    await add('a', { lazy: true });
    expect([await names(manager), await manager.listInstructions(), runs]).toEqual([
      ['a__greet'],
      [{ extension: 'a', instructions: 'Be kind.' }],
      [],
    ]);
  });
});
