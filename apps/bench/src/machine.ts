import { spawnSync } from 'node:child_process';
import { arch, availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';

/** One line on the hardware, and on how busy it is. */
export function describeMachine(): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  const hardware = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${memory} GiB`;
  return `Node ${process.versions.node} on ${type()} ${arch()}; ${hardware}; load ${loadavg()[0]?.toFixed(2)}`;
}

/** The command that pins a process and its children to the last core allowed, or none. */
export function pinCommand(): string[] {
  const { status, stdout } = spawnSync('taskset', ['-cp', String(process.pid)], {
    encoding: 'utf8',
  });
  const core = status === 0 ? /\d+$/.exec(stdout.trim())?.[0] : undefined;
  return core === undefined ? [] : ['taskset', '-c', core];
}
