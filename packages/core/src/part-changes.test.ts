import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { deferred, harness, names, text, tool } from '../test/fakes.js';
import { ExtensionManager } from './index.js';

/** Middleware that adds its label to the answer, so that the order shows. */
const labelling = (label) => async (_, next) => text(`${label}(${(await next()).content[0].text})`);

const transport = (answer, call = async () => text(answer)) => ({
  apiVersion: 1,
  type: 'other',
  config: z.object({}),
  connect: async () => ({ listTools: async () => [tool('echo')], callTool: call, close() {} }),
});

describe('guards and middleware', () => {
  test('a guard holds at once for lists, calls and launches, until it is removed', async () => {
    const { manager, add, answer, runs } = harness();
    await add('a');
    expect(await names(manager)).toEqual(['a__echo']);
    const changed = vi.fn();
    manager.on('tools', changed);
    const refuse = () => Promise.reject(new Error('no'));
    const remove = manager.use({ guards: [{ list: () => [], launch: refuse }] });
    expect([await names(manager), changed.mock.calls.length]).toEqual([[], 1]);
    await expect(answer('a__echo')).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await expect(runs[0].context.guardLaunch({})).rejects.toMatchObject({ code: 'BLOCKED' });
    void remove();
    expect([await answer('a__echo'), await names(manager)]).toEqual(['a/echo', ['a__echo']]);
    expect(runs).toHaveLength(1);
  });

  test('parts go last, and a replacement keeps the place of what it replaces', async () => {
    const { manager, add, answer } = harness({ middleware: [labelling('first')] });
    await add('a');
    const reserved = manager.use({});
    manager.use({ middleware: [labelling('last')] });
    const remove = manager.use({ middleware: [labelling('middle')] }, { replace: reserved });
    await reserved();
    expect(await answer('a__echo')).toBe('first(middle(last(a/echo)))');
    await Promise.all([remove(), remove()]);
    expect(await answer('a__echo')).toBe('first(last(a/echo))');
  });

  test("a middleware's own tools come and go with it", async () => {
    const { manager } = harness();
    expect(await names(manager)).toEqual([]);
    const tools = [{ definition: tool('more'), call: async () => text('') }];
    const remove = manager.use({ middleware: [Object.assign(labelling('x'), { tools })] });
    expect(await names(manager)).toEqual(['more']);
    await remove();
    expect(await names(manager)).toEqual([]);
  });

  test('a call keeps its middleware, whose cleanup waits for that call alone', async () => {
    const slow = deferred();
    const cleanup = vi.fn();
    const { manager, add, answer } = harness();
    await add('a');
    manager.use({
      middleware: [(call, next) => Promise.resolve(call.args.wait).then(() => next())],
    });
    const attach = ({ defer }) => defer(cleanup);
    const remove = manager.use({ middleware: [Object.assign(labelling('old'), { attach })] });
    const before = answer('a__echo', { wait: slow.promise });
    const removing = remove();
    answer('a__echo', { wait: deferred().promise }).catch(() => 'cancelled by closing');
    expect([await answer('a__echo'), cleanup.mock.calls]).toEqual(['a/echo', []]);
    slow.resolve();
    await removing;
    expect([await before, cleanup.mock.calls.length]).toEqual(['old(a/echo)', 1]);
  });

  test('a part that stays is attached once, and cleaned up when the manager closes', async () => {
    const cleanup = vi.fn();
    const guard = { attach: vi.fn(({ defer }) => defer(cleanup)) };
    const { manager } = harness();
    manager.use({ guards: [guard] }, { replace: manager.use({ guards: [guard] }) });
    await manager.ready();
    expect([guard.attach.mock.calls.length, cleanup.mock.calls.length]).toEqual([1, 0]);
    await manager.close();
    expect(cleanup).toHaveBeenCalledOnce();
    expect(() => manager.use({})).toThrow(/closed/);
  });

  test('parts that cannot be used change nothing', async () => {
    const cleanup = vi.fn();
    const { manager, add, answer } = harness();
    await add('a');
    const replace = manager.use({ middleware: [labelling('kept')] });
    const broken = {
      attach() {
        throw new Error('broken');
      },
    };
    const guards = [{ attach: ({ defer }) => defer(cleanup), list: () => [] }, broken];
    expect(() => manager.use({ guards }, { replace })).toThrow('broken');
    const twin = { ...transport(''), type: 'fake' };
    expect(() => manager.use({ transports: [twin] }, { replace })).toThrow(/Two transports/);
    expect(() => manager.use({}, { replace: async () => {} })).toThrow(
      /"replace" and "before" take/,
    );
    expect(await answer('a__echo')).toBe('kept(a/echo)');
    await expect.poll(() => cleanup.mock.calls.length).toBe(1);
  });
});

describe('transports', () => {
  test('an entry that waited for its transport starts when that comes, and fails when it goes', async () => {
    const slow = deferred();
    const { manager, answer, stateOf } = harness();
    await manager.addExtensions([{ type: 'other', name: 'a' }]);
    expect(stateOf('a')).toBe('failed');
    const remove = manager.use({ transports: [transport('', () => slow.promise)] });
    await manager.ready();
    const inFlight = answer('a__echo');
    const removing = remove();
    expect(manager.status()).toMatchObject([
      { state: 'failed', error: { code: 'CONFIG_INVALID' } },
    ]);
    slow.resolve(text('finished'));
    await removing;
    expect([await inFlight, await names(manager)]).toEqual(['finished', []]);
    manager.use({ transports: [transport('back')] });
    expect(await answer('a__echo')).toBe('back');
  });

  test('replacing one moves its extensions over, and leaves disabled ones and other types alone', async () => {
    const { manager, add, answer, runs, stateOf } = harness();
    const replace = manager.use({ transports: [transport('old')] });
    await Promise.all([add('a', { type: 'other' }), add('off', { type: 'other' }), add('b')]);
    await manager.disableExtension('off');
    manager.use({ transports: [transport('new')] }, { replace });
    await expect.poll(() => answer('a__echo')).toBe('new');
    expect([stateOf('off'), runs.length]).toEqual(['stopped', 1]);
    await manager.enableExtension('off');
    expect(await answer('off__echo')).toBe('new');
  });
});

test('the last model and container count, and running extensions move into the container', async () => {
  const [first, second] = [{ complete() {} }, { complete() {} }];
  const { manager, add, runs } = harness({ model: first });
  await add('a');
  const container = { image: 'tools' };
  const remove = manager.use({ model: second, container, launchers: { container: {} } });
  expect(manager.model).toBe(second);
  await expect.poll(() => runs[0].closed).toBe(true);
  await remove();
  expect(manager.model).toBe(first);
  await expect.poll(() => runs[1].closed).toBe(true);
  expect(runs.map(({ context }) => context.container)).toEqual([undefined, container, undefined]);
});

test('a warning goes to onUnheardWarning only while nobody listens', async () => {
  const [unheard, heard] = [[], []];
  const manager = new ExtensionManager({
    onUnheardWarning: ({ message }) => unheard.push(message),
  });
  const warn = (message) => manager.use({ guards: [{ attach: (given) => given.warn(message) }] });
  warn('one');
  const stop = manager.on('warning', ({ message }) => heard.push(message));
  warn('two');
  stop();
  warn('three');
  expect([unheard, heard]).toEqual([['one', 'three'], ['two']]);
});

test('parts can go before earlier ones', async () => {
  const { manager, add, answer } = harness();
  await add('a');
  const before = manager.use({ middleware: [labelling('last')] });
  for (const label of ['one', 'two']) manager.use({ middleware: [labelling(label)] }, { before });
  expect(await answer('a__echo')).toBe('one(two(last(a/echo)))');
});

test.each([
  [{ call() {} }],
  [{ guard: [{}] }],
  [{ guards: {} }],
  [{ guards: [() => ({})] }],
  [{ middleware: [{}] }],
  [labelling('alone')],
  [undefined],
])('%o is refused, since it would guard nothing', (parts) => {
  expect(() => harness().manager.use(parts)).toThrow(/use takes transports, guards/);
});

test('a part whose attach threw is attached anew, and cleanup waits for no older call', async () => {
  const { manager, add, answer } = harness(
    {},
    { a: () => ({ callTool: () => deferred().promise }) },
  );
  await add('a');
  answer('a__echo').catch(() => 'cancelled by closing');
  const cleanup = vi.fn();
  const attach = vi.fn(({ defer }) => {
    defer(cleanup);
    if (attach.mock.calls.length === 1) throw new Error('not yet');
  });
  const guards = [{ attach }];
  expect(() => manager.use({ guards })).toThrow('not yet');
  await manager.use({ guards })();
  expect([attach.mock.calls.length, cleanup.mock.calls.length]).toEqual([2, 2]);
});

test('an extension that cannot start in the new container does not go on without it', async () => {
  const a = ({ context }) => context.container && Promise.reject(new Error('no image'));
  const { manager, add, answer, runs } = harness({}, { a });
  await add('a');
  manager.use({ container: { image: 'tools' }, launchers: { container: {} } });
  await expect(answer('a__echo')).rejects.toThrow('no image');
  await expect(manager.restartExtension('a')).rejects.toThrow('no image');
  expect(runs.filter(({ context }) => !context.container)).toMatchObject([{ closed: true }]);
});

test('removing an extension cuts short the drain that its transport began', async () => {
  const { manager, add, answer } = harness();
  const remove = manager.use({ transports: [transport('', () => deferred().promise)] });
  await add('a', { type: 'other' });
  const calling = answer('a__echo').catch(({ code }) => code);
  await Promise.all([remove(), manager.removeExtension('a')]);
  expect([await calling, manager.status()]).toEqual(['OUTCOME_UNKNOWN', []]);
});
