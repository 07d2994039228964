import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import {
  type LaunchContext,
  type Launcher,
  type LaunchSpec,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import { hasCode } from '../../error-code.js';
import { carryFiles, removeFolder } from './carried-files.js';
import { HostProcess } from './host-process.js';
import { inheritedFiles } from './inherited-files.js';
import { MemoryWatch } from './memory-watch.js';
import { MARK, ProcessFamilies } from './process-family.js';
import { linuxFamily, posixGroup, windowsTree } from './process-group.js';
import { loadSpawn, resolveCommand, spawnCommand } from './spawn-command.js';
import { spawnWrapper } from './spawn-wrapper.js';
import { posixWatchdog, Watchdog } from './watchdog.js';
import { windowsWatchdog } from './windows-watchdog.js';
import type { Wrap } from './wrapper.js';

/** Options of `hostLauncher`. */
export interface HostLauncherOptions {
  /** Folders in which commands are looked for ahead of PATH. Default none. */
  searchPaths?: readonly string[];
  /** For a launcher that confines: it puts a program of its own around each command. Linux only. */
  wrap?: Wrap;
}

/** Starts processes on this machine, each in a group that does not outlive the host. */
export function hostLauncher({ searchPaths = [], wrap }: HostLauncherOptions = {}): Launcher {
  const windows = process.platform === 'win32';
  const linux = process.platform === 'linux';
  const watchdog = new Watchdog(() => (windows ? windowsWatchdog : posixWatchdog)(process.env));
  const families = new ProcessFamilies();
  const memory = new MemoryWatch();
  let inherited: number[] | undefined;

  async function run(spec: LaunchSpec, context: LaunchContext, folder?: string) {
    const spawn = await loadSpawn();
    context.signal.throwIfAborted();
    const mark = windows ? String(Date.now()) : crypto.randomUUID();
    const marked = linux ? { ...spec, env: { ...spec.env, [MARK]: mark } } : spec;
    const command = resolveCommand(marked, context.workingDirectory, searchPaths);
    const wrapper = wrap && (await wrap({ ...command, filesFolder: folder }, spec, context));
    let child: ChildProcessWithoutNullStreams;
    try {
      context.signal.throwIfAborted();
      if (wrapper) {
        inherited ??= inheritedFiles();
        child = spawnWrapper({ ...wrapper, env: { ...wrapper.env, [MARK]: mark } }, inherited);
      } else {
        child = spawnCommand(spawn, command);
      }
      if (child.pid === undefined) throw (await once(child, 'error'))[0];
    } catch (error) {
      await wrapper?.release();
      throw error;
    }
    const { pid } = child;
    const isWrapped = wrapper !== undefined;
    const warnOnce = (lead: string) => {
      let warned = false;
      return (error: unknown) => {
        if (!warned) context.log({ level: 'warning', message: `${lead}: ${messageOf(error)}` });
        warned = true;
      };
    };
    watchdog.watch({ group: pid, mark, folder }, warnOnce('The process may outlive a killed host'));
    const started = new HostProcess({
      child,
      group: linux
        ? linuxFamily(child, pid, families.follow(pid, mark), isWrapped)
        : (windows ? windowsTree : posixGroup)(child, pid),
      log: (entry) => context.log(entry),
      async release() {
        memory.forget(pid);
        await wrapper?.release().catch(warnOnce('Its sandbox could not be cleaned up'));
        if (folder) await removeFolder(folder).catch(warnOnce('Its folder could not be removed'));
        await watchdog.forget(pid);
      },
    });
    if (spec.limits?.memoryMb !== undefined) {
      memory.watch(pid, {
        memoryMb: spec.limits.memoryMb,
        isWrapped,
        onExceeded: () => started.killForMemory(),
        onFailure: warnOnce('Its memory limit cannot be enforced'),
      });
    }
    return wrapper?.started(started) ?? started;
  }

  return {
    async start(spec, context) {
      if (context.container) {
        throw new ToolyardError(
          'CONFIG_INVALID',
          'The host launcher cannot run a container. Give the manager `launchers.container`.',
        );
      }
      if (context.sandbox && !wrap) {
        throw new ToolyardError(
          'CONFIG_INVALID',
          'The host launcher cannot confine a process. Give the manager `launchers.sandbox`.',
        );
      }
      let carried: { spec: LaunchSpec; folder: string } | undefined;
      try {
        if (spec.files) carried = await carryFiles(spec);
        return await run(carried?.spec ?? spec, context, carried?.folder);
      } catch (error) {
        if (carried) await removeFolder(carried.folder);
        throw context.signal.aborted ? error : startFailure(spec.cmd, error);
      }
    },
  };
}

function startFailure(cmd: string, error: unknown): ToolyardError {
  if (error instanceof ToolyardError) return error;
  // The file itself was found a moment ago.
  const reason = hasCode(error, 'ENOENT')
    ? 'the interpreter that its first line names is missing, or that line ends in CRLF'
    : messageOf(error);
  return new ToolyardError('START_FAILED', `"${cmd}" could not be started: ${reason}.`);
}
