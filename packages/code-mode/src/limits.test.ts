import { expect, test } from 'vitest';
import { shed, textOf } from '../test/shed.js';
import { codeMode, type ScriptLimits } from './index.js';
import { WorkClock } from './work-clock.js';

const BRIEF = { cpuMs: 20 };
const SMALL = { memoryBytes: 4 * 2 ** 20, cpuMs: 30_000 };

test.for<[string, ScriptLimits, RegExp]>([
  ['for (;;) try { for (;;); } catch {}', BRIEF, /CPU time limit of 20 ms/],
  ['for (;;) await null;', BRIEF, /CPU time limit/],
  ['return /(a+)+$/.test("a".repeat(60) + "b")', BRIEF, /CPU time limit/],
  ['return { toJSON() { for (;;); } }', BRIEF, /CPU time limit/],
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
    'await tools.shed__echo({ a: "x".repeat(8e6) })',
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

test('what is cut short does not end in half a character', async () => {
  const { run } = await shed({ limits: { outputChars: 101 } });
  const emoji = '😀'.repeat(1100);
  for (const code of [`console.log('${emoji}')`, `throw 'x${emoji}'`])
    expect(textOf(await run(code))).not.toMatch(/\p{Surrogate}/u);
});

test('no call is made past the limit, although the script catches errors', async () => {
  const { run, received } = await shed({ limits: { calls: 70 } });
  const result = await run('for (let n = 1; ; n++) try { await tools.shed__echo({ n }) } catch {}');
  expect(textOf(result)).toMatch(/limit of 70 tool calls.*10 more: 10 of shed__echo.*"n":70/s);
  expect(received).toHaveLength(70);
});

test('a script that cannot be interrupted is ended, and one that waits as long is not', async () => {
  const { run, held } = await shed({ limits: { cpuMs: 300, callsAtOnce: 2 } });
  const running = run('return (await Promise.all([1, 2, 3].map(() => tools.shed__hold()))).length');
  await expect.poll(() => held.length).toBe(2);
  const stuck = await run('return "a".repeat(4e6).indexOf("a".repeat(2e6) + "b")');
  expect(textOf(stuck)).toMatch(/CPU time limit/);
  expect(held).toHaveLength(2);
  for (const { release } of held) release();
  await expect.poll(() => held.length).toBe(3);
  held[2]?.release();
  expect(textOf(await running)).toBe('3');
});

test('time in which the process does not get to run is no work', () => {
  let now = 0;
  const clock = new WorkClock(() => now);
  now += 3_600_000;
  expect(clock.lap()).toBeLessThan(60_000);
  expect(clock.lap()).toBe(0);
});

test('a script that replaces built-ins sends only what it has built, and no more at once', async () => {
  const { run, received } = await shed({ limits: { callsAtOnce: 1 } });
  const result =
    await run(`Map.prototype.get = () => ({ name: 'shed__fail', args: '{}', error: {} });
    let answer;
    Error.prepareStackTrace = (_, sites) => { answer ??= sites[1]?.getFunction(); return '' };
    const first = tools.shed__echo();
    JSON.parse = () => { answer = undefined; new Error(); return {} };
    await first;
    const found = answer;
    found(0, true, '{}');
    await Promise.all([tools.shed__whoami(), tools.shed__photo()]);`);
  expect(textOf(result)).toMatch(/interfered/);
  expect(received).toEqual(['echo {}', 'whoami {}']);
});

test('a script that spins while a call is pending ends, and the call with it', async () => {
  const { run, held } = await shed({ limits: { cpuMs: 300 } });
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
