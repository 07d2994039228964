import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import type { Verdict } from './judge.js';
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

test('HTTP is reported in tables, and the same run is saved', { timeout: 180_000 }, async ({
  onTestFinished,
}) => {
  const folder = await mkdtemp(join(tmpdir(), 'toolyard-bench-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  const file = join(folder, 'run.json');
  const { stdout } = await bench(...ONCE, '--only', 'http,http-gateway', '--save', file);
  expect(stdout).toMatch(/^\| Toolyard +(\| [\d.,]+ +){4}\| 1 /m);
  expect(stdout).toMatch(/^\| Bare relay, 2026-07-28 +\| [\d.,]+ /m);
  expect(stdout).toMatch(
    /^\| Call through the HTTP gateway.*\| at most 2 +\| [\d.]+ +\| (met|missed) /m,
  );
  const { targets } = JSON.parse(await readFile(file, 'utf8'));
  const unmeasured = targets.filter(({ outcome }: Verdict) => outcome === 'not measured');
  expect([targets.length, unmeasured.length]).toEqual([18, 8]);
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
