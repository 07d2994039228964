import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { LaunchSpec } from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../../../test-support/scratch.js';
import { isAlive } from '../../../test/processes.js';
import { type HostLauncherOptions, hostLauncher } from './host-launcher.js';

async function run(spec: Partial<LaunchSpec>, options?: HostLauncherOptions) {
  const started = await hostLauncher(options).start(
    { cmd: 'sh', args: [], env: {}, ...spec },
    { extension: 'test', workingDirectory: '/', signal: new AbortController().signal, log() {} },
  );
  onTestFinished(() => started.stop({ force: true }));
  const output = () => {
    const chunks: Uint8Array[] = [];
    started.onStdout((chunk) => chunks.push(chunk));
    return Buffer.concat(chunks).toString().trim();
  };
  return { started, output };
}

test('output from before the listener is kept, even past the exit', async () => {
  const { started, output } = await run({ args: ['-c', 'echo early; exit 4'] });
  expect(await started.exited).toEqual({ code: 4, signal: null });
  started.write('to nobody');
  expect(output()).toBe('early');
});

test.for([
  ['echo; cat', { code: 0 }],
  ['echo; exec sleep 60', { signal: 'SIGTERM' }],
  ['trap "" TERM; echo; exec sleep 60', { signal: 'SIGKILL' }],
] as const)('stopping `%s` uses no more force than it needs', async ([script, exit]) => {
  const { started } = await run({ args: ['-c', script] });
  await new Promise((ready) => started.onStdout(ready));
  await started.stop();
  expect(await started.exited).toMatchObject(exit);
});

test('files are carried to a private folder, which is removed afterwards', async () => {
  const files = { 'lib/run.sh': 'pwd; ls -ld . | cut -c1-10; cat data', data: Uint8Array.of(65) };
  const { started, output } = await run({ args: ['${files}/lib/run.sh'], cwd: '${files}', files });
  await started.exited;
  await started.stop();
  const [folder = '', ...rest] = output().split('\n');
  expect(rest).toEqual(['drwx------', 'A']);
  expect(existsSync(folder)).toBe(false);
});

/** Starts a process in a session of its own that ignores TERM, and has it print its id. */
const DAEMON = `setsid sh -c 'trap "" TERM; echo $$; exec sleep 60' </dev/null`;

test.runIf(process.platform === 'linux').for([
  ['an orphan', `(${DAEMON} &); cat`],
  ['a child with a cleared environment', `env -i ${DAEMON} & cat`],
] as const)('stopping ends %s that has left the process group', async ([, script]) => {
  const { started } = await run({ args: ['-c', script] });
  const daemon = Number(await new Promise((ready) => started.onStdout(ready)));
  const { started: neighbour } = await run({ args: ['-c', 'cat'] });
  expect(isAlive(daemon)).toBe(true);
  await started.stop();
  expect([daemon, Number(neighbour.pid)].map(isAlive)).toEqual([false, true]);
});

test.runIf(process.platform === 'linux')(
  'a killed host leaves neither the folder nor a process that has left the group',
  async () => {
    const host = spawn(process.execPath, [
      fileURLToPath(new URL('../../../test/launching-host.mjs', import.meta.url)),
      `${DAEMON} | { read -r pid; echo "$(dirname "$0") $pid"; }`,
    ]);
    onTestFinished(() => void host.kill());
    const [, folder = '', daemon] =
      /(.*) (\d+)/.exec(String(await once(host.stdout, 'data'))) ?? [];
    const left = () => [existsSync(folder), isAlive(Number(daemon))];
    expect(left()).toEqual([true, true]);
    host.kill('SIGKILL');
    await expect.poll(left).toEqual([false, false]);
  },
);

test.runIf(process.platform === 'linux')(
  'a host that can open no file stops its process',
  async () => {
    const host = fileURLToPath(new URL('../../../test/stopping-out-of-files.mjs', import.meta.url));
    const args = ['-c', 'ulimit -n 256 && exec "$@"', 'sh', process.execPath, host];
    expect((await promisify(execFile)('sh', args)).stdout).toBe('SIGKILL\n');
  },
);

test('a file that would leave the folder, or a value with NUL, is refused', async () => {
  await expect(run({ files: { '../out': '' } })).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  await expect(run({ env: { KEY: 'top\0secret' } })).rejects.toThrow(
    /^The variable "KEY" (?!.*secret)/,
  );
});

test.for([
  ['the process', 'exec "$@"'],
  ['its child', '"$@"; true'],
] as const)('buffers of %s count towards the memory limit', async ([, script]) => {
  const hog = 'globalThis.kept = Buffer.alloc(150e6, 1); for (;;);';
  const args = ['-c', script, 'sh', process.execPath, '-e', hog];
  const { started } = await run({ args, limits: { memoryMb: 100 } });
  expect(await started.exited).toMatchObject({ signal: 'SIGKILL', outOfMemory: true });
});

test('a process within its memory limit is left alone', async () => {
  const args = ['-e', 'setTimeout(() => {}, 200)'];
  const { started } = await run({ cmd: process.execPath, args, limits: { memoryMb: 100 } });
  expect(await started.exited).toEqual({ code: 0, signal: null });
});

test('search paths come before PATH, and a missing interpreter is explained', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'ls'), '#!/bin/sh\necho mine\n', { mode: 0o755 });
  writeFileSync(join(folder, 'dos'), '#!/bin/sh\r\necho\r\n', { mode: 0o755 });
  const { started, output } = await run({ cmd: 'ls' }, { searchPaths: [folder] });
  await started.exited;
  expect(output()).toBe('mine');
  await expect(run({ cmd: 'dos' }, { searchPaths: [folder] })).rejects.toThrow(/CRLF/);
});
