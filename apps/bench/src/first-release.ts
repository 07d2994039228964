import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const COMMIT = '01784f0';
const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
const FOLDER = join(ROOT, '.tools', 'release-1');

/** Where release 1 has a contender of its own benchmark. */
export function firstReleaseModule(name: string): URL {
  return pathToFileURL(join(FOLDER, 'apps', 'bench', 'dist', 'contenders', `${name}.js`));
}

/** Builds release 1 from this repository's history, once. False if the history does not have it. */
export function buildFirstRelease(): boolean {
  const stamp = join(FOLDER, '.built');
  if (existsSync(stamp)) return true;
  if (spawnSync('git', ['cat-file', '-e', `${COMMIT}^{commit}`], { cwd: ROOT }).status !== 0)
    return false;
  console.error('Building release 1 in .tools/release-1…');
  rmSync(FOLDER, { recursive: true, force: true });
  run(ROOT, 'git', 'clone', '--quiet', '--no-checkout', ROOT, FOLDER);
  run(FOLDER, 'git', 'checkout', '--quiet', COMMIT);
  run(FOLDER, process.execPath, 'scripts/setup.mjs', '--quiet', '--no-types');
  writeFileSync(stamp, COMMIT);
  return true;
}

function run(cwd: string, program: string, ...args: string[]): void {
  if (spawnSync(program, args, { cwd, stdio: ['ignore', 2, 2] }).status !== 0)
    throw new Error('Release 1 could not be built. Fix what is reported, or pass --no-peers.');
}
