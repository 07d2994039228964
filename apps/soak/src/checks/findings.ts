/** What the soak checks, as it is printed. */
export const CHECKS = {
  settling: 'every call settles, once',
  results: "no call gets another's result",
  marks: "no tenant sees another's mark",
  progress: 'every call gets its own progress, in order',
  effects: 'no side effect runs twice, or for a call that was never sent',
  errors: 'every failure has a fitting code, and none goes unhandled',
  recovery: 'every extension serves, and works after its last fault',
  readers: 'the gateway survives readers that stall, in bounded memory',
  lateness: 'no call is written to its server after it has ended',
  fairness: "one extension's flood, or one client's stall, stops nobody else",
  suspension: 'an answer that came in time counts, though the host was suspended',
  processes: 'no process is left',
  folders: 'no temporary file is left',
  handles: 'no handle is left',
  listeners: 'no listener is left',
  memory: 'no memory is left',
} as const;

/** What the soak of many callers checks. */
export const CALLER_CHECKS = {
  crossing: "nothing of one caller's reaches another, or another's server",
  keys: 'no key is shown or saved',
  rotation: 'no call after a rotation uses the old key',
  refusals: 'a missing or bad key is refused, and a missing one is named',
  bystanders: 'every caller with a good key is served',
  limit: 'no more than max_instances run, and idle ones stop',
  settling: 'every visit ends',
  errors: 'no failure goes unhandled',
  processes: CHECKS.processes,
  folders: CHECKS.folders,
  handles: CHECKS.handles,
  listeners: CHECKS.listeners,
  memory: CHECKS.memory,
} as const;

export type Check = keyof typeof CHECKS | keyof typeof CALLER_CHECKS;

const MOST_EXAMPLES = 5;

/** The violations of each check: how many, and the first few. */
export class Findings {
  readonly failed: Partial<Record<Check, { count: number; examples: string[] }>> = {};

  add(check: Check, example: string): void {
    const found = this.failed[check] ?? { count: 0, examples: [] };
    this.failed[check] = found;
    if (found.count++ < MOST_EXAMPLES) found.examples.push(example);
  }
}
