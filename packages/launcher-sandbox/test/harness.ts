import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { LaunchSpec, LogEntry, Process, SandboxConfig } from '@toolyard/core';
import { hostLauncher } from '@toolyard/sdk/node';
import { onTestFinished, type TestContext, vi } from 'vitest';
import { missing } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { type SandboxLauncherOptions, sandboxAvailability, sandboxLauncher } from '../src/index.js';

const availability = await sandboxAvailability();

export function needSandbox(context: Pick<TestContext, 'skip'>): void {
  if (!availability.available) missing(context, availability.reason);
}

/**
 * Stops on a clock that passes the launcher's wait before TERM once `beforeTerm` has settled, and
 * never that before KILL, so that the speed of the machine decides nothing.
 */
export async function stopWithoutKill(
  processes: Process[],
  beforeTerm?: () => Promise<unknown>,
): Promise<void> {
  const now = performance.now();
  const clock = vi.spyOn(performance, 'now').mockReturnValue(now);
  onTestFinished(() => clock.mockRestore());
  const stopping = Promise.all(processes.map((started) => started.stop()));
  await beforeTerm?.();
  clock.mockReturnValue(now + 1000);
  await stopping;
  clock.mockRestore();
}

/** Writes files by relative path. `-> TARGET` makes a link, and a text that starts with `#!` a program. */
export function writeTree(root: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (text.startsWith('-> ')) symlinkSync(text.slice(3), path);
    else writeFileSync(path, text);
    if (text.startsWith('#!')) chmodSync(path, 0o755);
  }
}

/** A user's home with a project in it, and ways to run a command there, confined or not. */
export function machine(files: Record<string, string> = {}, options: SandboxLauncherOptions = {}) {
  const home = join(scratchFolder(), 'user');
  const project = join(home, 'project');
  mkdirSync(project, { recursive: true });
  writeTree(home, files);
  vi.stubEnv('HOME', home).stubEnv('TOOLYARD_HOME', join(home, '.toolyard'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const logs: LogEntry[] = [];
  const configFiles = () => [join(project, 'toolyard.yaml')];

  async function start(spec: Partial<LaunchSpec>, sandbox: SandboxConfig | false = {}) {
    const launcher = sandbox ? sandboxLauncher({ configFiles, ...options }) : hostLauncher();
    const child = await launcher.start(
      { cmd: '/bin/sh', args: [], env: {}, ...spec },
      {
        extension: 'probe',
        workingDirectory: project,
        signal: new AbortController().signal,
        log: (entry) => logs.push(entry),
        ...(sandbox && { sandbox }),
      },
    );
    onTestFinished(() => child.stop({ force: true }));
    const seen = { output: '' };
    const note = (chunk: Uint8Array) => {
      seen.output += Buffer.from(chunk).toString();
    };
    child.onStdout(note);
    child.onStderr(note);
    const printed = (text: string) =>
      vi.waitUntil(() => seen.output.includes(text), { timeout: 20_000, interval: 5 });
    return { child, seen, printed };
  }

  async function run(spec: Partial<LaunchSpec>, sandbox?: SandboxConfig | false) {
    const { child, seen } = await start(spec, sandbox);
    const exit = await child.exited;
    await child.stop();
    return { ...exit, output: seen.output.trim() };
  }

  const sh = (script: string, sandbox?: SandboxConfig | false) =>
    run({ args: ['-c', script] }, sandbox);

  /** Those of these shell commands that succeed. */
  async function succeeding(acts: string[], sandbox?: SandboxConfig | false): Promise<string[]> {
    const script = acts.map((act, index) => `(${act}) >/dev/null 2>&1 && echo ${index}`).join('\n');
    const { output } = await sh(`${script}\necho end`, sandbox);
    if (!output.endsWith('end')) throw new Error(output);
    return acts.filter((_, index) => output.split('\n').includes(String(index)));
  }

  return { home, project, logs, start, run, sh, succeeding };
}
