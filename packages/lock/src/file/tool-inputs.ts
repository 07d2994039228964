import { ToolyardError } from '@toolyard/core';
import { readNpmSpec } from '../specs.js';
import type { NpmTree, PypiTree } from './format.js';

/**
 * A hash that nothing has, for bundled packages. npm decides itself which are bundled, and would
 * download any other unchecked.
 */
const NO_DOWNLOAD = `sha512-${Buffer.alloc(64).toString('base64')}`;

/** The `package.json` and `package-lock.json` from which `npm ci` installs a tree. */
export function npmProjectFiles(tree: NpmTree): Record<string, string> {
  const dependencies = Object.fromEntries(
    tree.requested.map((spec) => {
      const folder = readNpmSpec(spec)?.name ?? spec;
      const { name, version } = tree.packages[`node_modules/${folder}`] ?? {};
      return [folder, name ? `npm:${name}@${version}` : version];
    }),
  );
  const hashed = Object.entries(tree.packages).map(([folder, entry]) => [
    folder,
    { ...entry, integrity: entry.integrity ?? NO_DOWNLOAD },
  ]);
  const packages = { '': { dependencies }, ...Object.fromEntries(hashed) };
  return {
    'package.json': JSON.stringify({ private: true, dependencies }),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, requires: true, packages }),
  };
}

/** The requirements from which `uv pip sync --require-hashes` installs a tree. */
export function requirementsText({ packages }: PypiTree): string {
  const lines = packages.map(({ name, version, marker, hashes }) => {
    const pinned = `${name}==${version}${marker ? ` ; ${marker}` : ''}`;
    return [pinned, ...hashes.map((hash) => `--hash=${hash}`)].join(' ');
  });
  return `${lines.join('\n')}\n`;
}

/** The name of the program that `npx NAME` runs, by npm's rule, if the package has one. */
function defaultProgram(tree: NpmTree): string | undefined {
  const folder = readNpmSpec(tree.requested[0] ?? '')?.name ?? '';
  const { name = folder, bin = {} } = tree.packages[`node_modules/${folder}`] ?? {};
  if (new Set(Object.values(bin)).size === 1) return Object.keys(bin)[0];
  const unscoped = name.replace(/^@[^/]+\//, '');
  return Object.hasOwn(bin, unscoped) ? unscoped : undefined;
}

/** The same, or `CONFIG_INVALID`. */
export function requireDefaultProgram(tree: NpmTree, runner: string): string {
  const program = defaultProgram(tree);
  if (program !== undefined) return program;
  throw new ToolyardError(
    'CONFIG_INVALID',
    `${readNpmSpec(tree.requested[0] ?? '')?.name} has no program that ${runner} would choose. Name one, as in "npx -p PACKAGE PROGRAM".`,
  );
}
