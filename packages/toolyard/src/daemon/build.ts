import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Tells one installed Toolyard from another. */
export interface Build {
  version: string;
  /** Of the daemon's file, which names each of its other files by a hash of that. */
  digest: string;
  /** That file, and when it was built or installed, in epoch milliseconds. */
  path: string;
  time: number;
}

/** The build that a daemon would have if it were started now. All built files share one folder. */
export function installedBuild(): Build {
  const path = fileURLToPath(new URL('./daemon.js', import.meta.url));
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  const digest = createHash('sha256').update(readFileSync(path)).digest('hex').slice(0, 12);
  return { version, digest, path, time: Math.floor(statSync(path).mtimeMs) };
}

/**
 * Negative if `a` is older, and 0 if the two are alike. Both sides come to the same result, and
 * only the newer may replace the other, so two installations cannot take turns at that.
 */
export function compareBuilds(a: Build, b: Build): number {
  const byVersion = compareVersions(a.version, b.version);
  if (byVersion !== 0) return byVersion;
  // In one place, a new time may stand for a change in a package that this one uses.
  if (a.digest === b.digest && a.path !== b.path) return 0;
  return a.time - b.time || Number(a.digest > b.digest) - Number(a.digest < b.digest);
}

function compareVersions(a: string, b: string): number {
  const [left = [], right = []] = [a, b].map((version) => version.split(/[.+-]/, 3).map(Number));
  // Of two previews of one release, the one that was installed later counts as newer.
  return left.map((part, index) => part - (right[index] ?? 0)).find(Boolean) ?? 0;
}
