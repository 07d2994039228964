import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { isJsonObject } from '@toolyard/core';
import type { ServerSpec } from './contender.js';
import { stdioEntries } from './manager-contender.js';

const CLI = fileURLToPath(new URL('../bin/toolyard.js', import.meta.resolve('toolyard')));
export const CONFIG = 'toolyard.json';

export function writeConfig(servers: readonly ServerSpec[]): Promise<void> {
  return writeFile(CONFIG, JSON.stringify({ extensions: stdioEntries(servers) }));
}

/** Node's arguments for a command on that config. */
export function commandArgs(...args: string[]): string[] {
  return [CLI, ...args, '--config', CONFIG];
}

/** Runs Node to its end, and gives what it printed. Any exit status but 0 is an error. */
export async function runNode(args: readonly string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, args)).stdout.trimEnd();
}

/** Starts the config's daemon. If the trial is killed, it ends when the scratch folder is removed. */
export async function startDaemon(): Promise<{ pid: number; stop(): Promise<unknown> }> {
  const started: unknown = JSON.parse(await runNode(commandArgs('daemon', 'start', '--json')));
  if (!isJsonObject(started) || typeof started.pid !== 'number')
    throw new Error('The daemon gave no process id.');
  return { pid: started.pid, stop: () => runNode(commandArgs('daemon', 'stop')) };
}
