import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import type { Row } from './measure.js';

const main = fileURLToPath(new URL('../dist/main.js', import.meta.url));
const bench = (...args: string[]) => promisify(execFile)(process.execPath, [main, ...args]);
const ONCE = ['--no-peers', '--rounds', '1', '--quick'];

test('every contender of ours runs and gives right results', { timeout: 180_000 }, async () => {
  const { stdout } = await bench(...ONCE, '--only', 'start,calls,turns,types,gateway', '--json');
  const { results, targets } = JSON.parse(stdout);
  const figures = (label: string) =>
    results.start.find(({ entrant }: { entrant: { label: string } }) => entrant.label === label)
      .rounds[0];
  expect(figures('Bare pipe')).toMatchObject({ spawnsPerServer: 1, repeatListMessages: 1 });
  expect(figures('Toolyard')).toMatchObject({ spawnsPerServer: 1, repeatListMessages: 0 });
  expect(targets).toContainEqual(
    expect.objectContaining({ title: 'Repeat list', outcome: 'not measured' }),
  );
  expect(targets).toContainEqual(
    expect.objectContaining({
      title: 'Isolated plugin call',
      value: { median: expect.any(Number) },
    }),
  );
});

test.runIf(process.platform === 'linux')(
  'the daemon starts each server once, for all commands and clients',
  { timeout: 300_000 },
  async () => {
    const { stdout } = await bench(...ONCE, '--only', 'daemon-call,daemon-memory', '--json');
    const { results } = JSON.parse(stdout);
    const starts = (rows: Row[]) => rows.map(({ rounds }) => rounds[0]?.spawnsPerServer);
    expect(starts(results['daemon-call'])).toEqual([2, 1, undefined]);
    expect(starts(results['daemon-memory'])).toEqual([2, 1]);
  },
);

test('the report is a table of figures and one of targets', async () => {
  const { stdout } = await bench(...ONCE, '--only', 'gateway');
  expect(stdout).toMatch(/^\| Stock client +\| [\d.,]+ /m);
  expect(stdout).toMatch(
    /^\| Call through the gateway .*\| at most 2.5 \| [\d.]+ +\| (met|missed) /m,
  );
});

test.each([
  ['--only', 'strat', 'There is no measure "strat".'],
  ['--rounds', '0', '--rounds needs a whole number'],
])('%s %s is refused', async (flag, value, message) => {
  await expect(bench(flag, value)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
