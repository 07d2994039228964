// Compares listing an OpenAPI description with `JSON.parse` of the same file.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describeMachine } from './machine.js';
import type { Contender, Timing } from './openapi-trial.js';
import { estimate, median, pairRatios } from './statistics.js';

const TARGET = 3;
const USAGE = 'Usage: node apps/bench/dist/openapi.js DESCRIPTION.json [ROUNDS, default 21]';

function trial(contender: Contender, file: string): Timing {
  const script = fileURLToPath(new URL('./openapi-trial.js', import.meta.url));
  return JSON.parse(
    execFileSync(process.execPath, [script, contender, file], { encoding: 'utf8' }),
  );
}

function compare(file: string, rounds: number): boolean {
  console.log(describeMachine());
  const timings: Record<Contender, Timing[]> = { parse: [], list: [] };
  const order: Contender[] = ['parse', 'list'];
  for (let round = 0; round < rounds; round++) {
    for (const contender of round % 2 === 0 ? order : order.toReversed())
      timings[contender].push(trial(contender, file));
  }
  const listed = timings.list.map(({ ms }) => ms);
  const parsed = timings.parse.map(({ ms }) => ms);
  const loaded = timings.parse.map(({ ms, readMs = 0 }) => ms + readMs);
  const [operations, tools] = [timings.parse[0]?.count, timings.list[0]?.count];
  const megabytes = (statSync(file).size / 1e6).toFixed(1);
  console.log(`${megabytes} MB, ${operations} operations, ${tools} tools, ${rounds} rounds`);
  console.log(`A new manager's first list, from the file: ${median(listed).toFixed(1)} ms`);
  report('Reading the file and JSON.parse', listed, loaded);
  const isMet = report('JSON.parse alone', listed, parsed) <= TARGET && tools === operations;
  console.log(
    `Target, every operation in at most ${TARGET} times JSON.parse alone: ${isMet ? 'met' : 'missed'}`,
  );
  return isMet;
}

function report(label: string, listed: readonly number[], baseline: readonly number[]): number {
  const { median: ratio, interval } = estimate(pairRatios(listed, baseline));
  const bounds = interval ? ` (${interval.map((bound) => bound.toFixed(2)).join(' to ')})` : '';
  console.log(
    `${label}: ${median(baseline).toFixed(1)} ms; the list takes ${ratio.toFixed(2)} times that${bounds}`,
  );
  return ratio;
}

const [file, rounds = '21'] = process.argv.slice(2);
if (file && statSync(file, { throwIfNoEntry: false })?.isFile() && /^[1-9]\d*$/.test(rounds)) {
  process.exitCode = compare(file, Number(rounds)) ? 0 : 1;
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
