import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Launcher, ToolyardError } from '@toolyard/core';
import { isSecret, Redactor } from '@toolyard/core/secrets';
import { settlesWithin } from '@toolyard/core/timing';
import { hostLauncher } from '@toolyard/sdk/node';
import type { LockableLaunch } from '../launch/reading.js';

const LONGEST_RUN_MS = 600_000;
const KEPT_OUTPUT = 1024 * 1024;
/** Registries take tokens before the host, in the path and in the query, so only the host is kept. */
const ADDRESS = /(:\/\/)(?:[^\s/]*@)?([^\s/?#`'")]*)[^\s`'")]*/g;
/** uv builds nothing here, whatever these say. */
const ABOUT_BUILDS = /^UV_(NO_BINARY|NO_BUILD|BUILD_)/i;

/** Where and how a launch's tree is resolved. */
export interface ResolveOptions {
  /** The launch's own variables, which may choose a registry or hold its token. Default none. */
  env?: Readonly<Record<string, string>>;
  /** The folder in which the launch would run. Default: the process's. */
  workingDirectory?: string;
  /** Leaves out releases that are younger than this. Default 0. */
  minAgeDays?: number;
  /** Starts npm and uv. Default: a launcher for the host. */
  launcher?: Launcher;
  signal?: AbortSignal;
}

/** How a run of npm or uv ended. */
export interface ToolRun {
  ok: boolean;
  stdout: string;
  /** With secrets masked, and addresses cut to their hosts. */
  stderr: string;
}

interface RunOptions {
  env?: Record<string, string>;
  tool?: string;
}

/** A private folder, and the way to run the launch's npm or uv on it. */
export interface Workspace {
  folder: string;
  /** Where the tool runs. */
  workingDirectory: string;
  /** The launch's variables, with those that stand for its flags. */
  variables: Readonly<Record<string, string>>;
  write(name: string, content: string | Uint8Array): Promise<void>;
  /** `tool` is another program to run in the same way. */
  run(args: readonly string[], more?: RunOptions): Promise<ToolRun>;
}

/**
 * The tool runs in the launch's own folder and with its variables, so that it finds the registry
 * that the runner would. The private folder is removed afterwards.
 */
export async function inWorkspace<Result>(
  { tool: usual, settings, cwd }: LockableLaunch,
  options: ResolveOptions,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const { launcher = hostLauncher(), signal = new AbortController().signal } = options;
  const workingDirectory =
    cwd && existsSync(cwd) ? cwd : (options.workingDirectory ?? process.cwd());
  // A flag beats a variable, and npm reads its variables in any case.
  const flagged = Object.keys(settings).map((name) => name.toLowerCase());
  const own = Object.entries(options.env ?? {}).filter(
    ([name]) => !flagged.includes(name.toLowerCase()),
  );
  const variables = { ...Object.fromEntries(own), ...settings };
  const passed = Object.entries(variables).filter(
    ([name]) => !ABOUT_BUILDS.test(name) && !(cwd && name === 'UV_WORKING_DIR'),
  );
  const redactor = new Redactor();
  for (const [name, value] of Object.entries(variables))
    if (isSecret(name, value)) redactor.conceal(value);

  async function run(
    args: readonly string[],
    { env, tool = usual }: RunOptions = {},
  ): Promise<ToolRun> {
    const child = await launcher.start(
      { cmd: tool, args, env: { ...Object.fromEntries(passed), NO_COLOR: '1', ...env } },
      { extension: 'lock', workingDirectory, signal, log: () => undefined },
    );
    const [stdout, stderr] = [new Tail(), new Tail()];
    child.onStdout((chunk) => stdout.add(chunk));
    child.onStderr((chunk) => stderr.add(chunk));
    const stop = () => void child.stop({ force: true });
    signal.addEventListener('abort', stop);
    try {
      signal.throwIfAborted();
      if (!(await settlesWithin(LONGEST_RUN_MS, child.exited)))
        throw new ToolyardError('TIMEOUT', `${tool} did not finish within 10 minutes.`);
      signal.throwIfAborted();
      const masked = redactor.text(stderr.text.replace(ADDRESS, '$1$2'));
      return { ok: (await child.exited).code === 0, stdout: stdout.text, stderr: masked };
    } finally {
      signal.removeEventListener('abort', stop);
      await child.stop({ force: true });
    }
  }

  const folder = await mkdtemp(join(tmpdir(), 'toolyard-lock-'));
  try {
    const write: Workspace['write'] = (name, content) =>
      writeFile(join(folder, name), content, { mode: 0o600 });
    return await work({ folder, workingDirectory, variables, write, run });
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The time after which releases are left out: the earlier of the launch's own and the age's. */
export function cutoffOf(own: string | undefined, minAgeDays = 0): string | undefined {
  if (minAgeDays <= 0) return own;
  const cutoff = new Date(Math.max(0, Date.now() - minAgeDays * 86_400_000));
  if (own === undefined) return cutoff.toISOString();
  if (/^\d{4}-\d\d-\d\d/.test(own)) return new Date(own) < cutoff ? own : cutoff.toISOString();
  throw new ToolyardError(
    'CONFIG_INVALID',
    'It has an age limit of its own beside lock.min_age_days. Remove one, or write a date.',
  );
}

/** The value of one of a request's `options`. */
export function optionIn({ request }: LockableLaunch, flag: string): string | undefined {
  return request.options?.find((it) => it.startsWith(`${flag}=`))?.slice(flag.length + 1);
}

class Tail {
  text = '';
  readonly #decoder = new TextDecoder();

  add(chunk: Uint8Array): void {
    this.text = (this.text + this.#decoder.decode(chunk, { stream: true })).slice(-KEPT_OUTPUT);
  }
}
