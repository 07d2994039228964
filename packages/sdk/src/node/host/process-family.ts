import { livingProcesses, type ProcessEntry, processEntry, variableOf } from './process-table.js';

/** The variable that marks every process of one launch, also those that leave its process group. */
export const MARK = 'TOOLYARD_LAUNCH';

/** A reading of the table serves this many times as long as it took, so that many stops share it. */
const REUSE_FACTOR = 3;
const MAX_REUSE_MS = 50;

interface Reading {
  processes: ProcessEntry[];
  marks: Map<number, string | undefined>;
  expiresAt: number;
}

/** On Linux, finds the processes that belong to each launch. */
export class ProcessFamilies {
  #reading: Reading | undefined;

  /**
   * Gives the function that finds what is alive of a launch: the leader's group, whatever has
   * inherited the mark, what an earlier search found, and the descendants of all these.
   */
  follow(leader: number, mark: string): () => ProcessEntry[] {
    // A family that a reading misses must be gone for good, so none may be older than the leader.
    this.#reading = undefined;
    const since = processEntry(leader)?.startedAt ?? 0;
    // An id may be used again, so a process is known by its start too.
    const known = new Map<number, number>();
    return () => {
      const { processes, marks } = this.#read();
      const isMember = ({ pid, group, startedAt }: ProcessEntry) => {
        if (group === leader || known.get(pid) === startedAt) return true;
        if (!marks.has(pid)) marks.set(pid, variableOf(pid, MARK));
        return marks.get(pid) === mark;
      };
      const candidates = processes.filter(({ startedAt }) => startedAt >= since);
      const family = new Set(candidates.filter(isMember));
      for (const member of family) {
        known.set(member.pid, member.startedAt);
        for (const other of candidates) if (other.parent === member.pid) family.add(other);
      }
      return [...family];
    };
  }

  #read(): Reading {
    const began = performance.now();
    if (this.#reading && began < this.#reading.expiresAt) return this.#reading;
    const processes = livingProcesses();
    const now = performance.now();
    const expiresAt = now + Math.min(REUSE_FACTOR * (now - began), MAX_REUSE_MS);
    this.#reading = { processes, marks: new Map(), expiresAt };
    return this.#reading;
  }
}
