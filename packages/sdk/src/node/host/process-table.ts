import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { hasCode } from '../error-code.js';

/** On Linux, the ids of the living processes of each process group. Zombies are left out. */
export function groupMembers(): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (const pid of readdirSync('/proc').map(Number).filter(Number.isInteger)) {
    const stat = readProcFile(pid, 'stat');
    // The name before these fields is in parentheses, and may itself hold some.
    const [state, , group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ', 3);
    if (group === undefined || state === 'Z') continue;
    groups.set(Number(group), [...(groups.get(Number(group)) ?? []), pid]);
  }
  return groups;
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
