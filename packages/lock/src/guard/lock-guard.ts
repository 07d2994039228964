import {
  type Attachment,
  type Guard,
  type LaunchContext,
  type LaunchSpec,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import type { MalwareTreeCheck } from '@toolyard/guard-malware';
import { packageTreeOf } from '../file/package-tree.js';
import type { Installs } from '../install/installs.js';
import { startNpm } from '../install/npm-start.js';
import { startPypi } from '../install/pypi-start.js';
import { noteLock } from '../install/usage.js';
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

  function notLocked({ extension, log }: LaunchContext, reason: string, isRefused = false): void {
    if (required || isRefused) {
      const why = isRefused ? '' : ', because it is not locked and lock.required is set';
      const message = `"${extension}" was not started${why}. ${reason}`;
      throw new ToolyardError('BLOCKED', message, { extension });
    }
    const message = `"${extension}" is not locked, and runs as configured. ${reason}`;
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
      const found = await locks.find(spec, context.container !== undefined);
      if (found.kind === 'unlocked') notLocked(context, found.reason, found.isRefused);
      if (found.kind !== 'locked') return spec;
      const { launch, tree, path, reason } = found;
      if (reason) notLocked(context, reason);
      await malware?.admitTree(packageTreeOf(tree), context);
      const locked = { ...setup, spec, context, launch };
      try {
        const direct = await (tree.ecosystem === 'npm'
          ? startNpm({ ...locked, tree })
          : startPypi({ ...locked, tree }));
        noteLock(direct.folder, path);
        return direct.spec;
      } catch (cause) {
        // Any other error from a guard would count as a refusal.
        if (cause instanceof ToolyardError) throw cause;
        const message = `It could not be installed in ${setup.installs.root}: ${messageOf(cause)}`;
        throw new ToolyardError('START_FAILED', message, { cause });
      }
    },
  };
}
