import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { inTerminal } from '../../../test-support/terminal.js';

export const BIN = fileURLToPath(new URL('../bin/toolyard.js', import.meta.url));
const SERVER = fileURLToPath(new URL('./server.mjs', import.meta.url));

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A scratch folder with its own saved state, in which to write a config and run the command line. */
export function project() {
  const folder = scratchFolder();
  const file = join(folder, 'toolyard.yaml');

  // The user's own clients and saved state are out of every test's reach.
  const user = join(folder, 'user');
  const environment = {
    HOME: user,
    USERPROFILE: user,
    XDG_CONFIG_HOME: undefined,
    APPDATA: undefined,
    LOCALAPPDATA: undefined,
    CLAUDE_CONFIG_DIR: undefined,
    CODEX_HOME: undefined,
    GEMINI_CLI_HOME: undefined,
    GOOSE_PATH_ROOT: undefined,
    TOOLYARD_HOME: join(folder, 'home'),
  };

  function start(args, { input = '', env = {} } = {}) {
    const child = spawn(process.execPath, [BIN, ...args], {
      cwd: folder,
      env: { ...process.env, ...environment, ...env },
    });
    onTestFinished(() => void child.kill());
    const seen = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        seen[name] += text;
      });
    }
    child.stdin.end(input);
    const ended = once(child, 'close').then(([status]) => ({
      status,
      ...seen,
      json: args.includes('--json') && JSON.parse(seen.stdout),
    }));
    return { child, seen, ended };
  }

  return {
    folder,
    file,
    /** The home folder of the user who runs the commands. */
    user,
    environment,
    start,
    inTerminal: (context, ...args) =>
      inTerminal(context, [process.execPath, BIN, ...args], { cwd: folder, env: environment }),
    run: (...args) => start(args).ended,
    write: (config) =>
      writeFileSync(file, typeof config === 'string' ? config : JSON.stringify(config)),
    server: (name, more = {}) => ({
      type: 'stdio',
      cmd: process.execPath,
      args: [SERVER],
      ...more,
      envs: { STARTS: join(folder, `${name}.starts`), ...more.envs },
    }),
    /** The process ids with which that server has started. */
    starts: (name) =>
      existsSync(join(folder, `${name}.starts`))
        ? readFileSync(join(folder, `${name}.starts`), 'utf8')
            .trim()
            .split('\n')
            .map(Number)
        : [],
  };
}
