import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { ToolyardError } from '@toolyard/core/errors';
import { settlesWithin } from '@toolyard/core/timing';
import { installedBuild } from '../build.js';
import { errorOf, type Reply } from '../protocol.js';

/** It may have to wait for another daemon to finish its calls and end. */
const START_MS = 60_000;

/** Starts a daemon with this process's folder and variables, and resolves once it or another listens. */
export async function startDaemon(configs: readonly string[], isLasting: boolean): Promise<void> {
  const args = [isLasting ? 'lasting' : 'on-demand', ...configs.map((path) => resolve(path))];
  const child = spawn(process.execPath, [installedBuild().path, ...args], {
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const reply = new Promise<Reply>((resolve, reject) => {
    child.once('message', resolve).once('error', reject);
    child.once('close', (status, signal) =>
      reject(notStarted(`ended with ${signal ?? `status ${status}`}`)),
    );
  });
  try {
    if (!(await settlesWithin(START_MS, reply))) {
      child.kill('SIGKILL');
      throw notStarted(`took more than ${START_MS / 1000} s`);
    }
    const { failure } = await reply;
    if (failure) throw errorOf(failure);
  } finally {
    if (child.connected) child.disconnect();
    child.unref();
  }
}

function notStarted(how: string): ToolyardError {
  const message = `The daemon ${how} as it started. Run "toolyard doctor" to look for the cause.`;
  return new ToolyardError('START_FAILED', message);
}
