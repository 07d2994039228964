import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { MANIFEST_FILES, type PluginProblem, problemAt } from '../manifest/manifest.js';
import { type Declared, parseManifest } from '../manifest/parse-manifest.js';
import type { PluginModule } from '../worker/serve-module.js';

/** A plugin's files by relative path, with `/` between folders. */
export type Files = ReadonlyMap<string, Uint8Array>;

export const MAX_PACKAGE_BYTES = 64 * 1024 * 1024;
export const MAX_PACKAGE_FILES = 10_000;

/** One version of a plugin as it was when it was read. */
export interface PluginPackage extends Declared {
  /** Where it came from, for people. */
  source: string;
  /** Changes whenever its code or manifest does. */
  digest: string;
  /** A copy that outlasts changes at the source. Absent for a folder too large to copy. */
  files?: Files;
  /** Its folder on this machine, and a test of whether the code there is still this code. */
  folder?: { path: string; isUnchanged(): Promise<boolean> };
  /** Its code, when the host gave it as a function. */
  module?: PluginModule;
  /** True when the host itself chose it, as opposed to a registry or a caller. */
  local: boolean;
  /** The only tenants that have it, when it was registered for some. */
  tenants?: readonly string[];
}

/** What one place holds now. A later package of the same origin succeeds an earlier one. */
export interface Finding {
  origin: string;
  packages: PluginPackage[];
  problems: PluginProblem[];
}

export function findingOf(origin: string, read: PluginPackage | PluginProblem[]): Finding {
  return Array.isArray(read)
    ? { origin, packages: [], problems: read }
    : { origin, packages: [read], problems: [] };
}

export function digestOf(files: Iterable<readonly [string, Uint8Array]>): string {
  const hash = createHash('sha256');
  for (const [name, bytes] of files) hash.update(`${name}\0${bytes.length}\0`).update(bytes);
  return hash.digest('hex');
}

/** Makes a package of files that have no folder here. */
export async function packageOfFiles(
  files: Files,
  source: string,
): Promise<PluginPackage | PluginProblem[]> {
  const outside = [...files.keys()].find((path) => /^[\\/]|^\w:|(^|[\\/])\.\.([\\/]|$)/.test(path));
  if (outside) return [problemAt(source, undefined, `The path ${outside} leaves its folder.`)];
  const [name, bytes] = [...files].find(([path]) => MANIFEST_FILES.includes(path)) ?? [];
  if (!bytes) return [problemAt(source, undefined, 'It has no plugin.yaml or plugin.json.')];
  const hasFile = (path: string) => files.has(posix.normalize(path));
  const declared = await parseManifest(bytes, `${source}/${name}`, hasFile);
  if (Array.isArray(declared)) return declared;
  return { ...declared, source, files, digest: digestOf(files), local: false };
}
