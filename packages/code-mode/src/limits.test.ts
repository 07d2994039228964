import { sleep } from '@toolyard/core/timing';
import { expect, test } from 'vitest';
import { shed, textOf } from '../test/shed.js';
import { codeMode, type ScriptLimits } from './index.js';

const BRIEF = { cpuMs: 100 };
const SMALL = { memoryBytes: 4 * 2 ** 20, cpuMs: 30_000 };

test.for<[string, ScriptLimits, RegExp]>([
  ['for (;;) try { for (;;); } catch {}', BRIEF, /CPU time limit of 100 ms/],
  ['for (;;) await null;', BRIEF, /CPU time limit/],
  ['return /(a+)+$/.test("a".repeat(60) + "b")', BRIEF, /CPU time limit/],
  ['return { toJSON() { for (;;); } }', BRIEF, /CPU time limit/],
  // One built-in that QuickJS cannot interrupt.
  ['return "a".repeat(4e6).indexOf("a".repeat(2e6) + "b")', BRIEF, /CPU time limit/],
  ['await new Promise(() => {})', {}, /can never settle/],
  ['const a = []; for (;;) try { a.push(new Uint8Array(1e5)) } catch {}', SMALL, /memory.*4 MiB/],
  ['let a; for (;;) a = { a };', SMALL, /out of memory/],
  ['await tools.shed__long({ chars: 2e6 })', SMALL, /TOO_LARGE.*These calls ran/s],
  ['const f = () => f() + 1;\nf()', {}, /call stack.*line 1.*stack limit/s],
  [
    'for (;;) console.log("x".repeat(99))',
    { outputChars: 1000 },
    /^[^x]*logged too much.{0,1300}$/s,
  ],
  ['return "x".repeat(1e6)', {}, /^[^x]*returned too much.{0,2300}$/s],
  [
    'await tools.shed__echo({ a: "x".repeat(9e6) })',
    { cpuMs: 30_000 },
    /limit of 8000000.*No tool/s,
  ],
])('a limit ends %j, and the next script runs', async ([code, limits, said]) => {
  const { run, manager } = await shed({ limits });
  const result = await run(code);
  expect(textOf(result)).toMatch(said);
  expect(result.isError).toBe(true);
  expect(textOf(await codeMode(manager).callTool('run_code', { code: 'return 1' }))).toBe('1');
});

test('no call is made past the limit, although the script catches errors', async () => {
  const { run, received } = await shed({ limits: { calls: 70 } });
  const result = await run('for (let n = 1; ; n++) try { await tools.shed__echo({ n }) } catch {}');
  expect(textOf(result)).toMatch(/limit of 70 tool calls.*10 more: 10 of shed__echo.*"n":70/s);
  expect(received).toHaveLength(70);
});

test('calls take turns, and waiting is not the script’s own time', async () => {
  const { run, held } = await shed({ limits: { cpuMs: 1000, callsAtOnce: 2 } });
  const running = run('return (await Promise.all([1, 2, 3].map(() => tools.shed__hold()))).length');
  await expect.poll(() => held.length).toBe(2);
  // Longer than the limit and the host's grace together.
  await sleep(2200);
  expect(held).toHaveLength(2);
  for (const { release } of held) release();
  await expect.poll(() => held.length).toBe(3);
  held[2]?.release();
  expect(textOf(await running)).toBe('3');
});

test('a script that spins while a call is pending ends, and the call with it', async () => {
  const { run, held } = await shed({ limits: { cpuMs: 500 } });
  const result = await run('tools.shed__hold();\nfor (;;);');
  expect(textOf(result)).toMatch(/CPU time limit.*unknown.*shed__hold/s);
  expect(held[0]?.call.signal.aborted).toBe(true);
});

test('an endless loop holds neither the host nor another script', async () => {
  const { run, received } = await shed({ limits: { cpuMs: 600_000 } });
  const controller = new AbortController();
  const spinning = run('tools.shed__echo(); for (;;);', { signal: controller.signal });
  await expect.poll(() => received.length).toBe(1);
  expect(textOf(await run('return 1'))).toBe('1');
  controller.abort();
  await expect(spinning).rejects.toMatchObject({ code: 'CANCELLED' });
});

test('one caller cannot take every place, whichever view it uses', async () => {
  const { manager, held } = await shed();
  const run = (id: string, limits: ScriptLimits = {}) =>
    codeMode(manager.scope({ caller: { id } }), { limits: { scripts: 2, ...limits } }).callTool(
      'run_code',
      { code: 'await tools.shed__hold()' },
    );
  const running = [run('u1'), run('u1'), run('u2'), run('u3')];
  const callers = () => held.map(({ call }) => call.caller?.id);
  await expect.poll(() => callers().sort()).toEqual(['u1', 'u2']);
  expect(textOf(await run('u4', { waitMs: 1 }))).toMatch(/^Too many scripts.*No tool was called/s);
  held.find(({ call }) => call.caller?.id === 'u2')?.release();
  await expect.poll(() => callers()[2]).toBe('u3');
  for (const { release } of held) release();
  await expect.poll(() => callers()[3]).toBe('u1');
  held[3]?.release();
  await Promise.all(running);
});

test('a limit that cannot be held is refused', async () => {
  const { manager } = await shed();
  expect(() => codeMode(manager, { limits: { cpuMs: Number.NaN } })).toThrow(/limits.cpuMs/);
  expect(() => codeMode(manager, { limits: Object({ timeout: 1 }) })).toThrow(/no limit "timeout"/);
});
