import { hasVariable, livingProcesses, type ProcessEntry, processEntry } from './process-table.js';

/** The variable that marks every process of one launch, also those that leave its process group. */
export const MARK = 'TOOLYARD_LAUNCH';

/**
 * On Linux, gives the function that finds what is alive of a launch: the leader's group, whatever
 * has inherited the mark, what an earlier search found, and the descendants of all these.
 */
export function familyOf(leader: number, mark: string): () => ProcessEntry[] {
  const since = processEntry(leader)?.startedAt ?? 0;
  // An id may be used again, so a process is known by its start too.
  const known = new Map<number, number>();
  return () => {
    const candidates = livingProcesses().filter(({ startedAt }) => startedAt >= since);
    const family = new Set(
      candidates.filter(
        ({ pid, group, startedAt }) =>
          group === leader || known.get(pid) === startedAt || hasVariable(pid, MARK, mark),
      ),
    );
    for (const member of family) {
      known.set(member.pid, member.startedAt);
      for (const other of candidates) if (other.parent === member.pid) family.add(other);
    }
    return [...family];
  };
}
