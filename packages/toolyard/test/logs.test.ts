import { once } from 'node:events';
import { expect, test } from 'vitest';
import { project } from './project.js';

const broken = { cmd: 'sh', args: ['-c', 'printf "\\033[2Jno database\\n" >&2; exit 3'] };

test('logs tells why a server failed in commands that have ended', async () => {
  const { write, server, run } = project();
  write({ version: 1, extensions: { db: broken, fine: server('fine') } });
  await Promise.all([run('list'), run('list')]);
  const [all, last, unknown] = await Promise.all([
    run('logs', '--json'),
    run('logs', 'DB', '--lines', '1'),
    run('logs', 'bd'),
  ]);
  const failures = all.json.lines.filter(({ state }) => state === 'failed');
  expect(new Set(failures.map(({ pid }) => pid)).size).toBe(2);
  expect(last).toMatchObject({ status: 0, stderr: '' });
  expect(last.stdout).toMatch(
    /^[-\d]+ [:\d]+ db \* failed \(START_FAILED\): The process exited with code 3.*\n.{20}db \| no database\n$/,
  );
  expect(unknown.status).toBe(1);
  expect(unknown.stderr).toMatch('These have one: db, fine.');
});

test('--follow waits for a first line, and ends on Ctrl-C or when its reader has gone', async (context) => {
  const { write, run, start, inTerminal } = project();
  write({ version: 1, extensions: { db: broken } });
  const terminal = inTerminal(context, 'logs', '--follow');
  const piped = start(['logs', 'db', '-f']);
  await expect.poll(terminal.plain).toMatch('Nothing has been logged');
  await expect.poll(() => piped.seen.stderr).toMatch('Nothing has been logged');
  piped.child.stdout.destroy();
  await once(piped.child.stdout, 'close');
  await run('list');
  expect((await piped.ended).status).toBe(0);
  await expect.poll(terminal.plain).toMatch('db * failed');
  expect(terminal.raw()).not.toMatch('\x1b[2J');
  terminal.type('\x03');
  const { status, text } = await terminal.ended;
  expect([status, text.includes('error')]).toEqual([130, false]);
});
