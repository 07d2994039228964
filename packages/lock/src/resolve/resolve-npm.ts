import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import type { NpmTree } from '../file/format.js';
import { nameOfFolder } from '../file/package-tree.js';
import { requireDefaultProgram } from '../file/tool-inputs.js';
import { type LockableLaunch, NotLockable } from '../launch/reading.js';
import { readNpmSpec } from '../specs.js';
import { npmLimits } from './npm-limits.js';
import { npmPackagesOf } from './npm-packages.js';
import { projectNpmrc } from './surroundings.js';
import { cutoffOf, optionIn, type ResolveOptions, type Workspace } from './workspace.js';

/** Each overrules what the user's `.npmrc` may say, so that the tree is the same for everyone. */
const FLAGS = `--package-lock-only --package-lock --lockfile-version=3 --save --ignore-scripts
  --install-strategy=hoisted --include=optional --include=peer --legacy-peer-deps=false
  --force=false --global=false --dry-run=false --prefer-online --json=false --loglevel=error
  --no-audit --no-fund --no-update-notifier`.split(/\s+/);

const REFUSED = /Refusing to fetch "((?:@[\w.~-]+\/)?[\w.~-]+)@/;

/** Has npm work out a tree. It downloads manifests, and runs nothing. */
export async function resolveNpm(
  launch: LockableLaunch,
  workspace: Workspace,
  { workingDirectory = process.cwd(), minAgeDays = 0 }: ResolveOptions,
): Promise<{ tree: NpmTree; warnings: string[] }> {
  const { folder, write, run } = workspace;
  const wanted = launch.request.requested.flatMap((spec) => readNpmSpec(spec) ?? []);
  const dependencies = Object.fromEntries(wanted.map(({ name, range }) => [name, range || '*']));
  await write('package.json', JSON.stringify({ private: true, dependencies }));
  await write('.npmrc', (await projectNpmrc(workingDirectory)) ?? '');
  const before = cutoffOf(optionIn(launch, '--before'), minAgeDays);
  const args = [
    'install',
    `--prefix=${folder}`,
    ...FLAGS,
    ...(before ? [`--before=${before}`] : []),
  ];
  const env = await npmLimits(workspace);
  let { ok, stderr } = await run(args, { env });
  // npm 11 also refuses the registry's own archive, which it opens to list bundled packages. It
  // names no dependency then. One that does come from a URL is still found, by its range.
  if (!ok && /\bEALLOWREMOTE\b/.test(stderr) && !REFUSED.test(stderr))
    ({ ok, stderr } = await run(args, { env: { ...env, npm_config_allow_remote: 'all' } }));
  if (!ok) throw failureOf(stderr, minAgeDays);

  const packageLock = JSON.parse(await readFile(join(folder, 'package-lock.json'), 'utf8'));
  const { packages, absent } = npmPackagesOf(packageLock);
  const tree: NpmTree = { ...launch.request, ecosystem: 'npm', packages };
  if (launch.program === undefined) requireDefaultProgram(tree, launch.runner);
  for (const { name } of minAgeDays > 0 ? wanted : []) {
    const at = `node_modules/${name}`;
    await requireDates(nameOfFolder(at, packages[at] ?? {}), workspace);
  }
  const warning = `The registry did not give the optional ${absent.join(', ')}. The tree is locked without, and may not work on a system that needs one.`;
  return { tree, warnings: absent.length > 0 ? [warning] : [] };
}

/** npm takes a release without a date for old enough. */
async function requireDates(name: string, { folder, run }: Workspace): Promise<void> {
  const { ok, stdout, stderr } = await run(['view', name, 'time', '--json', `--prefix=${folder}`]);
  if (!ok) throw failureOf(stderr, 0);
  if (/"\d+\.\d+\.\d+[^"]*":/.test(stdout)) return;
  throw new ToolyardError(
    'UNAVAILABLE',
    `The registry does not say when ${name} was published, so lock.min_age_days cannot be applied.`,
  );
}

function failureOf(stderr: string, minAgeDays: number): Error {
  if (/\bEALLOW(GIT|REMOTE|FILE|DIRECTORY)\b/.test(stderr)) {
    const name = REFUSED.exec(stderr)?.[1];
    return new NotLockable(
      `Its tree takes ${name ?? 'a package'} from a git repository, a URL or a path.`,
    );
  }
  const lines = stderr
    .split('\n')
    .map((line) => line.replace(/^npm (error|ERR!) ?(notarget|404|network)?/, '').trim())
    .filter((line) => line && !/^(code|errno|syscall) |^A complete log|^npm warn/.test(line));
  const tooYoung = minAgeDays > 0 && /\b(ETARGET|ENOVERSIONS)\b/.test(stderr);
  const advice = tooYoung ? ` Releases younger than ${minAgeDays} days are left out.` : '';
  // Of a package that is not found, the first line has the address and the second the name.
  const count = /\bERESOLVE\b/.test(stderr) ? 8 : /\bE404\b/.test(stderr) ? 2 : 1;
  const told = lines.slice(0, count).join(' ');
  return new ToolyardError(
    'UNAVAILABLE',
    `npm could not resolve it: ${told.slice(0, 600)}${advice}`,
  );
}
