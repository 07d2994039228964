import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LaunchSpec } from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../../../test-support/scratch.js';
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

test('the folder is removed even when the host is killed', async () => {
  const host = spawn(process.execPath, [
    fileURLToPath(new URL('../../../test/launching-host.mjs', import.meta.url)),
  ]);
  onTestFinished(() => void host.kill());
  const folder = String(await once(host.stdout, 'data')).trim();
  expect(existsSync(folder)).toBe(true);
  host.kill('SIGKILL');
  await expect.poll(() => existsSync(folder)).toBe(false);
});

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
