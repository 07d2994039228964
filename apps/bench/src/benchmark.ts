import { spawnSync } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@toolyard/core';
import { buildFirstRelease } from './first-release.js';
import { installPeers } from './install-peers.js';
import { judge, type Verdict } from './judge.js';
import { describeMachine, pinCommand } from './machine.js';
import type { Measure, Row } from './measure.js';
import type { Options } from './options.js';
import { startOsvStandIn } from './osv-stand-in.js';
import { measureReport, targetReport } from './report.js';
import { runRounds } from './run-rounds.js';
import { environment, runTrial, type Stage } from './run-trial.js';
import { prepareHome, runnersPath } from './warm-home.js';

/** Runs the measures and prints them. Resolves with false if a trial failed that should not have. */
export async function benchmark(options: Options, signal: AbortSignal): Promise<boolean> {
  const print = (text: string) => options.json || console.log(`${text}\n`);
  const machine = describeMachine();
  // A file that cannot be written is better found out before the run than after it.
  if (options.save) await writeFile(options.save, '', { flag: 'a' });
  const measures = preparePeers(options.measures.filter(canRunHere)).map(prepareFirstRelease);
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
  const seconds: Record<string, number> = {};
  const verdicts: Verdict[] = [];
  for (const measure of measures) {
    const start = performance.now();
    const rounds = Math.ceil(options.rounds * (measure.roundsFactor ?? 1));
    const rows = await runMeasure(measure, rounds, stage);
    seconds[measure.name] = Math.round((performance.now() - start) / 1000);
    showProgress('');
    signal.throwIfAborted();
    results[measure.name] = rows;
    verdicts.push(...measure.targets.map((target) => judge(target, rows)));
    print(`### \`${measure.name}\`: ${measure.title}\n\n${measureReport(measure, rows)}`);
  }
  print(`## Targets\n\n${targetReport(verdicts)}`);
  const count = (wanted: Verdict['outcome']) =>
    `${verdicts.filter(({ outcome }) => outcome === wanted).length} ${wanted}`;
  print(
    `${count('met')}, ${count('missed')}, ${count('not measured')}, in ${Math.round(process.uptime())} s.`,
  );
  const targets = verdicts.map(({ target: { title, bound }, ...rest }) => ({
    title,
    bound,
    ...rest,
  }));
  const json = JSON.stringify({ machine, seconds, results, targets }, undefined, 2);
  if (options.json) console.log(json);
  if (options.save) await writeFile(options.save, json);
  return Object.values(results)
    .flat()
    .every(({ entrant, error }) => error === undefined || entrant.peer || entrant.mayFail);
}

async function runMeasure(measure: Measure, rounds: number, stage: Stage): Promise<Row[]> {
  const { name, entrants, fleet } = measure;
  const runAll = (on: Stage) =>
    runRounds(measure, rounds, (entrant, round) => {
      showProgress(`${name}, round ${round + 1} of ${rounds}: ${entrant.label}`);
      return runTrial(measure, entrant, on);
    });
  if (!fleet.runner) return runAll(stage);
  const home = await mkdtemp(join(tmpdir(), 'toolyard-bench-home-'));
  const shared = { ...stage, home };
  try {
    showProgress(`${name}: installing its server`);
    await prepareHome(fleet.runner, home, environment(home, shared), stage.signal);
    // The peers use the stock client's caches. Whoever still fails will do so in the rounds too.
    const own = entrants.filter(({ peer }) => !peer);
    await runRounds({ entrants: own, targets: [] }, 1, (entrant) =>
      runTrial(measure, entrant, shared),
    );
    return await runAll(shared);
  } catch (error) {
    // A registry that is out of reach must not cost the other measures their verdicts.
    const why = `Its server could not be locked: ${messageOf(error).replace(/\s+/g, ' ').slice(-300)}`;
    return entrants.map((entrant) => ({ entrant, rounds: [], error: why }));
  } finally {
    await rm(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

function canRunHere({ name, linuxOnly, needs = [] }: Measure): boolean {
  const isMissing = (program: string) =>
    spawnSync(program, ['--version'], { env: { PATH: runnersPath() } }).status !== 0;
  const lacking = linuxOnly && process.platform !== 'linux' ? 'Linux' : needs.find(isMissing);
  if (lacking) console.error(`${name} needs ${lacking}, so it is left out.`);
  return !lacking;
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

/** Builds release 1 if the measure has it, or takes it out where it cannot be had. */
function prepareFirstRelease(measure: Measure): Measure {
  const entrants = measure.entrants.filter(({ firstRelease }) => !firstRelease);
  if (entrants.length === measure.entrants.length || buildFirstRelease()) return measure;
  console.error('Release 1 is not in the git history here, so it is left out.');
  return { ...measure, entrants };
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}
