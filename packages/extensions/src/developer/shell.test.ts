import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { bundledManager } from '../../test/bundled-manager.js';
import { startHost } from '../../test/start-host.js';

const DEVELOPER = { type: 'builtin', name: 'developer' };
const STUBBORN = `trap '' TERM; sleep 600 & echo $!; wait`;

function isRunning(pid: string | undefined): boolean {
  expect(pid).toMatch(/^\d+\s*$/);
  const { stdout, error } = spawnSync('ps', ['-o', 'stat=', '-p', String(Number(pid))]);
  if (error) throw error;
  return /^\s*[^Z\s]/.test(String(stdout));
}

test('gives both outputs in order, and the exit code, with no input', async () => {
  const { manager, text, folder } = await bundledManager([DEVELOPER]);
  const result = await manager.callTool('shell', {
    command: 'pwd; cat; echo b >&2; echo c; exit 3',
  });
  expect(result).toMatchObject({
    isError: true,
    content: [{ text: `${folder}\nb\nc\n[Exit code 3]` }],
    structuredContent: { exit_code: 3, timed_out: false },
  });
  expect(await text('shell', { command: 'true' })).toBe('[No output]');
});

test("a command sees the entry's variables and not the host's", async () => {
  vi.stubEnv('HOST_ONLY', 'hunter2');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { text } = await bundledManager([{ ...DEVELOPER, envs: { GIVEN: 'yes' } }]);
  expect(await text('shell', { command: 'echo "$GIVEN,$HOST_ONLY"' })).toBe('yes,\n');
});

test('streams output while the command runs', async () => {
  const { text, folder } = await bundledManager([DEVELOPER]);
  const command = 'echo early; until [ -e go ]; do sleep 0.02; done; echo late';
  let streamed = '';
  const onProgress = ({ message = '' }) => {
    streamed += message;
    writeFileSync(join(folder, 'go'), '');
  };
  expect(await text('shell', { command }, { onProgress })).toBe('early\nlate\n');
  expect(streamed).toBe('early\nlate\n');
});

test('keeps only the ends of a flood', async () => {
  const { text } = await bundledManager([DEVELOPER]);
  let streamed = 0;
  const onProgress = ({ message = '' }) => {
    streamed += message.length;
  };
  const command = 'echo first; yes 😀 | head -n 4000000; echo last';
  const output = await text('shell', { command }, { onProgress });
  expect(output).toMatch(/^first\n[😀\n]+\[Output truncated: \d+ .*\][😀\n]+last\n$/u);
  expect(output.length).toBeLessThan(51_000);
  expect(streamed).toBeLessThan(6_000_000);
});

test('ends the whole group on timeout, and gives the output so far', async () => {
  const { text } = await bundledManager([DEVELOPER]);
  const output = await text('shell', { command: 'sleep 600 & echo $!; wait', timeout_secs: 2 });
  expect(isRunning(/^error: (\d+)\n\[Timed out/.exec(output)?.[1])).toBe(false);
});

test('ends what a command leaves in the background', async () => {
  const { text } = await bundledManager([DEVELOPER]);
  expect(isRunning(await text('shell', { command: 'sleep 600 & echo $!' }))).toBe(false);
});

test.for(['cancel', 'close'])('ends a group that ignores TERM on %s', async (how) => {
  const { manager } = await bundledManager([DEVELOPER]);
  const controller = new AbortController();
  let pid: string | undefined;
  const onProgress = ({ message = '' }) => {
    pid ??= message;
  };
  const call = manager.callTool(
    'shell',
    { command: STUBBORN },
    { signal: controller.signal, onProgress },
  );
  const rejected = expect(call).rejects.toThrow();
  await expect.poll(() => pid).toBeDefined();
  expect(isRunning(pid)).toBe(true);
  if (how === 'close') {
    await manager.close();
  } else {
    controller.abort();
    await expect.poll(() => isRunning(pid)).toBe(false);
  }
  expect(isRunning(pid)).toBe(false);
  await rejected;
});

test('no command outlives a killed host', async () => {
  const host = startHost(scratchFolder(), 'shell', STUBBORN);
  await expect.poll(host.lines).toHaveLength(1);
  expect(isRunning(host.lines()[0])).toBe(true);
  host.child.kill('SIGKILL');
  await expect.poll(() => isRunning(host.lines()[0])).toBe(false);
});
