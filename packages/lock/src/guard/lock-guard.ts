import {
  type Attachment,
  type Guard,
  type LaunchContext,
  type LaunchSpec,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import type { MalwareTreeCheck } from '@toolyard/guard-malware';
import { privateCopy } from '../copies/private-copy.js';
import { packageTreeOf } from '../file/package-tree.js';
import type { Installs } from '../install/installs.js';
import { startNpm } from '../install/npm-start.js';
import { startPypi } from '../install/pypi-start.js';
import { savedByOtherVersion } from '../install/saved-files.js';
import { notedLocks, noteLock } from '../install/usage.js';
import type { Locks } from './locks.js';

const MOST_WARNINGS = 1000;

/** What the guard works with. */
export interface GuardSetup {
  locks: Locks;
  installs: Installs;
  /** Absent if the malware check is off. */
  malware: MalwareTreeCheck | undefined;
  required: boolean;
  allowScripts: readonly string[];
  searchPaths: readonly string[];
}

/** A guard that puts the program of a verified install in the place of `npx` or `uvx`. */
export function lockGuard({ locks, malware, required, ...setup }: GuardSetup): Guard {
  let attachment: Attachment | undefined;
  /** A restart would repeat each. */
  const warned = new Set<string>();

  function notLocked(context: LaunchContext, reason: string, isRefused = false): void {
    const { extension } = context;
    if (required || isRefused) {
      const why = isRefused ? '' : ', because it is not locked and lock.required is set';
      const message = `"${extension}" was not started${why}. ${reason}`;
      throw new ToolyardError('BLOCKED', message, { extension });
    }
    warnOnce(context, `"${extension}" is not locked, and runs as configured. ${reason}`);
  }

  function warnOnce({ extension, log }: LaunchContext, message: string): void {
    if (warned.has(message)) return;
    if (warned.size >= MOST_WARNINGS) warned.clear();
    warned.add(message);
    if (attachment) attachment.warn(message, extension);
    else log({ level: 'warning', message });
  }

  return {
    attach(given) {
      attachment = given;
      malware?.attach?.(given);
      given.defer(setup.installs.retain());
    },
    async launch(spec, context): Promise<LaunchSpec> {
      // No config could lock what a tool call writes, and a shell has other ways to fetch code.
      if (spec.fromCall) return spec;
      const { container, workingDirectory } = context;
      const found = await locks.find(spec, {
        contained: container !== undefined,
        workingDirectory,
      });
      if (found.kind === 'unlocked') notLocked(context, found.reason, found.isRefused);
      if (found.kind !== 'locked') return spec;
      const { launch, tree, path, reason } = found;
      if (reason) notLocked(context, reason);
      await malware?.admitTree(packageTreeOf(tree), context);
      const moved = launch.cwd === undefined ? spec : { ...spec, cwd: launch.cwd };
      const locked = { ...setup, spec: moved, context, launch };
      try {
        const direct = await (tree.ecosystem === 'npm'
          ? startNpm({ ...locked, tree })
          : startPypi({ ...locked, tree }));
        const { install } = direct;
        const warn = (message: string) => warnOnce(context, message);
        if (!notedLocks(install.folder).some((it) => it.path === path)) {
          const saved = savedByOtherVersion(setup.installs.root, install.name, path);
          if (saved)
            warn(
              `"${context.extension}" now runs from another install, and does not get what was saved in the earlier one: ${saved}`,
            );
        }
        noteLock(install.folder, path);
        if (context.sandbox === undefined || process.platform !== 'linux') return direct.spec;
        const codeMounts = await privateCopy({ ...locked, tree }, install, path, warn);
        return { ...direct.spec, ...(codeMounts && { codeMounts }) };
      } catch (cause) {
        // Any other error from a guard would count as a refusal.
        if (cause instanceof ToolyardError) throw cause;
        const message = `It could not be installed in ${setup.installs.root}: ${messageOf(cause)}`;
        throw new ToolyardError('START_FAILED', message, { cause });
      }
    },
  };
}
