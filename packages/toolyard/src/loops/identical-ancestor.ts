import { readFileSync, readlinkSync } from 'node:fs';

/**
 * Whether a process that started this one, directly or not, has the same command line, folder and
 * environment. It would go on to do the same. Only Linux tells.
 */
export function hasIdenticalAncestor(): boolean {
  if (process.platform !== 'linux') return false;
  try {
    const command = read(process.pid, 'cmdline');
    for (let pid = process.ppid; pid > 0; pid = parentOf(pid)) {
      if (read(pid, 'cmdline') === command && setting(pid) === setting(process.pid)) return true;
    }
    return false;
  } catch {
    return false; // It has ended or is another user's, and so is no copy of this process.
  }
}

function setting(pid: number): string {
  return `${readlinkSync(`/proc/${pid}/cwd`)}\0${read(pid, 'environ')}`;
}

function parentOf(pid: number): number {
  return Number(/^PPid:\s*(\d+)/m.exec(read(pid, 'status'))?.[1]);
}

function read(pid: number, file: string): string {
  return readFileSync(`/proc/${pid}/${file}`, 'latin1');
}
