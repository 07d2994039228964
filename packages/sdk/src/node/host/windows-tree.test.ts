import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../../test-support/scratch.js';
import { MemoryWatch } from './memory-watch.js';
import { listingCommand, systemProgram } from './windows-processes.js';
import { windowsWatchdog } from './windows-watchdog.js';

type Row = [pid: number, parent: number, startedAt: number, megabytes: number];

const LAUNCH = Date.now() - 60_000;

/** A Windows folder whose PowerShell prints this table, and whose taskkill notes its arguments. */
function windowsWith(table: Row[]) {
  const host = { SystemRoot: scratchFolder(), PATH: process.env.PATH };
  const killed = join(host.SystemRoot, 'killed');
  const install = (file: string, script: string) => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  };
  const lines = table.map(([pid, parent, startedAt, megabytes]) => {
    const ticks = (BigInt(startedAt) - BigInt(Date.UTC(1601, 0))) * 10_000n;
    return `${pid} ${parent} ${ticks} ${megabytes * 2 ** 20}\r\n`;
  });
  install(listingCommand(host)[0], `printf '${lines.join('')}'`);
  install(systemProgram(host, 'taskkill.exe'), `echo "$@" > '${killed}'`);
  return { host, killed };
}

test('when the host ends, the watchdog ends what its children started, and nothing else', async () => {
  const { host, killed } = windowsWith([
    [204, 100, LAUNCH + 50, 1],
    [208, 204, LAUNCH + 900, 1],
    // The children of an earlier and of a later process with the leader's id.
    [300, 100, LAUNCH - 5000, 1],
    [304, 100, LAUNCH + 3_600_000, 1],
    [400, 104, LAUNCH + 50, 1],
  ]);
  const folder = join(scratchFolder(), 'carried files');
  mkdirSync(folder);
  const { file, args, env } = windowsWatchdog(host);
  const watchdog = spawn(file, args, { env, stdio: ['pipe', 'inherit', 'inherit'] });
  watchdog.stdin.end(`+ 100 ${LAUNCH} ${folder}\n+ 104 ${LAUNCH} \n- 104\n`);
  expect(await once(watchdog, 'exit')).toEqual([0, null]);
  expect(readFileSync(killed, 'utf8')).toBe('/PID 204 /T /F\n');
  expect(existsSync(folder)).toBe(false);
});

test('memory is summed over a tree, without the children of an earlier owner of an id', async () => {
  const { host } = windowsWith([
    [100, 8, LAUNCH, 5],
    [104, 8, LAUNCH, 5],
    [208, 204, LAUNCH + 900, 60],
    [204, 100, LAUNCH + 50, 40],
    [300, 104, LAUNCH - 5000, 900],
  ]);
  vi.stubEnv('SystemRoot', host.SystemRoot);
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.unstubAllEnvs().useRealTimers());
  const watch = new MemoryWatch('win32');
  const exceeded = new Promise((resolve, onFailure) => {
    for (const leader of [104, 100])
      watch.watch(leader, { memoryMb: 100, onExceeded: () => resolve(leader), onFailure });
  });
  vi.advanceTimersToNextTimer();
  expect(await exceeded).toBe(100);
  for (const leader of [104, 100]) watch.forget(leader);
});
