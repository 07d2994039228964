import { hostname } from 'node:os';
import { hasCode } from '../../error-code.js';
import { isStopped } from '../host/process-table.js';

/** A new name for a lock's holder or a draft, from which others can tell whose it is. */
export function writerName(): string {
  return `${process.pid}@${machine()}@${crypto.randomUUID()}`;
}

export function isWriterName(name: string): boolean {
  return /^\d+@[^@]*@[\da-f-]{36}/.test(name);
}

/** False also if it cannot be known, because the writer ran on another machine. */
export function writerHasEnded(writer: string): boolean {
  const pid = localPid(writer);
  if (pid === undefined) return false;
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return hasCode(error, 'ESRCH');
  }
}

/** Whether the writer is known to be stopped, as by Ctrl-Z or a debugger. */
export function isSuspended(writer: string): boolean {
  const pid = localPid(writer);
  return pid !== undefined && process.platform === 'linux' && isStopped(pid);
}

function localPid(writer: string): number | undefined {
  const [pid, host] = writer.split('@');
  return host === machine() ? Number(pid) : undefined;
}

function machine(): string {
  return encodeURIComponent(hostname());
}
