import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** Whether a process exists and is no zombie. */
export function isAlive(pid: number): boolean {
  if (process.platform !== 'linux') {
    return /^[^Z]/.test(
      spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`])
        .stdout.toString()
        .trim(),
    );
  }
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** The ids that processes have appended to a file, one a line. */
export function pidsIn(file: string): number[] {
  return existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean).map(Number) : [];
}
