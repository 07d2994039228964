import { groupMembers, privateKib, residentKib } from './process-table.js';
import { treeKib } from './windows-processes.js';

/** As often as the cost of a reading allows: on Windows each starts PowerShell. */
const SAMPLE_EVERY_MS: Partial<Record<NodeJS.Platform, number>> = { linux: 25, win32: 2000 };
const SAMPLE_ELSEWHERE_MS = 500;
const SAMPLES_PER_CENSUS = 20;
const EARLY_CENSUSES = [0, 1, 3, 7, 15];

/** One process group's limit. */
export interface MemoryLimit {
  memoryMb: number;
  /** True if the leader only starts the program, whose process is then looked for early. */
  isWrapped?: boolean;
  onExceeded(): void;
  /** Hears when memory could not be measured. */
  onFailure(error: unknown): void;
}

/** Samples the memory of process groups from outside, so that buffers and children count. */
export class MemoryWatch {
  readonly #limits = new Map<number, MemoryLimit>();
  #members = new Map<number, number[]>();
  /** How many samples each wrapped group has had, until the regular census has surely seen it. */
  readonly #young = new Map<number, number>();
  #samples = 0;
  #running = false;

  constructor(private readonly platform: NodeJS.Platform = process.platform) {}

  watch(group: number, limit: MemoryLimit): void {
    this.#limits.set(group, limit);
    if (limit.isWrapped) this.#young.set(group, 0);
    if (!this.#running) this.#schedule();
  }

  forget(group: number): void {
    this.#limits.delete(group);
    this.#young.delete(group);
  }

  #schedule(): void {
    this.#running = this.#limits.size > 0;
    const everyMs = SAMPLE_EVERY_MS[this.platform] ?? SAMPLE_ELSEWHERE_MS;
    if (this.#running) setTimeout(() => this.#sample(), everyMs).unref();
  }

  async #sample(): Promise<void> {
    try {
      const usage = this.platform === 'linux' ? this.#measureLinux() : await this.#measure();
      for (const [group, limit] of this.#limits) {
        if ((usage.get(group) ?? 0) > limit.memoryMb * 1024) limit.onExceeded();
      }
    } catch (error) {
      for (const limit of this.#limits.values()) limit.onFailure(error);
    }
    this.#schedule();
  }

  async #measure(): Promise<Map<number, number>> {
    if (this.platform !== 'win32') return residentKib(this.platform);
    return treeKib([...this.#limits.keys()], process.env).catch((cause) => {
      const error = new Error('PowerShell lists no processes, so only the first counts', { cause });
      for (const limit of this.#limits.values()) limit.onFailure(error);
      return residentKib(this.platform);
    });
  }

  #measureLinux(): Map<number, number> {
    // Finding a group's members reads every process's entry, so it is done less often.
    let isDue = ++this.#samples % SAMPLES_PER_CENSUS === 0;
    for (const [group, age] of this.#young) {
      isDue ||= EARLY_CENSUSES.includes(age);
      if (age < SAMPLES_PER_CENSUS) this.#young.set(group, age + 1);
      else this.#young.delete(group);
    }
    if (isDue) this.#members = groupMembers();
    const measure = (group: number) =>
      (this.#members.get(group) ?? [group]).reduce((sum, pid) => sum + privateKib(pid), 0);
    return new Map([...this.#limits.keys()].map((group) => [group, measure(group)]));
  }
}
