import { existsSync, lstatSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Config } from '@toolyard/config';
import type { LockContext } from '@toolyard/lock';
import { resolveSearchPaths } from '@toolyard/sdk/node';
import { signatureOf } from '../wiring/watch-files.js';

interface Source {
  configFiles?: readonly string[];
  workingDirectory?: string;
}

/** Where the locks of config files are, whether or not they exist. */
export function lockFilesBeside(files: readonly string[]): string[] {
  const paths = files.map((file) => resolve(dirname(file), 'toolyard.lock'));
  return [...new Set(paths.reverse())].reverse();
}

/** A text that changes whenever a config's files or their locks do. */
export function signatureWithLocks(files: readonly string[]): string {
  return signatureOf([...files, ...lockFilesBeside(files)]);
}

/** Whether a lock file lies beside one of a config's files. A link to nothing counts, to be reported. */
export function hasLockFile(files: readonly string[] = []): boolean {
  return lockFilesBeside(files).some(
    (path) => existsSync(`${dirname(path)}/.`) && lstatSync(path, { throwIfNoEntry: false }),
  );
}

/** All but its own settings that the `lock` section is built from. */
export function lockInputs(config: Config, source: Source): LockContext & { signature: string } {
  const { workingDirectory = '', configFiles: files = [] } = source;
  const lockFiles =
    files.length > 0 ? lockFilesBeside(files) : [resolve(workingDirectory, 'toolyard.lock')];
  const { malware }: { malware?: unknown } = Object(config.sections.guards);
  const searchPaths = resolveSearchPaths(config.searchPaths, workingDirectory);
  return { lockFiles, malware, searchPaths, signature: signatureOf(lockFiles) };
}
