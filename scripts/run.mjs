import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** @returns {{ folder: string, path: string, manifest: Record<string, any> }[]} */
export function packages(home = root) {
  return readdirSync(join(home, 'packages')).map((folder) => {
    const path = join(home, 'packages', folder);
    return { folder, path, manifest: readJson(join(path, 'package.json')) };
  });
}

/**
 * Ends a check: it prints the problems and fails, or says that all is well.
 * @param {string[]} problems
 * @param {string} allIsWell
 */
export function conclude(problems, allIsWell) {
  console.log(problems.join('\n') || allIsWell);
  process.exitCode = problems.length > 0 ? 1 : 0;
}

const tools = join(root, '.tools', 'pnpm');

/** What `spawn` takes to start a program with the workspace's tools on PATH. */
function command(program, args, options) {
  const bins = [tools, root].map((folder) => join(folder, 'node_modules', '.bin'));
  // What an enclosing `npm install --global` or `--omit=dev` hands down is not meant for us.
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(path|node_env|npm_config_(global|prefix|local_prefix|location|omit|only|production|dry_run))$/i.test(
        name,
      ),
  );
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [...bins, process.env.PATH].join(delimiter),
    TOOLYARD_IN_SETUP: '1',
    DO_NOT_TRACK: '1',
    TURBO_TELEMETRY_DISABLED: '1',
  };
  const shell = process.platform === 'win32';
  const words = shell ? args.map((arg) => `"${arg}"`) : args;
  return [program, words, { env, shell, encoding: 'utf8', maxBuffer: 1 << 28, ...options }];
}

/**
 * Runs a program with the workspace's tools on PATH, and exits if it fails. When quiet, its output
 * is shown only then.
 * @param {string} program
 * @param {string[]} args
 * @param {{ quiet?: boolean, cwd?: string }} [options]
 */
export function run(program, args, { quiet = false, cwd = root } = {}) {
  const { status, error, stdout, stderr } = spawnSync(
    ...command(program, args, { cwd, stdio: quiet ? 'pipe' : 'inherit' }),
  );
  if (status === 0) return;
  console.error(
    `${stdout ?? ''}${stderr ?? ''}\n"${program} ${args.join(' ')}" failed. ${error?.message ?? ''}`,
  );
  process.exit(status || 1);
}

/**
 * Like `run`, for a program that runs beside others: it gives the output, and never exits.
 * @param {string} program
 * @param {string[]} args
 * @returns {Promise<{ passed: boolean, output: string }>}
 */
export function attempt(program, args) {
  return new Promise((resolve) => {
    execFile(...command(program, args, { cwd: root }), (error, stdout, stderr) =>
      resolve({ passed: !error, output: `${stdout}${error?.message ?? stderr}`.trim() }),
    );
  });
}

/** Installs the workspace's own pnpm below `.tools`, so that Node is all a machine needs. */
export function ensurePnpm() {
  const wanted = readJson(join(root, 'package.json')).packageManager;
  const installed = join(tools, 'node_modules', 'pnpm', 'package.json');
  if (existsSync(installed) && `pnpm@${readJson(installed).version}` === wanted) return;
  mkdirSync(tools, { recursive: true });
  writeFileSync(
    join(tools, 'package.json'),
    '{ "private": true, "allowScripts": { "pnpm": true } }\n',
  );
  run('npm', ['install', '--no-audit', '--no-fund', wanted], { quiet: true, cwd: tools });
}
