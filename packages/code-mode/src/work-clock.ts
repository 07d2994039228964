/**
 * Tells how long a thread has worked. Node 20 gives the CPU time of a process but not of a thread,
 * so it takes the less of that and the time that has passed. Other programs then cost a script nothing.
 */
export class WorkClock {
  #passedMs: number;
  #cpuMs = cpuMs();

  constructor(private readonly passedMs: () => number) {
    this.#passedMs = passedMs();
  }

  /** The milliseconds of work since the last lap. */
  lap(): number {
    const [passed, cpu] = [this.#passedMs, this.#cpuMs];
    [this.#passedMs, this.#cpuMs] = [this.passedMs(), cpuMs()];
    return Math.min(this.#passedMs - passed, this.#cpuMs - cpu);
  }
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
