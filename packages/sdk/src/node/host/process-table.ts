import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { hasCode } from '../../error-code.js';

/** One process of Linux's table. */
export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** In clock ticks since the boot. */
  startedAt: number;
  zombie: boolean;
}

/** On Linux, a process's entry; `undefined` if it is gone. */
export function processEntry(pid: number): ProcessEntry | undefined {
  const stat = readProcFile(pid, 'stat');
  if (stat === '') return undefined;
  // The name before these fields is in parentheses, and may itself hold some.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ', 20);
  const at = (index: number) => Number(fields[index]);
  return { pid, parent: at(1), group: at(2), startedAt: at(19), zombie: fields[0] === 'Z' };
}

/** On Linux, every process but the zombies, which nobody reaps in a container with no init. */
export function livingProcesses(): ProcessEntry[] {
  return readdirSync('/proc')
    .map(Number)
    .filter(Number.isInteger)
    .flatMap((pid) => processEntry(pid) ?? [])
    .filter(({ zombie }) => !zombie);
}

/** On Linux, the ids of the living processes of each process group. */
export function groupMembers(): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (const { pid, group } of livingProcesses()) {
    groups.set(group, [...(groups.get(group) ?? []), pid]);
  }
  return groups;
}

/** On Linux, whether a signal or a debugger has stopped a process. */
export function isStopped(pid: number): boolean {
  return /^State:\s*[Tt]/m.test(readProcFile(pid, 'status'));
}

/** On Linux, the value of a variable with which a process was started. */
export function variableOf(pid: number, name: string): string | undefined {
  const pairs = readProcFile(pid, 'environ').split('\0');
  return pairs.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** On Linux, the KiB that a process has written to, in memory or swap. Its code does not count. */
export function privateKib(pid: number): number {
  const status = readProcFile(pid, 'status');
  const field = (name: string) => new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1];
  const own = field('RssAnon') ?? field('VmRSS') ?? 0;
  return Number(own) + Number(field('RssShmem') ?? 0) + Number(field('VmSwap') ?? 0);
}

/** Without /proc: the resident KiB of each process group or, on Windows, of each process. */
export async function residentKib(platform: NodeJS.Platform): Promise<Map<number, number>> {
  const run = promisify(execFile);
  const { stdout } =
    platform === 'win32'
      ? await run('tasklist', ['/FO', 'CSV', '/NH'], { windowsHide: true })
      : await run('/bin/ps', ['-A', '-o', 'pgid=', '-o', 'rss=']);
  return parseUsage(stdout, platform);
}

/** Sums the sizes in the output of `tasklist` or `ps` by id. */
export function parseUsage(output: string, platform: NodeJS.Platform): Map<number, number> {
  const row = platform === 'win32' ? /^".*?","(\d+)",.*"([^"]*)"\s*$/gm : /^ *(\d+) +(\d+)/gm;
  const usage = new Map<number, number>();
  for (const [, id, size = ''] of output.matchAll(row)) {
    usage.set(Number(id), (usage.get(Number(id)) ?? 0) + Number(size.replace(/\D/g, '')));
  }
  return usage;
}

function readProcFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH', 'EACCES', 'EPERM')) return '';
    throw error;
  }
}
