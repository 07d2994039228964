import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { messageOf } from '@toolyard/core';
import { hasCode, ifMissing } from '@toolyard/sdk/node';
import {
  MANIFEST_FILES,
  type PluginCheck,
  type PluginProblem,
  problemAt,
} from '../manifest/manifest.js';
import { type Declared, parseManifest } from '../manifest/parse-manifest.js';
import { copyFiles, type FolderFile, listFiles } from './folder-files.js';
import { digestOf, type PluginPackage } from './plugin-package.js';

// Other files are data, which a plugin may write without becoming another plugin.
const CODE =
  /\.([cm]?[jt]s|py|rb|php|pl|lua|sh|wasm|node|jar|exe)$|^(package|plugin)\.(json|ya?ml)$/;

const isFile = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** The manifests in a folder. There should be one. */
export function manifestsIn(folder: string): string[] {
  return MANIFEST_FILES.map((name) => join(folder, name)).filter(isFile);
}

/** Checks a plugin's folder, or a manifest file, without running any of its code. */
export async function checkPlugin(path: string): Promise<PluginCheck> {
  const read = await readManifest(resolve(path)).catch((error) => unreadable(path, error));
  return Array.isArray(read) ? { problems: read } : { manifest: read.manifest, problems: [] };
}

async function readManifest(path: string): Promise<Declared | PluginProblem[]> {
  const [file, second] = statSync(path).isFile() ? [path] : manifestsIn(path);
  if (!file) return [problemAt(path, undefined, 'The folder has no plugin.yaml or plugin.json.')];
  if (second) {
    const text = `The folder has both ${basename(file)} and ${basename(second)}. Keep one.`;
    return [problemAt(path, undefined, text)];
  }
  const hasFile = (relative: string) => isFile(resolve(dirname(file), relative));
  return parseManifest(await readFile(file), file, hasFile);
}

/** Reads a plugin's folder. It gives `previous` back if the code has not changed since. */
export async function readFolder(
  path: string,
  previous?: PluginPackage,
): Promise<PluginPackage | PluginProblem[]> {
  try {
    if (await previous?.folder?.isUnchanged()) return previous ?? [];
    const listed = await listFiles(path);
    const declared = await readManifest(path);
    if (Array.isArray(declared)) return declared;
    const { run } = declared.manifest;
    const named = ('module' in run ? [run.module] : 'command' in run ? run.command : []).map(
      (part) => posix.normalize(part),
    );
    const codeOf = (files: FolderFile[]) =>
      files.filter((file) => CODE.test(file.path) || file.executable || named.includes(file.path));
    const stampOf = (files: FolderFile[]) => codeOf(files).reduce((all, f) => all + f.stamp, '');
    const stamp = stampOf(listed);
    const isUnchanged = () =>
      listFiles(path).then(
        (now) => stampOf(now) === stamp,
        (error) => ifMissing(error) ?? false,
      );
    const files = await copyFiles(path, listed);
    if (!(await isUnchanged())) {
      const text = 'Its files changed while they were read. The next scan reads them again.';
      return [{ ...problemAt(path, undefined, text), plugin: declared.manifest.name }];
    }
    const digest = digestOf(
      codeOf(listed).map((file) => [file.path, files?.get(file.path) ?? Buffer.from(file.stamp)]),
    );
    return { ...declared, source: path, digest, files, folder: { path, isUnchanged }, local: true };
  } catch (error) {
    return unreadable(path, error);
  }
}

export function unreadable(path: string, error: unknown): PluginProblem[] {
  const reason = hasCode(error, 'ENOENT', 'ENOTDIR')
    ? 'There is no such folder or file'
    : messageOf(error);
  return [problemAt(path, undefined, `${reason}. Check the path and its permissions.`)];
}
