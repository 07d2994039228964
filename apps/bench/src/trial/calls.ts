import { blobText, toolName } from '../servers/fixture.js';
import { median } from '../statistics.js';
import { checkText } from './checks.js';
import type { Call, Contender } from './contender.js';
import type { Figures, Fleet } from './job.js';
import { toolOf } from './servers.js';

// V8 optimises by the count of calls, so a fixed time would leave the slower contenders cold.
const WARM_UP_CALLS = 15_000;
const LONGEST_WARM_UP_MS = 8000;
const TIMED_MS = 250;
const IN_FLIGHT = 64;
const TURNS = 40;
const QUICK_TURNS = 3;
const CALLS_IN_A_TURN = 200;

/** One call after another. */
export function timeLatency(
  open: () => Promise<Contender>,
  _: Fleet,
  quick = false,
): Promise<Figures> {
  return withTool(open, 'echo', async (echo) => ({ callUs: await warmLatency(echo, quick) }));
}

/** One call after another, and then many at a time. */
export function timeCalls(
  open: () => Promise<Contender>,
  _: Fleet,
  quick = false,
): Promise<Figures> {
  return withTool(open, 'echo', async (echo) => {
    const callUs = await warmLatency(echo, quick);
    await throughput(echo, TIMED_MS / 2);
    return { callUs, callsPerSecond: await throughput(echo, TIMED_MS) };
  });
}

/** Two processes differ by more than is to be measured, so both kinds of call take turns in one. */
export function timeTurns(
  open: () => Promise<Contender>,
  _: Fleet,
  quick = false,
): Promise<Figures> {
  return withTool(open, 'echo', async (echo, contender) => {
    const baseline = await contender.baseline?.('server0', toolName(0, 'echo'));
    if (!baseline) throw new Error('It has no baseline to take turns with.');
    await warmLatency(baseline, quick);
    const callUs = await warmLatency(echo, quick);
    const turn = (call: Call): Promise<number> => latency(call, TIMED_MS, CALLS_IN_A_TURN);
    const ratios: number[] = [];
    while (ratios.length < (quick ? QUICK_TURNS : TURNS))
      ratios.push((await turn(echo)) / (await turn(baseline)));
    return { callUs, turnRatio: median(ratios) };
  });
}

/** One call whose result is the fleet's blob. */
export function timeLargeResult(open: () => Promise<Contender>, fleet: Fleet): Promise<Figures> {
  return withTool(open, 'blob', async (blob) => {
    const start = performance.now();
    const result = await blob({});
    const largeResultMs = performance.now() - start;
    checkText(result, blobText(fleet.blobBytes ?? 0));
    return { largeResultMs };
  });
}

async function withTool(
  open: () => Promise<Contender>,
  tool: 'echo' | 'blob',
  measure: (call: Call, contender: Contender) => Promise<Figures>,
): Promise<Figures> {
  const contender = await open();
  await contender.list();
  // What a library loads on its first call belongs to no figure here.
  checkText(await (await toolOf(contender, 'echo'))({ text: 'first' }), 'first');
  const figures = await measure(await toolOf(contender, tool), contender);
  await contender.close();
  return figures;
}

async function warmLatency(echo: Call, quick: boolean): Promise<number> {
  if (quick) return latency(echo, TIMED_MS, CALLS_IN_A_TURN);
  await latency(echo, LONGEST_WARM_UP_MS, WARM_UP_CALLS);
  return latency(echo, TIMED_MS);
}

/** The median time of a call in µs, one after another. */
export async function latency(
  echo: Call,
  forMs: number,
  mostCalls = Number.POSITIVE_INFINITY,
): Promise<number> {
  const times: number[] = [];
  const until = performance.now() + forMs;
  for (let end = 0; end < until && times.length < mostCalls; ) {
    const args = { text: `call ${times.length}` };
    const start = performance.now();
    const result = await echo(args);
    end = performance.now();
    times.push(end - start);
    checkText(result, args.text);
  }
  return median(times) * 1000;
}

/** Calls a second, with so many at a time. */
export async function throughput(echo: Call, forMs: number, inFlight = IN_FLIGHT): Promise<number> {
  const start = performance.now();
  let calls = 0;
  async function keepCalling(): Promise<void> {
    while (performance.now() - start < forMs) {
      const text = `call ${calls++}`;
      checkText(await echo({ text }), text);
    }
  }
  await Promise.all(Array.from({ length: inFlight }, keepCalling));
  return (calls * 1000) / (performance.now() - start);
}
