import { getEventListeners } from 'node:events';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { deferred, harness, names, never, text, tool } from '../../test/fakes.js';
import { ToolyardError } from '../index.js';

/** A manager whose one tool, `a__echo`, is this function. */
async function withTool(run, options = {}, config = {}) {
  const parts = harness(options, {
    a: ({ context }) => ({ callTool: async (_, args, call) => run(args, call, context) }),
  });
  await parts.add('a', config);
  return parts;
}

afterEach(() => vi.useRealTimers());

describe('notifications and cancellation', () => {
  test('calls at once each get their own notifications, in order', async () => {
    const { manager } = await withTool(async ({ label }, { notify }) => {
      for (const progress of [1, 2]) notify({ type: 'progress', progress, message: await label });
      notify({ type: 'log', level: 'info', message: label });
      return text(label);
    });
    for (const [label, { notifications }] of ['x', 'y'].map((label) => [
      label,
      manager.dispatchToolCall('a__echo', { label }),
    ])) {
      const seen = [];
      for await (const { type, progress, message } of notifications)
        seen.push([type, progress, message]);
      expect(seen).toEqual([
        ['progress', 1, label],
        ['progress', 2, label],
        ['log', undefined, label],
      ]);
    }
  });

  test('aborting tells the tool and its nested calls, and leaves no listener', async () => {
    const signals = [];
    const { manager } = await withTool(({ inner }, call) => {
      signals.push(call.signal);
      return inner ? never() : call.callTool('a__echo', { inner: true });
    });
    const controller = new AbortController();
    const calls = Array.from({ length: 20 }, () =>
      manager.callTool('a__echo', {}, { signal: controller.signal }).catch(({ code }) => code),
    );
    expect(getEventListeners(controller.signal, 'abort')).toHaveLength(1);
    controller.abort();
    expect(new Set(await Promise.all(calls))).toEqual(new Set(['CANCELLED']));
    expect(signals.filter(({ aborted }) => aborted)).toHaveLength(40);
    expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
    await expect(
      manager.callTool('a__echo', {}, { signal: controller.signal }),
    ).rejects.toMatchObject({ code: 'CANCELLED' });
    expect(signals).toHaveLength(40);
  });

  test('a listener that throws becomes a warning', async () => {
    const { manager, answer, warnings } = await withTool(() => text('fine'));
    manager.on('call', () => {
      throw new Error('bad listener');
    });
    expect(await answer('a__echo')).toBe('fine');
    expect(warnings).toEqual([expect.stringContaining('bad listener')]);
  });
});

describe('timeouts', () => {
  async function hangingCall(config, options, managerOptions = {}) {
    const seen = {};
    const { manager } = await withTool(
      (_, call, context) => {
        Object.assign(seen, { call, context });
        return never();
      },
      managerOptions,
      config,
    );
    vi.useFakeTimers();
    manager.callTool('a__echo', {}, options).catch((error) => Object.assign(seen, { error }));
    return seen;
  }

  test('progress renews the timeout, with no listener, up to the ceiling', async () => {
    const seen = await hangingCall({ timeout: 10, max_timeout: 60 });
    for (let progress = 0; progress < 6; progress++) {
      await vi.advanceTimersByTimeAsync(9000);
      seen.call.notify({ type: 'progress', progress });
    }
    expect(seen.error).toBeUndefined();
    await vi.advanceTimersByTimeAsync(6001);
    expect(seen.error).toMatchObject({
      code: 'TIMEOUT',
      extension: 'a',
      message: expect.stringContaining('max_timeout'),
    });
    expect(seen.call.signal.reason).toBe(seen.error);
  });

  test("the caller's timeout replaces the extension's", async () => {
    const seen = await hangingCall({ timeout: 1 }, { timeoutMs: 5000 });
    expect(seen.call.deadline).toBe(Date.now() + 5000);
    await vi.advanceTimersByTimeAsync(4900);
    expect(seen.error).toBeUndefined();
    await vi.advanceTimersByTimeAsync(200);
    expect(seen.error.code).toBe('TIMEOUT');
  });

  test("the timeout rests while a person is asked, through the call's own handler", async () => {
    const person = deferred();
    const seen = await hangingCall(
      { timeout: 1 },
      { handlers: { elicitation: () => person.promise } },
      { handlers: { elicitation: () => ({ action: 'decline' }) } },
    );
    expect(Object.keys(seen.context.handlers)).toEqual(['elicitation']);
    const asked = seen.context.handlers.elicitation({}, seen.call);
    await vi.advanceTimersByTimeAsync(30_000);
    person.resolve({ action: 'accept' });
    expect([await asked, seen.error]).toEqual([{ action: 'accept' }, undefined]);
    expect(await seen.context.handlers.elicitation({})).toEqual({ action: 'decline' });
    await vi.advanceTimersByTimeAsync(1001);
    expect(seen.error.code).toBe('TIMEOUT');
  });
});

describe('results', () => {
  test('fields trim structured content and the text that repeats it', async () => {
    const whole = { id: 1, rows: [{ a: 1, b: 2 }], big: 'x' };
    const { manager } = await withTool(() => ({
      ...text(JSON.stringify(whole, null, 2)),
      structuredContent: whole,
      later: true,
    }));
    const kept = { id: 1, rows: [{ b: 2 }] };
    expect(await manager.callTool('a__echo', {}, { fields: ['id', 'rows.b'] })).toEqual({
      ...text(JSON.stringify(kept)),
      structuredContent: kept,
      later: true,
    });
  });

  test.each([[() => 'text'], [() => Promise.reject(new Error('odd'))]])(
    'what is no result is a PROTOCOL error',
    async (run) => {
      const { manager } = await withTool(run);
      await expect(manager.callTool('a__echo')).rejects.toMatchObject({
        code: 'PROTOCOL',
        extension: 'a',
      });
      await expect(manager.callTool('a__echo', [])).rejects.toMatchObject({
        code: 'INVALID_ARGUMENTS',
      });
    },
  );
});

describe('guards', () => {
  test('what one guard leaves out, a later one cannot bring back or call', async () => {
    const hide = {
      list(tools, { caller, explain }) {
        for (const each of tools) explain(each, 'admins only');
        return caller && !caller.roles?.includes('admin') ? [] : tools;
      },
    };
    const restore = { list: () => [{ ...tool('a__echo'), extension: 'a', originalName: 'echo' }] };
    const { add, manager, answer, runs } = harness({ guards: [hide, restore] });
    await add('a');
    const caller = { id: 'guest' };
    expect(await names(manager, { caller })).toEqual([]);
    await expect(answer('a__echo', {}, { caller })).rejects.toMatchObject({
      code: 'FORBIDDEN',
      message: 'admins only',
    });
    await expect(answer('a__ecko', {}, { caller })).rejects.toMatchObject({
      details: { suggestions: [] },
    });
    expect(runs[0].calls).toEqual([]);
    expect(await answer('a__echo', {}, { caller: { id: 'root', roles: ['admin'] } })).toBe(
      'a/echo',
    );
  });

  test('views are memoised by roles and tenant until the rules change; a failing guard fails closed', async () => {
    let attachment;
    const list = vi.fn((tools) => tools);
    const { add, manager } = harness({
      guards: [
        {
          list,
          attach: (given) => {
            attachment = given;
          },
        },
      ],
    });
    await add('a');
    await manager.listTools({ caller: { id: 'one', roles: ['x', 'y'] } });
    await manager.listTools({ caller: { id: 'two', roles: ['y', 'x'] } });
    expect(list).toHaveBeenCalledTimes(1);
    attachment.rulesChanged();
    list.mockRejectedValueOnce(new Error('store down'));
    expect(await names(manager)).toEqual([]);
    expect(await names(manager)).toEqual(['a__echo']);
  });

  test("another tenant's tool does not exist", async () => {
    const { add, manager, answer } = harness(
      {},
      {
        a: () => ({
          listTools: async () => [tool('x', { _meta: { 'toolyard/tenants': ['north'] } })],
        }),
      },
    );
    await add('a');
    expect(await names(manager, { caller: { id: '1', tenant: 'north' } })).toEqual(['a__x']);
    expect(await names(manager, { caller: { id: '2' } })).toEqual([]);
    await expect(
      answer('a__x', {}, { caller: { id: '3', tenant: 'south' } }),
    ).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
  });
});

describe('middleware', () => {
  test('a redirect or new arguments meet the guards again, and only a redirect reaches a hidden tool', async () => {
    const guard = {
      call({ name, args }) {
        if (name === 'secret__echo' || args.bad) throw new ToolyardError('FORBIDDEN', 'no');
      },
    };
    const redirect = Object.assign((call, next) => next(call.args.change), {
      hides: ({ extension }) => extension === 'canary',
    });
    const { add, manager, answer } = harness({ guards: [guard], middleware: [redirect] });
    await Promise.all(['a', 'canary', 'secret'].map((name) => add(name)));
    expect(await names(manager)).toEqual(['a__echo', 'secret__echo']);
    expect(await answer('a__echo', { change: { name: 'canary__echo' } })).toBe('canary/echo');
    await expect(answer('canary__echo')).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
    await expect(answer('a__echo', { change: { name: 'secret__echo' } })).rejects.toMatchObject({
      code: 'FORBIDDEN',
    });
    await expect(answer('a__echo', { change: { args: { bad: true } } })).rejects.toMatchObject({
      code: 'FORBIDDEN',
    });
  });

  test('a tool whose extension never loaded meets it as UNAVAILABLE', async () => {
    const fallback = (_, next) =>
      next().catch((error) => error.code === 'UNAVAILABLE' && next({ name: 'b__echo' }));
    const { manager, answer } = harness(
      { middleware: [fallback] },
      { a: () => Promise.reject(new Error('no')) },
    );
    const events = [];
    manager.on('call', (event) => events.push(event));
    await manager.addExtensions([
      { type: 'fake', name: 'a' },
      { type: 'fake', name: 'b' },
    ]);
    expect(await answer('a__echo')).toBe('b/echo');
    expect(events).toMatchObject([
      { tool: 'a__echo', redirectedTo: 'b__echo', extension: 'b', outcome: 'ok' },
    ]);
  });

  test('it may offer tools of its own', async () => {
    const own = Object.assign((_, next) => next(), {
      tools: [{ definition: tool('more'), call: async () => text('the rest') }],
    });
    const { manager, answer } = harness({ middleware: [own] });
    expect([await names(manager), await answer('more'), manager.status()]).toEqual([
      ['more'],
      'the rest',
      [],
    ]);
  });
});

test('guards that need no wait let a call through at once, with the object that it was given', async () => {
  const args = {};
  const { manager } = await withTool(
    (given, { caller }) => text(`${given === args} ${given.id} ${caller.id}`),
    { guards: [{ list: (tools) => tools, call() {} }] },
  );
  await manager.listTools({ caller: { id: 'x' } });
  const options = {};
  const calls = ['x', 'y'].map((id) => {
    args.id = id;
    options.caller = { id };
    return manager.callTool('a__echo', args, options);
  });
  expect(await Promise.all(calls)).toEqual([text('true x x'), text('true y y')]);
});

test('an argument named __proto__ stays an argument', async () => {
  const { manager } = await withTool((args) => text(JSON.stringify(args)));
  const json = '{"__proto__":{"a":[1,null]}}';
  expect(await manager.callTool('a__echo', JSON.parse(json))).toEqual(text(json));
});

test('a retry does not reach a hidden tool whose name was only guessed', async () => {
  let starts = 0;
  const a = () =>
    ++starts < 3
      ? Promise.reject(new Error('not yet'))
      : { listTools: async () => [tool('secret', { _meta: { 'toolyard/hidden': true } })] };
  const { add, answer } = harness({ middleware: [(_, next) => next().catch(() => next())] }, { a });
  await expect(add('a')).rejects.toThrow();
  await expect(answer('a__secret')).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
});
