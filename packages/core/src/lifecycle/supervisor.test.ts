import { describe, expect, test } from 'vitest';
import { deferred, harness, names, never, text } from '../../test/fakes.js';
import { ExtensionManager, memorySecretStore, ToolyardError } from '../index.js';

describe('adding', () => {
  test('an extension that fails or hangs holds up no other', async () => {
    const { manager, answer } = harness(
      { listWaitMs: 20 },
      { hangs: never, fails: () => Promise.reject(new Error('no luck')) },
    );
    void manager.addExtensions(['hangs', 'fails', 'works'].map((name) => ({ type: 'fake', name })));
    expect(await answer('works__echo')).toBe('works/echo');
    expect(await names(manager)).toEqual(['works__echo']);
    expect(manager.status()).toMatchObject([
      { name: 'hangs', state: 'starting' },
      {
        name: 'fails',
        state: 'failed',
        error: { code: 'START_FAILED', message: expect.stringContaining('no luck') },
      },
      { name: 'works', state: 'ready', toolCount: 1 },
    ]);
  });

  test('a missed start-up deadline is named, with the last output, and cleaned up', async () => {
    const slow = ({ context }) => {
      context.log({ level: 'info', message: 'loading the index' });
      return never();
    };
    const { add, runs } = harness({}, { slow });
    await expect(add('slow', { startup_timeout: 0.02 })).rejects.toThrow(
      /within 0.02 s.*loading the index/s,
    );
    expect(runs[0].closed).toBe(true);
  });

  test('cleanups run in reverse when connect throws, past one that fails', async () => {
    const order = [];
    const bad = ({ context }) => {
      context.defer(() => order.push(1));
      context.defer(() => Promise.reject(new Error('stuck')));
      context.defer(() => order.push('withdrawn'))();
      context.defer(() => order.push(3));
      throw new Error('broken');
    };
    const { add, warnings } = harness({}, { bad });
    await expect(add('bad')).rejects.toMatchObject({ code: 'START_FAILED', extension: 'bad' });
    expect(order).toEqual([3, 1]);
    expect(warnings).toEqual([expect.stringContaining('stuck')]);
  });

  test('one name added twice at once, or again unchanged, connects once', async () => {
    const { add, runs, manager } = harness();
    await Promise.all([add('a'), add('a')]);
    const version = manager.toolsVersion;
    await add('a', { timeout: 300, description: null });
    expect(runs).toHaveLength(1);
    expect(manager.toolsVersion).toBe(version);
  });

  test.each([
    [{ type: 'fak', name: 'a' }, /Did you mean "fake"/],
    [{ type: 'sse', name: 'a' }, /streamable_http/],
    [{ type: 'fake', name: 'a', timeout: 'soon' }, /timeout: expected a number of seconds/],
    [{ type: 'fake', name: 'a', tools: 7 }, /tools: /],
    [{ type: 'fake', name: ' ' }, /not blank/],
    [{ type: 'fake', name: 'a', container: { image: 'x' } }, /no launcher/],
    [null, /must be an object/],
  ])('%j is CONFIG_INVALID', async (config, message) => {
    const { manager, runs } = harness();
    await expect(manager.addExtension(config)).rejects.toMatchObject({
      code: 'CONFIG_INVALID',
      message: expect.stringMatching(message),
    });
    expect(runs).toEqual([]);
  });

  test('a batch reports each outcome and shows what it refused', async () => {
    const { manager } = harness();
    const outcomes = await manager.addExtensions([
      { type: 'fake', name: 'Team Notes' },
      { type: 'fake', name: 'teamnotes' },
      { type: 'x', name: 'unread', invalid: new ToolyardError('CONFIG_INVALID', 'line 3') },
    ]);
    expect(outcomes.map(({ error }) => error?.code)).toEqual([
      undefined,
      'NAME_CONFLICT',
      'CONFIG_INVALID',
    ]);
    expect(manager.status().map(({ state }) => state)).toEqual(['ready', 'failed', 'failed']);
    await manager.removeExtension('teamnotes');
    expect(manager.status().map(({ name }) => name)).toEqual(['Team Notes', 'unread']);
  });

  test('a transport of another contract version is refused', () => {
    expect(() => new ExtensionManager({ transports: [{ apiVersion: 2, type: 'new' }] })).toThrow(
      /apiVersion 2/,
    );
  });
});

describe('replacing', () => {
  test('the new one serves while the old one finishes its calls', async () => {
    const slow = deferred();
    const a = ({ config }) => ({
      callTool: async () => (config.description ? text('new') : slow.promise),
    });
    const { add, answer, runs } = harness({}, { a });
    await add('a');
    const inFlight = answer('a__echo');
    await add('a', { description: 'changed' });
    expect(await answer('a__echo')).toBe('new');
    expect(runs[0].closed).toBe(false);
    slow.resolve(text('old'));
    expect(await inFlight).toBe('old');
    await expect.poll(() => runs[0].closed).toBe(true);
  });

  test('the old one stays if the new one fails', async () => {
    const { add, answer, stateOf } = harness(
      {},
      { a: ({ config }) => config.description && Promise.reject(new Error('no')) },
    );
    await add('a');
    await expect(add('a', { description: 'changed' })).rejects.toMatchObject({
      code: 'START_FAILED',
    });
    expect([stateOf('a'), await answer('a__echo')]).toEqual(['ready', 'a/echo']);
  });

  test('a rotated secret restarts only its extension and bumps the version', async () => {
    const secrets = memorySecretStore({ TOKEN: 'first' });
    const { add, runs, manager } = harness({ secrets });
    const addBoth = () => Promise.all([add('a', { env_keys: ['TOKEN'] }), add('b')]);
    await addBoth();
    const version = manager.toolsVersion;
    await secrets.set('TOKEN', 'second');
    await addBoth();
    expect(runs.filter(({ name }) => name === 'a').map(({ context }) => context.env.TOKEN)).toEqual(
      ['first', 'second'],
    );
    expect(runs).toHaveLength(3);
    expect(manager.toolsVersion).toBeGreaterThan(version);
  });
});

describe('stopping', () => {
  test('removing while starting leaves nothing, even of a connect that ends late', async () => {
    const late = deferred();
    let closes = 0;
    const { add, manager, runs } = harness({}, { a: () => late.promise });
    const adding = add('a').catch((error) => error.code);
    await expect.poll(() => runs.length).toBe(1);
    const removing = manager.removeExtension('a');
    late.resolve({ close: async () => closes++ });
    await removing;
    expect([await adding, closes, runs[0].closed, manager.status()]).toEqual([
      'CANCELLED',
      1,
      true,
      [],
    ]);
  });

  test('removing fails calls in flight, unless it drains', async () => {
    const slow = deferred();
    const hold = () => ({ callTool: () => slow.promise });
    const { add, manager, answer } = harness({}, { a: hold, b: hold });
    await Promise.all([add('a'), add('b')]);
    const calls = Promise.all([answer('a__echo').catch((error) => error.code), answer('b__echo')]);
    await manager.removeExtension('a');
    const draining = manager.removeExtension('b', { drain: true });
    slow.resolve(text('done'));
    await draining;
    expect(await calls).toEqual(['OUTCOME_UNKNOWN', 'done']);
  });

  test('a disabled extension is unlisted and unavailable until it is enabled', async () => {
    const { add, manager, answer, runs } = harness();
    await add('a', { enabled: false });
    expect([runs, await names(manager)]).toEqual([[], []]);
    await manager.enableExtension('a');
    expect(await answer('a__echo')).toBe('a/echo');
    await manager.disableExtension('a');
    expect([runs[0].closed, await names(manager)]).toEqual([true, []]);
    await expect(answer('a__echo')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  });

  test('disabling does not wait for a start that would hang', async () => {
    const { add, manager, stateOf } = harness({}, { a: never });
    const adding = add('a').catch((error) => error.code);
    await manager.disableExtension('a');
    expect([await adding, stateOf('a')]).toEqual(['CANCELLED', 'stopped']);
  });

  test('a lazy extension starts on use, stops when idle, and comes back', async () => {
    const { add, answer, runs, stateOf, manager } = harness();
    await Promise.all([add('a', { lazy: true, idle_timeout: 0.02 }), add('other', { lazy: true })]);
    expect([stateOf('a'), runs]).toEqual(['idle', []]);
    await answer('a__echo');
    await expect.poll(() => runs[0].closed).toBe(true);
    expect(await answer('a__echo')).toBe('a/echo');
    expect(runs.map(({ name }) => name)).toEqual(['a', 'a']);
    expect(await names(manager)).toEqual(['a__echo', 'other__echo']);
  });

  test('a closed manager has stopped everything and takes nothing new', async () => {
    const { add, manager, runs, answer } = harness();
    await add('a');
    await manager[Symbol.asyncDispose]();
    expect(runs[0].closed).toBe(true);
    await expect(add('b')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    await expect(answer('a__echo')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  });
});

describe('crashing', () => {
  test('a call in flight has an unknown outcome, and the next one waits for the restart', async () => {
    const a = ({ context }) => ({
      callTool: async (_, { crash }) => {
        if (!crash) return text('served');
        context.closed(new Error('exit code 3'));
        return never();
      },
    });
    const { add, answer, manager } = harness({}, { a });
    await add('a');
    await expect(answer('a__echo', { crash: true })).rejects.toMatchObject({
      code: 'OUTCOME_UNKNOWN',
      message: expect.stringContaining('exit code 3'),
    });
    expect(await answer('a__echo')).toBe('served');
    expect(manager.status()[0].restarts).toBe(1);
  });

  test('a crash loop spends the budget and fails; a later call tries again', async () => {
    let broken = false;
    const { add, runs, stateOf, answer, manager } = harness(
      { restart: { delayMs: 1, attempts: 3 } },
      { a: () => broken && Promise.reject(new Error('still broken')) },
    );
    await add('a');
    broken = true;
    runs[0].context.closed(new Error('gone'));
    await expect.poll(() => stateOf('a')).toBe('failed');
    expect([runs.length, await names(manager)]).toEqual([4, ['a__echo']]);
    await expect(answer('a__echo')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    broken = false;
    expect(await answer('a__echo')).toBe('a/echo');
  });

  test('another try at an extension that hangs holds up no list', async () => {
    const { add, manager } = harness({ listWaitMs: 100 }, { a: never });
    await expect(add('a', { startup_timeout: 0.1 })).rejects.toThrow();
    const retry = manager.enableExtension('a').catch(({ code }) => code);
    const nextTick = new Promise((resolve) => setImmediate(resolve, 'held up'));
    expect(await Promise.race([names(manager), nextTick])).toEqual([]);
    expect(await retry).toBe('START_FAILED');
  });

  test('calls to a failed extension do not respawn it busily', async () => {
    const { add, runs, answer } = harness(
      { restart: { delayMs: 60_000 } },
      { a: () => Promise.reject(new Error('no')) },
    );
    await expect(add('a')).rejects.toThrow();
    for (let call = 0; call < 20; call++)
      await expect(answer('a__echo')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    expect(runs).toHaveLength(3);
  });

  test.each([
    [0, 'ready'],
    [60_000, 'failed'],
  ])('with steadyMs %i a second crash leaves it %s', async (steadyMs, state) => {
    const { add, runs, stateOf } = harness({ restart: { delayMs: 1, attempts: 1, steadyMs } });
    await add('a');
    runs[0].context.closed(new Error('gone'));
    await expect.poll(() => stateOf('a')).toBe('ready');
    runs[1].context.closed(new Error('gone'));
    await expect.poll(() => stateOf('a')).toBe(state);
  });
});
