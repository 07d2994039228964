import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import { hasCode, toolyardHome } from '@toolyard/sdk/node';
import { type Grant, refusal } from './granted-paths.js';
import { contains, entriesOf, statsOf, type Traced, trace } from './trace.js';
import type { View } from './view.js';

export const LOCK = 'toolyard.lock';
/** What a later start in a folder would load. */
const FOUND_AT_START = ['toolyard.yaml', 'toolyard.yml', LOCK];

/** Hides Toolyard's home wherever a path would show it. */
export function hideHome(view: View, grants: readonly Grant[]): void {
  const home = toolyardHome();
  // One that is made later would be in plain view.
  if (grants.length > 0 && !statsOf(home))
    makeIfAllowed(() => mkdirSync(home, { recursive: true, mode: 0o700 }));
  const homes = [home, join(homedir(), '.toolyard')].flatMap((path) => trace(path) ?? []);
  const linkedOut = homes.flatMap(({ real }) =>
    entriesOf(real).flatMap(
      (entry) => (entry.isSymbolicLink() && trace(join(real, entry.name))) || [],
    ),
  );
  for (const found of [...homes, ...linkedOut]) {
    const inside = grants.find(({ real }) => contains(found.real, real));
    if (inside)
      throw refusal(
        inside,
        `is in Toolyard's home (${found.real}), which holds secrets and which no sandbox sees. Use another folder`,
      );
    if (view.shows(found.real)) view.set(found.real, 'hidden');
  }
  for (const found of homes) refuseWritableLink(view, found);
}

/**
 * Keeps config files and locks read-only inside the `write` paths. Gives those that lie there, or
 * would: a mount protects a file only until the host replaces it, and none that is yet to be made.
 */
export function protectSettings(
  view: View,
  grants: readonly Grant[],
  configFiles: readonly string[],
  workingDirectory: string,
): string[] {
  const locks = configFiles.map((file) => join(dirname(file), LOCK));
  const usual = FOUND_AT_START.map((name) => join(workingDirectory, name));
  const exposed = new Set<string>();
  for (const path of [...configFiles, ...locks, ...usual]) {
    const folder = trace(dirname(path));
    if (!folder) continue;
    const place = join(folder.real, basename(path));
    const found = trace(path);
    const real = found?.real ?? place;
    const named = grants.find((grant) => grant.access === 'write' && grant.real === real);
    if (named)
      throw refusal(named, "is Toolyard's config or lock, which no sandbox may change. Remove it");
    if (found) refuseWritableLink(view, found);
    if (view.accessAt(real) !== 'write') continue;
    exposed.add(real);
    if (found) view.set(real, 'read');
  }
  return [...exposed];
}

/** Keeps what the host loads read-only inside the `write` paths, unless one of them names it. */
export function protectCode(view: View, grants: readonly Grant[], paths: readonly string[]): void {
  for (const path of paths) {
    const real = trace(path)?.real;
    if (real && view.accessAt(real) === 'write' && !grants.some((grant) => grant.real === real))
      view.set(real, 'read');
  }
}

/** Nothing can be mounted on a link, so it could be made to point at a file of the server's. */
function refuseWritableLink(view: View, { links, real }: Traced): void {
  const link = links.find(({ path }) => view.accessAt(path) === 'write');
  if (!link) return;
  throw new ToolyardError(
    'CONFIG_INVALID',
    `Toolyard reaches ${real} through the link ${link.path}, which "sandbox.write" would let the server replace. ` +
      'Give "write" a folder that does not hold the link, or put what it points at in its place.',
  );
}

/** What the host may not make, a sandbox of the same user may not make either. */
function makeIfAllowed(make: () => void): void {
  try {
    make();
  } catch (error) {
    if (!hasCode(error, 'EEXIST', 'EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'ENOENT')) throw error;
  }
}
