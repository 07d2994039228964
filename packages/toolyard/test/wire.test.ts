import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { daemonProject, until } from './daemon-project.js';
import { project } from './project.js';

const IN_ARGS = 'swordfish-in-the-arguments';

test('wire shows a start and a call, masked before it is cut, with noise as text', async () => {
  const { write, server, run } = project();
  const entry = server('a');
  const banner = `data:text/javascript,console.log('Ready%1b[2J')`;
  write({
    extensions: {
      a: { ...entry, args: ['--import', banner, ...entry.args, '--password', IN_ARGS] },
    },
  });
  // A cut that came first would fall within one of the secrets.
  const zip = `zip=${IN_ARGS.repeat(2600)}${'x'.repeat(60_000)}`;
  const { status, stdout } = await run('wire', 'a', '--call', 'mirror', zip);
  expect(status).toBe(0);
  expect(stdout).toContain(' <- Ready\\u001b[2J\n');
  expect(stdout).toMatch(/^[\d:.]{12} -> .*"initialize".*\n(.*\n)*.* <- .*"serverInfo"/m);
  expect(stdout).toMatch(/ -> .*"tools\/call".*\*{7800}x+ … \d+ more characters\n/);
  expect(stdout).not.toContain('sword');
});

test('wire watches a builtin, and says what is wrong with a name', async () => {
  const { write, run } = project();
  write({ extensions: { developer: { type: 'builtin' } } });
  const [right, wrong] = await Promise.all([run('wire', 'developer'), run('wire', 'develop')]);
  expect(right.stdout).toMatch(/ -> .*"initialize".* <- .*"shell"/s);
  expect(wrong).toMatchObject({ stderr: expect.stringContaining('Did you mean "developer"?') });
});

test("wire follows the daemon's other clients, and shows a caller only its own", async () => {
  const { write, server, run, launch, client } = daemonProject();
  write({ extensions: { a: server('a') } });
  const other = await client().connect();
  await other.tools();

  async function follow(...args: string[]) {
    const { child, seen } = launch(['wire', 'a', '--follow', '--json', ...args]);
    const lines: { text: string; caller?: object }[] = [];
    createInterface({ input: child.stdout }).on('line', (line) => lines.push(JSON.parse(line)));
    await until(() => seen.stderr.includes('Watching'));
    return { child, lines, has: (part: string) => lines.some(({ text }) => text.includes(part)) };
  }
  const [host, alice] = await Promise.all([follow('--restart'), follow('--caller', 'alice')]);
  await other.call('a__mark', { word: 'of the host' });
  await run(['call', 'a__mark', 'word=of bob', '--caller', 'bob']);
  await run(['call', 'a__mark', 'word=of alice', '--caller', 'alice']);
  await until(() => host.has('of alice') && alice.lines.length >= 2);

  expect(['"initialize"', 'of the host', 'of bob'].filter((part) => !host.has(part))).toEqual([]);
  expect(alice.lines[0]?.text).toContain('of alice');
  for (const { caller } of alice.lines) expect(caller).toEqual({ id: 'alice' });
  host.child.kill('SIGINT');
  expect((await once(host.child, 'close'))[0]).toBe(130);
  const ended = once(alice.child, 'close');
  await run(['daemon', 'stop']);
  expect((await ended)[0]).toBe(0);
});
