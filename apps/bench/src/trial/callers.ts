import { readdirSync } from 'node:fs';
import { median } from '../statistics.js';
import type { Contender } from './contender.js';
import type { Figures, Fleet } from './job.js';
import { heapKept, untilIdle } from './quiet.js';

const KB = 1000;
/** Starts are compared, and callers are evicted, by this share of all. */
const SHARE = 0.25;

/** What each caller with a running instance costs, and what stays of one that was evicted. */
export async function weighCallers(
  open: () => Promise<Contender>,
  { callers = 1 }: Fleet,
): Promise<Figures> {
  const { admit, running, close } = await open();
  if (!admit || !running) throw new Error('It has no instances for callers.');
  const timeStarts = async (count: number): Promise<number[]> => {
    const cpuMs: number[] = [];
    while (cpuMs.length < count) {
      const before = process.cpuUsage();
      await admit();
      const { user, system } = process.cpuUsage(before);
      cpuMs.push((user + system) / 1000);
    }
    return cpuMs;
  };
  const part = Math.ceil(callers * SHARE);
  // The first caller loads the transport, and brings the definitions that all share.
  await admit();
  const one = await weigh();
  const starts = await timeStarts(callers - 1);
  const all = await weigh();
  if (running() !== callers) throw new Error(`${running()} of ${callers} instances are running.`);
  await timeStarts(part);
  const evicted = await weigh();
  await close();
  const each = (member: keyof typeof all): number => (all[member] - one[member]) / (callers - 1);
  const startCpuMs = median(starts.slice(-part));
  return {
    callerHeapKB: each('heap') / KB,
    callerRssKB: each('rss') / KB,
    callerSockets: each('descriptors'),
    evictedHeapKB: (evicted.heap - all.heap) / part / KB,
    startCpuMs,
    // The first quarter is slow because V8 is still compiling.
    startGrowth: startCpuMs / median(starts.slice(part, 2 * part)),
  };
}

async function weigh(): Promise<Record<'heap' | 'rss' | 'descriptors', number>> {
  // What a finalizer lets go is freed by the collection after it.
  for (let round = 0; round < 2; round++) {
    heapKept();
    await untilIdle();
  }
  const heap = heapKept() + process.memoryUsage().arrayBuffers;
  return { heap, rss: process.memoryUsage.rss(), descriptors: readdirSync('/dev/fd').length };
}
