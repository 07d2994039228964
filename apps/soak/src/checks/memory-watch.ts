import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Findings } from './findings.js';

/** Caches fill and V8 keeps what it has learned about hot code, also without a leak. */
const MOST_GROWTH_BYTES = 3 * 2 ** 20;
/** An extension's last error, or a timer's last closure, may refer to a call. */
const MOST_HELD_CALLS = 8;

/** Finds memory that stays: calls that are still referred to, and a heap that grows. */
export class MemoryWatch {
  readonly #findings: Findings;
  readonly #collect: () => void;
  readonly #calls = new FinalizationRegistry(() => this.#held--);
  #held = 0;

  constructor(findings: Findings) {
    this.#findings = findings;
    setFlagsFromString('--expose-gc');
    this.#collect = runInNewContext('gc');
  }

  /** Watches an object that belongs to one call. */
  track(part: object): void {
    this.#held++;
    this.#calls.register(part, undefined);
  }

  /** The bytes in use after collecting garbage, without compiled code. */
  async measure(): Promise<number> {
    for (let round = 0; round < 4; round++) {
      this.#collect();
      await sleep(25);
    }
    const spaces = getHeapSpaceStatistics().filter((space) => !space.space_name.includes('code'));
    return spaces.reduce(
      (sum, space) => sum + space.space_used_size,
      process.memoryUsage().arrayBuffers,
    );
  }

  /** To be called while the manager is open and quiet. Gives the growth since `before`, in bytes. */
  async audit(before: number): Promise<number> {
    const growth = (await this.measure()) - before;
    if (growth > MOST_GROWTH_BYTES)
      this.#findings.add('memory', `the heap grew by ${growth} bytes`);
    if (this.#held > MOST_HELD_CALLS)
      this.#findings.add('memory', `${this.#held} objects of settled calls are still held`);
    return growth;
  }
}
