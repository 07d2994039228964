import { readdirSync, readFileSync } from 'node:fs';

/** One process, as Linux's `/proc` has it. */
export interface Weighed {
  args: string[];
  rssMiB: number;
  /** Counts a page that n processes share as 1/n, so the sum over processes has each page once. */
  pssMiB: number;
}

/** These processes and all of their descendants. */
export function weighTree(roots: readonly number[]): Map<number, Weighed> {
  const parents = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => ({ pid: Number(name), parent: field(read(name, 'status'), 'PPid') }));
  const pids = new Set(roots);
  for (const known of pids) {
    for (const { pid, parent } of parents) if (parent === known) pids.add(pid);
  }
  return new Map([...pids].map((pid) => [pid, weigh(`${pid}`)]));
}

/** One figure of these processes together. */
export function totalOf(processes: readonly Weighed[], figure: 'rssMiB' | 'pssMiB'): number {
  return processes.reduce((total, one) => total + one[figure], 0);
}

function weigh(pid: string): Weighed {
  const memory = read(pid, 'smaps_rollup');
  const args = read(pid, 'cmdline').split('\0');
  return { args, rssMiB: field(memory, 'Rss') / 1024, pssMiB: field(memory, 'Pss') / 1024 };
}

function field(text: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(text)?.[1] ?? 0);
}

function read(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    // It has ended since the folder was listed.
    return '';
  }
}
