import { existsSync } from 'node:fs';
import { realpath, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { NpmTree } from '../file/format.js';
import { nameOfFolder } from '../file/package-tree.js';
import { npmProjectFiles } from '../file/tool-inputs.js';
import { npmLimits } from '../resolve/npm-limits.js';
import { projectNpmrc } from '../resolve/surroundings.js';
import {
  hashMismatch,
  type InstallerSetup,
  installFailure,
  npmVariables,
  scriptVariables,
  withInstaller,
} from './installer.js';
import type { Build } from './installs.js';
import type { LockedLaunch } from './locked-launch.js';
import type { NodeRuntime } from './node-runtime.js';
import { foldersForThisSystem } from './npm-folders.js';

/** Each overrules what an `.npmrc` may say, so that a lock installs the same for everyone. */
const FLAGS = `--global=false --dry-run=false --json=false --bin-links --no-audit --no-fund
  --no-update-notifier`.split(/\s+/);
const CI_FLAGS = `--ignore-scripts --install-strategy=hoisted --include=optional --include=peer
  --package-lock-only=false --legacy-peer-deps=false --force=false
  --loglevel=info`.split(/\s+/);
/** npm fetches a download with a wrong hash again, and by default waits over a minute before it gives up. */
const RETRY_FLAGS = ['--fetch-retry-mintimeout=500', '--fetch-retry-maxtimeout=2000'];
/** By default npm also runs the scripts of all that a package bundles. */
const SCRIPT_FLAGS = ['--ignore-scripts=false', '--rebuild-bundle=false'];

/** The folders of a tree's packages that have install scripts, by whether they may run. No bundled one's can. */
export function scriptedFolders(
  { packages }: NpmTree,
  allowScripts: readonly string[],
): { allowed: string[]; withheld: string[] } {
  // A folder can be named anything through an alias, and so can a package that another one bundles.
  const all = Object.entries(packages).filter(([, it]) => it.hasInstallScript && !it.inBundle);
  const allowed = all
    .filter(([at, entry]) => allowScripts.includes(nameOfFolder(at, entry)))
    .map(([at]) => at);
  return { allowed, withheld: all.map(([at]) => at).filter((at) => !allowed.includes(at)) };
}

/** Has `npm ci` install the tree with no scripts, and then runs those that are allowed. */
export function npmBuild(locked: LockedLaunch<NpmTree>, node: NodeRuntime): Build {
  const { tree } = locked;
  return async (given, { signal, progress }) => {
    // npm compares paths as text, after it has followed the links in some of them.
    const folder = await realpath(given);
    const likely = await foldersForThisSystem(tree, { node: node.version });
    const isThere = (at: string) => existsSync(join(folder, at, 'package.json'));
    progress(() => `${likely.filter(isThere).length} of ${likely.length} unpacked`);
    for (const [name, text] of Object.entries(npmProjectFiles(tree)))
      await writeFile(join(folder, name), text);

    const setup = { cwd: node.cwd, env: await npmVariables(locked, node.cwd), signal };
    const npmrc = join(folder, '.npmrc');
    await writeFile(npmrc, (await projectNpmrc(node.cwd)) ?? '', { mode: 0o600 });
    const { ok, stderr } = await withInstaller(locked, setup, async (workspace) => {
      // npm resolves anew whatever does not fit in a tree, before it refuses that tree. The lock has
      // no addresses, but npm may take a registry's own archives on another host for remote ones.
      const env = { ...(await npmLimits(workspace)), npm_config_allow_remote: 'all' };
      return workspace.run(['ci', `--prefix=${folder}`, ...FLAGS, ...CI_FLAGS, ...RETRY_FLAGS], {
        env,
      });
    });
    // It may hold a token, and a sandboxed server reads this folder.
    await rm(npmrc);
    const npm = /using npm@(\S+)/.exec(stderr)?.[1];
    const wanted = await foldersForThisSystem(tree, { node: node.version, npm });
    // npm goes on without an optional package, whatever was wrong with it.
    const missing = wanted.filter((at) => !isThere(at));
    if (!ok || missing.length > 0)
      throw failureOf(
        tree,
        stderr,
        ok ? labelsOf(tree, missing.slice(0, 5)) : 'the locked packages',
      );

    const scripted = scriptedFolders(tree, locked.allowScripts).allowed.filter(isThere);
    if (scripted.length > 0) {
      progress(() => `running the install scripts of ${labelsOf(tree, scripted)}`);
      await runScripts(locked, { ...setup, env: scriptVariables(locked) }, folder, scripted);
    }
    const needs = wanted.slice(0, 1).map((at) => `${at}/package.json`);
    return { needs, env: { ...(npm && { npm_config_npm_version: npm }) } };
  };
}

/** The packages in these folders, as `a@1.0.0, b@2.0.0`. */
export function labelsOf({ packages }: NpmTree, folders: readonly string[]): string {
  return folders
    .map((at) => `${nameOfFolder(at, packages[at] ?? {})}@${packages[at]?.version}`)
    .join(', ');
}

async function runScripts(
  locked: LockedLaunch<NpmTree>,
  setup: InstallerSetup,
  folder: string,
  scripted: readonly string[],
): Promise<void> {
  // By path, because npm would match a name with any folder that is called so.
  const paths = scripted.map((at) => join(folder, at));
  const args = ['rebuild', ...paths, `--prefix=${folder}`, ...FLAGS, ...SCRIPT_FLAGS];
  const launch = { ...locked.launch, settings: {} };
  const { ok, stderr } = await withInstaller({ ...locked, launch }, setup, ({ run }) =>
    // A newer npm has a list of its own. Only the folders that are named are rebuilt.
    run(args, { env: { npm_config_dangerously_allow_all_scripts: 'true' } }),
  );
  const failed = `The install script of ${labelsOf(locked.tree, scripted)} failed.`;
  if (!ok) throw installFailure(failed, errorsIn(stderr));
}

function failureOf(tree: NpmTree, stderr: string, what: string): Error {
  const corrupt = /tarball data for (\S+) .*corrupted/.exec(stderr)?.[1];
  if (corrupt || /\bEINTEGRITY\b/.test(stderr)) {
    // Where the registry lists another hash, npm names no package, but quotes the one it wanted.
    const quoted = Object.entries(tree.packages).flatMap(([at, { integrity }]) =>
      integrity && stderr.includes(integrity) ? at : [],
    );
    return hashMismatch(
      labelsOf(tree, quoted) || corrupt?.replace(/@\w+:\/\/.*/, '') || 'a package',
    );
  }
  if (/\bcode (EUSAGE|EALLOWGIT)\b/.test(stderr)) {
    return installFailure(
      'The packages in toolyard.lock do not fit together, as after an edit or a merge. Run "toolyard lock --update".',
      stderr.match(/\b(Missing|Invalid): .*/g)?.join('\n') ?? '',
    );
  }
  return installFailure(
    `npm could not install ${what}. The first start of a locked server needs its registry.`,
    errorsIn(stderr),
  );
}

function errorsIn(stderr: string): string {
  return stderr
    .split('\n')
    .filter((line) => !/^npm (info|http|warn|notice)\b|A complete log/i.test(line))
    .map((line) => line.replace(/^npm (error|ERR!) ?/, ''))
    .filter(Boolean)
    .join('\n');
}
