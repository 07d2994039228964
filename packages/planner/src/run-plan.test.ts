import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { data, managerOf } from '../test/tools.js';
import { createPlan, runPlan } from './index.js';

test('runs independent steps at once, and passes only the linked fields', async () => {
  let release = () => {};
  const bothStarted = new Promise<void>((resolve) => {
    release = resolve;
  });
  const manager = await managerOf({
    left: { run: () => bothStarted.then(() => data({ page: { size: 0 }, secret: 1 })) },
    right: {
      run() {
        release();
        return { content: [{ type: 'text', text: '{"n": null}' }] };
      },
    },
    join: { needs: { a: 'x.left.page.size', b: 'x.right.n' } },
  });
  const saved = JSON.stringify(await createPlan(manager, { targets: ['x.join'] }));
  const { ok, steps } = await runPlan(manager, JSON.parse(saved));
  expect([ok, steps.at(-1)?.result?.structuredContent]).toEqual([true, { a: 0, b: null }]);
});

test('a failure stops only what depends on it', async () => {
  const manager = await managerOf({
    broken: { run: () => ({ content: [{ type: 'text', text: 'No luck' }], isError: true }) },
    next: { needs: { a: 'x.broken.a' } },
    last: { needs: { a: 'x.next.a' } },
    sound: { run: () => data({ a: 1 }) },
    lacking: { needs: { b: 'x.sound.b' } },
  });
  const onStep = vi.fn();
  const outcome = await runPlan(
    manager,
    await createPlan(manager, { targets: ['x__last', 'x__lacking'] }),
    { onStep },
  );
  expect(outcome).toMatchObject({
    ok: false,
    steps: [
      { status: 'failed', error: { code: 'TOOL_ERROR', message: 'No luck' } },
      { status: 'skipped', blockedBy: ['x__broken'] },
      { status: 'skipped', blockedBy: ['x__next'] },
      { status: 'ok', result: { structuredContent: { a: 1 } } },
      { status: 'failed', error: { message: expect.stringContaining('has no field b') } },
    ],
  });
  expect(onStep).toHaveBeenCalledTimes(5);
});

test('cancelling keeps the finished results', async () => {
  const stop = new AbortController();
  const manager = await managerOf({ quick: {}, slow: { run: () => new Promise(() => {}) } });
  const plan = await createPlan(manager, { targets: ['x__quick', 'x__slow'] });
  const { steps } = await runPlan(manager, plan, {
    signal: stop.signal,
    onStep: () => stop.abort(),
  });
  expect(steps).toMatchObject([{ status: 'ok' }, { error: { code: 'CANCELLED' } }]);
});

test('opens a saved plan, and calls nothing of one that cannot run as a whole', async () => {
  const run = vi.fn(() => data({ body: 'Hello' }));
  const manager = await managerOf({ fetch: { run }, shorten: { takes: { text: 'string' } } });
  const saved = JSON.parse(
    readFileSync(new URL('../test/stored/plan-v1.json', import.meta.url), 'utf8'),
  );
  const unsound = [
    await createPlan(manager, { targets: ['x__fetch', 'x__shorten'] }),
    { ...saved, version: 2 },
    { ...saved, steps: saved.steps.toReversed() },
    { version: 1 },
  ];
  for (const plan of unsound)
    await expect(runPlan(manager, plan)).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
  expect(run).not.toHaveBeenCalled();
  expect((await runPlan(manager, saved)).steps[1]?.args).toEqual({ text: 'Hello' });
});
