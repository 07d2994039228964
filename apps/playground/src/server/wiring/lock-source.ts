import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { LaunchSpec } from '@toolyard/core';
import { type BuiltLock, lockPathOf, lockSection } from '@toolyard/lock';

/** Gives the lock under which a command starts, if there is one. */
export type LockSource = (
  command: Pick<LaunchSpec, 'cmd' | 'args'>,
) => Promise<BuiltLock> | undefined;

/**
 * The lock beside a config file, under its `lock` section. The file is read again when it has
 * changed, so a start that follows `toolyard lock` gets the new trees.
 */
export async function configLock(
  file: string,
  sections: { lock?: unknown; guards?: unknown },
  searchPaths: readonly string[],
): Promise<{ source: LockSource; errors: readonly string[] }> {
  const settings = lockSection.parse(sections.lock);
  const { malware }: { malware?: unknown } = Object(sections.guards);
  const context = { baseFolder: dirname(file), malware, searchPaths };
  let last: { signature: string; lock: Promise<BuiltLock> } | undefined;

  function source(): Promise<BuiltLock> | undefined {
    const found = statSync(lockPathOf(file), { throwIfNoEntry: false });
    if (!found && !last && settings === undefined) return undefined;
    const signature = [found?.ino, found?.size, found?.ctimeMs].join();
    if (last?.signature !== signature) {
      const build = async (running?: BuiltLock) => lockSection.build(settings, context, running);
      last = { signature, lock: last?.lock.then(build, () => build()) ?? build() };
    }
    return last.lock;
  }

  return { source, errors: (await source())?.errors ?? [] };
}
