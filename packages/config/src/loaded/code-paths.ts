import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isJsonObject } from '@toolyard/core';

const NOT_ITS_OWN = /^(?:node_modules|__pycache__|\.?venv|\.git)$/;
const SCRIPT = /\.[cm]?[jt]s$/;
/** It may also match in a comment or a text, which only protects one more path. */
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'`](\.{1,2}\/[^"'`\n$]*)["'`]/g;

/** Where a transport is loaded from, and where a package would be found ahead of it. */
export async function transportPaths(name: string, baseFolder: string): Promise<string[]> {
  if (name.startsWith('file:///')) return codePaths(fileURLToPath(name));
  if (name.startsWith('.') || isAbsolute(name)) return codePaths(resolve(baseFolder, name));
  const packageName = name.split('/', name.startsWith('@') ? 2 : 1).join('/');
  const places = moduleFolders(baseFolder).map((folder) => join(folder, packageName));
  // An import can also be mapped, or led to the project itself, by the project's manifest.
  const manifest = join(baseFolder, 'package.json');
  const text = (await readFile(manifest, 'utf8').catch(ifUnreachable)) ?? '';
  const isProject =
    name.startsWith('#') || /"name"\s*:\s*"([^"]*)"/.exec(text)?.[1] === packageName;
  if (isProject) places.push(baseFolder);
  return [manifest, ...(await Promise.all(places.map(codePaths))).flat()];
}

/**
 * A file or folder of code, with what its links and relative imports lead to, and the folders in
 * which its packages are looked for.
 */
export async function codePaths(root: string): Promise<string[]> {
  const paths = new Set([root, ...moduleFolders(dirname(root))]);
  const visited = new Set<string>();

  async function visit(path: string): Promise<void> {
    const real = await realpath(path).catch(ifUnreachable);
    if (real === undefined || visited.has(real)) return;
    visited.add(real);
    const stats = await stat(real).catch(ifUnreachable);
    if (stats?.isDirectory()) await visitFolder(real);
    else if (stats?.isFile() && SCRIPT.test(real)) await visitScript(real);
  }

  async function visitFolder(folder: string): Promise<void> {
    const entries = await readdir(folder, { withFileTypes: true }).catch(ifUnreachable);
    for (const entry of entries ?? []) {
      const path = join(folder, entry.name);
      if (entry.isSymbolicLink()) paths.add(path);
      if (NOT_ITS_OWN.test(entry.name) || (entry.isFile() && !SCRIPT.test(entry.name))) continue;
      await visit(path);
    }
  }

  async function visitScript(file: string): Promise<void> {
    const text = (await readFile(file, 'utf8').catch(ifUnreachable)) ?? '';
    for (const [, specifier = ''] of text.matchAll(RELATIVE_IMPORT)) {
      const path = resolve(dirname(file), specifier);
      // `require` adds an ending where there is none.
      for (const ending of /\.\w+$/.test(path) ? [''] : ['', '.js', '.json']) {
        if (!path.startsWith(join(root, '/'))) paths.add(path + ending);
        await visit(path + ending);
      }
    }
  }

  await visit(root);
  return [...paths];
}

function moduleFolders(folder: string): string[] {
  const above = dirname(folder) === folder ? [] : moduleFolders(dirname(folder));
  return [join(folder, 'node_modules'), ...above];
}

/** For `.catch`: the host could not load from such a path either. */
export function ifUnreachable(error: unknown): undefined {
  const code = isJsonObject(error) ? String(error.code) : '';
  if (!/^E(?:NOENT|NOTDIR|ISDIR|ACCES|PERM|LOOP|NAMETOOLONG)$/.test(code)) throw error;
}
