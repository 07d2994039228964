import { installPeers } from './install-peers.js';
import { judge, type Verdict } from './judge.js';
import { describeMachine, pinCommand } from './machine.js';
import type { Measure, Row } from './measure.js';
import type { Options } from './options.js';
import { startOsvStandIn } from './osv-stand-in.js';
import { measureReport, targetReport } from './report.js';
import { runRounds } from './run-rounds.js';
import { runTrial, type Stage } from './run-trial.js';

/** Runs the measures and prints them. Resolves with false if a trial failed that should not have. */
export async function benchmark(options: Options, signal: AbortSignal): Promise<boolean> {
  const print = (text: string) => options.json || console.log(`${text}\n`);
  const machine = describeMachine();
  const measures = preparePeers(options.measures.filter(canRunHere));
  const stage: Stage = {
    osvEndpoint: await startOsvStandIn(),
    pin: pinCommand(),
    quick: options.quick,
    signal,
  };
  print(machine);
  if (options.quick)
    console.error('With --quick nothing is warmed up, so do not quote the figures.');
  if (stage.pin.length === 0)
    console.error('There is no taskset, so nothing is pinned to one core.');

  const results: Record<string, Row[]> = {};
  const verdicts: Verdict[] = [];
  for (const measure of measures) {
    const rows = await runRounds(measure.entrants, options.rounds, (entrant, round) => {
      showProgress(`${measure.name}, round ${round + 1} of ${options.rounds}: ${entrant.label}`);
      return runTrial(measure, entrant, stage);
    });
    showProgress('');
    signal.throwIfAborted();
    results[measure.name] = rows;
    verdicts.push(...measure.targets.map((target) => judge(target, rows)));
    print(`## ${measure.name}: ${measure.title}\n\n${measureReport(measure, rows)}`);
  }
  print(`## Targets\n\n${targetReport(verdicts)}`);
  const count = (wanted: Verdict['outcome']) =>
    `${verdicts.filter(({ outcome }) => outcome === wanted).length} ${wanted}`;
  print(
    `${count('met')}, ${count('missed')}, ${count('not measured')}, in ${Math.round(process.uptime())} s.`,
  );
  if (options.json) {
    const targets = verdicts.map(({ target: { title, bound }, ...rest }) => ({
      title,
      bound,
      ...rest,
    }));
    console.log(JSON.stringify({ machine, results, targets }, undefined, 2));
  }
  return Object.values(results)
    .flat()
    .every(({ entrant, error }) => error === undefined || entrant.peer || entrant.mayFail);
}

function canRunHere({ name, linuxOnly }: Measure): boolean {
  if (!linuxOnly || process.platform === 'linux') return true;
  console.error(`${name} needs Linux, so it is left out.`);
  return false;
}

/** Installs the peers if a measure has any, or takes them out where they cannot run. */
function preparePeers(measures: Measure[]): Measure[] {
  if (!measures.some(({ entrants }) => entrants.some(({ peer }) => peer))) return measures;
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 13)) {
    installPeers();
    return measures;
  }
  console.error(
    `The peers need Node 22.13 or later, and this is ${process.version}, so they are left out. Run this with a newer Node to compare with them.`,
  );
  return measures.map((measure) => ({
    ...measure,
    entrants: measure.entrants.filter(({ peer }) => !peer),
  }));
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}
