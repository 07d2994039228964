import { parseArgs } from 'node:util';
import { messageOf } from '@toolyard/core';
import { type CallerSoakReport, soakCallers } from './callers/caller-soak.js';
import { CALLER_CHECKS, CHECKS } from './checks/findings.js';
import { type SoakOptions, type SoakReport, soak } from './soak.js';

const USAGE =
  'Usage: node apps/soak/dist/main.js [--calls N] [--seed N] [--image NAME | --callers N]';

function readOptions(): SoakOptions & { callers?: number } {
  try {
    const { values } = parseArgs({
      options: {
        calls: { type: 'string', default: '100000' },
        seed: { type: 'string', default: '1' },
        image: { type: 'string' },
        callers: { type: 'string' },
      },
    });
    if (values.image && values.callers) throw new Error('Give --image or --callers, not both.');
    return {
      calls: whole('--calls', values.calls, values.callers ? 100 : 1000, 10_000_000),
      seed: whole('--seed', values.seed, 0, 2 ** 32 - 1),
      image: values.image,
      ...(values.callers !== undefined && {
        callers: whole('--callers', values.callers, 10, 5000),
      }),
    };
  } catch (error) {
    console.error(`${messageOf(error)}\n${USAGE}`);
    return process.exit(2);
  }
}

function whole(flag: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`${flag} must be a whole number from ${least} to ${most}.`);
}

function counted(counts: object, separator = ', '): string {
  return Object.entries(counts)
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `${count} ${name}`)
    .join(separator);
}

function summary({ subjects, ordeals }: SoakReport): string[] {
  return [
    ...subjects.map(
      ({ name, outcomes, faults }) =>
        `${name.padEnd(10)}calls:  ${counted(outcomes)}\n${''.padEnd(10)}faults: ${counted(faults)}`,
    ),
    `gateway   faults: ${counted(ordeals)}`,
    ...(subjects.some(({ name }) => name === 'container')
      ? []
      : ['Containers were left out: give --image, and a Docker engine that has it.']),
    ...(subjects.some(({ name }) => name === 'python')
      ? []
      : ['Inline Python was left out: uvx is not on PATH.']),
  ];
}

function render(report: SoakReport | CallerSoakReport): string[] {
  const { heapGrowthBytes, failed } = report;
  const failures = new Map(Object.entries(failed));
  return [
    ...('counts' in report ? [counted(report.counts, '\n')] : summary(report)),
    `\nHeap growth after the first quarter: ${(heapGrowthBytes / 2 ** 20).toFixed(2)} MiB\n`,
    ...Object.entries('counts' in report ? CALLER_CHECKS : CHECKS).map(([check, sentence]) => {
      const failure = failures.get(check);
      if (!failure) return `pass  ${sentence}`;
      return [`FAIL  ${sentence} (${failure.count})`, ...failure.examples].join('\n        ');
    }),
  ];
}

const options = readOptions();
console.log(`Soak of ${options.calls} calls with seed ${options.seed}\n`);
const { callers } = options;
const report = await (callers ? soakCallers({ ...options, callers }) : soak(options));
const lines = [...render(report), `\nTook ${Math.round(process.uptime())} s.\n`];
// What has leaked would keep the process running.
process.stdout.write(lines.join('\n'), () =>
  process.exit(Object.keys(report.failed).length > 0 ? 1 : 0),
);
