import { type ChildProcess, execFile } from 'node:child_process';
import { hasCode, tolerate } from '../../error-code.js';
import type { ProcessEntry } from './process-table.js';
import { systemProgram } from './windows-processes.js';

/** A started process together with its descendants. */
export interface ProcessGroup {
  /** Notes the descendants there are now, since an orphan no longer shows whose it was. */
  survey?(): void;
  isAlive(): boolean;
  signal(name: 'SIGTERM' | 'SIGKILL'): void;
}

/** The POSIX process group that `leader` was started as the head of. */
export function posixGroup(leader: ChildProcess, id: number): ProcessGroup {
  return {
    isAlive: () => isRunning(leader) || send(-id, 0),
    signal: (name) => send(-id, name),
  };
}

/** The process group of `leader`, and the descendants that have left it, as browsers and daemons do. */
export function linuxFamily(
  leader: ChildProcess,
  id: number,
  findFamily: () => ProcessEntry[],
  isWrapped = false,
): ProcessGroup {
  /** While the host is out of file descriptors it cannot look, and has only the group to go by. */
  function family(): ProcessEntry[] | undefined {
    try {
      return findFamily();
    } catch (error) {
      return tolerate('EMFILE', 'ENFILE')(error);
    }
  }
  return {
    survey: family,
    isAlive: () => isRunning(leader) || !!(family()?.length ?? send(-id, 0)),
    signal(name) {
      const members = family() ?? [];
      if (isWrapped && name === 'SIGTERM') {
        // The wrapper has to stay, to pass on the last output and the exit code.
        for (const { pid } of members) if (pid !== id) send(pid, name);
        return;
      }
      const strays = members.filter(({ group }) => group !== id);
      send(-id, name);
      for (const { pid } of strays) send(pid, name);
    },
  };
}

/** Windows has neither groups nor TERM, so either signal ends the whole tree by force. */
export function windowsTree(leader: ChildProcess, id: number): ProcessGroup {
  let killing = false;
  return {
    isAlive: () => isRunning(leader),
    signal() {
      if (killing || !isRunning(leader)) return;
      killing = true;
      const taskkill = systemProgram(process.env, 'taskkill.exe');
      execFile(taskkill, ['/PID', String(id), '/T', '/F'], { windowsHide: true }, (error) => {
        killing = false;
        if (error) leader.kill();
      });
    },
  };
}

function send(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch (error) {
    // macOS answers EPERM for a group of zombies.
    if (hasCode(error, 'ESRCH', 'EPERM')) return false;
    throw error;
  }
}

function isRunning(child: ChildProcess): boolean {
  return child.exitCode === null && child.signalCode === null;
}
