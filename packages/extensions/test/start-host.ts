import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

/** Runs host.mjs in a process of its own. */
export function startHost(cwd: string, ...args: string[]) {
  const script = fileURLToPath(new URL('./host.mjs', import.meta.url));
  const child = spawn(process.execPath, [script, ...args], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, ended: once(child, 'close'), lines: () => output.split('\n').slice(0, -1) };
}
