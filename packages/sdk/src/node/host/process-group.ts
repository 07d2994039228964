import { type ChildProcess, execFile } from 'node:child_process';
import { hasCode } from '../error-code.js';
import { groupMembers } from './process-table.js';

/** A started process together with its descendants. */
export interface ProcessGroup {
  isAlive(): boolean;
  signal(name: 'SIGTERM' | 'SIGKILL'): void;
}

/** The POSIX process group that `leader` was started as the head of. */
export function posixGroup(leader: ChildProcess, id: number): ProcessGroup {
  const send = (signal: NodeJS.Signals | 0) => {
    try {
      return process.kill(-id, signal);
    } catch (error) {
      // macOS answers EPERM for a group of zombies.
      if (hasCode(error, 'ESRCH', 'EPERM')) return false;
      throw error;
    }
  };
  return {
    // In a container with no init nobody reaps orphans, and their zombies still take signals.
    isAlive: () =>
      isRunning(leader) || (send(0) && (process.platform !== 'linux' || groupMembers().has(id))),
    signal: send,
  };
}

/** Windows has neither groups nor TERM, so either signal ends the whole tree by force. */
export function windowsTree(leader: ChildProcess, id: number): ProcessGroup {
  return {
    isAlive: () => isRunning(leader),
    signal() {
      if (!isRunning(leader)) return;
      execFile('taskkill', ['/PID', String(id), '/T', '/F'], { windowsHide: true }, (error) => {
        if (error) leader.kill();
      });
    },
  };
}

function isRunning(child: ChildProcess): boolean {
  return child.exitCode === null && child.signalCode === null;
}
