import { FAULTS, type Fault, isCallFault } from './faults.js';
import type { Random } from './random.js';
import type { Order } from './servers/work.js';

const CALLS_PER_FAULT = 200;

/** One call, and what happens as it begins. */
export interface Step {
  tool: 'read' | 'write';
  order: Pick<Order, 'steps' | 'delayMs' | 'mode'>;
  /** Through `dispatchToolCall`, and not `callTool`. */
  streamed?: boolean;
  timeoutMs?: number;
  cancelAfterMs?: number;
  fault?: { kind: Fault; pauseMs: number };
}

/** One subject's calls and faults. They depend on the seed alone; their timing does not. */
export function* script(
  random: Random,
  calls: number,
  leastFaults = FAULTS.length,
): Generator<Step> {
  const count = Math.max(leastFaults, Math.round(calls / CALLS_PER_FAULT));
  const faults = new Map<number, Fault>();
  // Every kind has its turn before any comes again, and one in four comes hard on the last one's heels.
  for (let made = 0, at = 0; made < count; ) {
    for (const kind of random.shuffled(FAULTS).slice(0, count - made)) {
      at =
        random.below(4) === 0
          ? at + 1
          : Math.max(at + 1, Math.floor((calls * (made + 0.5)) / count));
      faults.set(at, kind);
      made++;
    }
  }
  for (let index = 0; index < calls; index++) {
    const kind = faults.get(index);
    const fault = kind && { kind, pauseMs: random.below(80) };
    yield kind && isCallFault(kind)
      ? { tool: 'write', order: { steps: 0, delayMs: 0, mode: kind }, fault }
      : { ...ordinaryStep(random), fault };
  }
}

function ordinaryStep(random: Random): Step {
  const tool = random.below(2) === 0 ? 'read' : 'write';
  const order = { steps: random.below(4), delayMs: Math.max(0, random.below(20) - 14) };
  const step = (mode: Order['mode'], more?: Partial<Step>): Step => ({
    tool,
    order: { ...order, mode },
    streamed: random.below(4) === 0,
    ...more,
  });
  const roll = random.below(1000);
  if (roll < 1) return step('stall', { tool: 'write' });
  if (roll < 10) return step('stall', { timeoutMs: 1 + random.below(30) });
  if (roll < 20) return step('stall', { cancelAfterMs: random.below(30) });
  // These two race the answer.
  if (roll < 35) return step('answer', { timeoutMs: 1 + random.below(4) });
  if (roll < 50) return step('answer', { cancelAfterMs: random.below(4) });
  return step(roll < 80 ? 'fail' : 'answer');
}
