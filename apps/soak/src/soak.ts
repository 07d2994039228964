import { getEventListeners } from 'node:events';
import { join } from 'node:path';
import { createToolyard, type ToolyardOptions } from 'toolyard';
import { patiently, type Run } from './caller.js';
import type { Findings } from './checks/findings.js';
import { Ledger } from './checks/ledger.js';
import { MemoryWatch } from './checks/memory-watch.js';
import { Driver, MOST_PROBES } from './driver.js';
import { soakGateway } from './gateway/gateway-soak.js';
import { Random } from './random.js';
import { inScratch } from './scratch.js';
import { script } from './script.js';
import { httpSubject } from './subjects/http-subject.js';
import {
  builtinSubject,
  frontendSubject,
  platformSubject,
} from './subjects/in-process-subjects.js';
import { pluginSubject } from './subjects/plugin-subject.js';
import { containerSubjects, pythonSubjects, stdioSubjects } from './subjects/process-subjects.js';
import type { Subject } from './subjects/subject.js';

/** The part of the calls after which memory is first measured. */
const WARM_UP = 0.25;
const PATIENCE_MS = 120_000;
const CALLS_PER_ROUND_OF_ORDEALS = 20_000;

export interface SoakOptions {
  calls: number;
  seed: number;
  /** An image with `node`, for a server in a container. Default: no container is used. */
  image?: string;
  /** How long anything may take before it counts as never ending. Default 120,000. */
  patienceMs?: number;
  /** The subjects to exercise. Default: all. */
  only?: readonly string[];
  /** Makes the manager under test. Default `createToolyard`. */
  create?: typeof createToolyard;
  /** The gateway under test: a script that takes the arguments of `toolyard`. */
  gateway?: string;
}

export interface SoakReport {
  subjects: ({ name: string } & Pick<Driver, 'outcomes' | 'faults'>)[];
  /** How often the gateway met each. */
  ordeals: Record<string, number>;
  heapGrowthBytes: number;
  failed: Findings['failed'];
}

/** Runs one soak. It sets this process's variables and judges its handles, so it needs it alone. */
export function soak(options: SoakOptions): Promise<SoakReport> {
  return inScratch(async ({ folder, findings, auditLeftovers }) => {
    const subjects = [
      ...stdioSubjects(folder),
      ...containerSubjects(folder, options.image),
      await httpSubject(),
      builtinSubject(),
      platformSubject(),
      frontendSubject(),
      ...pythonSubjects(),
      pluginSubject(folder),
    ];
    const capacity = options.calls + 3 * MOST_PROBES * subjects.length;
    const ledger = new Ledger(capacity, join(folder, 'journal'), findings);
    const chosen = subjects.filter(({ name }) => options.only?.includes(name) ?? true);
    const report = await exercise(chosen, ledger, findings, options).finally(() =>
      Promise.all(subjects.map((subject) => subject.dispose?.())),
    );
    await auditLeftovers();
    ledger.audit();
    const ordeals = await soakGateway({
      folder,
      findings,
      random: new Random(options.seed),
      rounds: Math.ceil(options.calls / CALLS_PER_ROUND_OF_ORDEALS),
      patienceMs: 2 * PATIENCE_MS,
      program: options.gateway,
    });
    return { ...report, ordeals };
  });
}

async function exercise(
  subjects: Subject[],
  ledger: Ledger,
  findings: Findings,
  { calls, seed, patienceMs = PATIENCE_MS, create = createToolyard }: SoakOptions,
): Promise<Omit<SoakReport, 'ordeals'>> {
  const toolyard = await create(managerOptions(subjects));
  const memory = new MemoryWatch(findings);
  const { signal } = new AbortController();
  let tokens = 0;
  const run: Run = {
    toolyard,
    ledger,
    memory,
    findings,
    signal,
    patienceMs,
    nextToken: () => tokens++,
  };
  toolyard.on('call', ({ args }) => ledger.reported(Number(args.token)));
  toolyard.on('warning', ({ message }) => {
    if (/^A listener|A cleanup/.test(message)) findings.add('errors', message);
  });

  const random = new Random(seed);
  const parts = share(calls, subjects).map(({ subject, count }) => ({
    count,
    driver: new Driver(run, subject, script(random.fork(), count, subject.leastFaults)),
  }));
  const play = (fraction: number): Promise<unknown> =>
    Promise.all(
      parts.map(async ({ driver, count }) => {
        await driver.play(Math.ceil(count * fraction));
        await driver.probe();
      }),
    );
  try {
    await Promise.all(subjects.map((subject) => subject.install(toolyard, 0)));
    await play(WARM_UP);
    const before = await memory.measure();
    await play(1);
    const heapGrowthBytes = await memory.audit(before);
    if (getEventListeners(signal, 'abort').length > 0)
      findings.add('listeners', "on the caller's signal");
    const reports = parts.map(({ count, driver: { subject, outcomes, faults } }) => {
      // A run in which little is served would pass every other check.
      if ((outcomes.ok ?? 0) < Math.floor(count / 4))
        findings.add(
          'recovery',
          `${subject.name} served only ${outcomes.ok ?? 0} of ${count} calls`,
        );
      return { name: subject.name, outcomes, faults };
    });
    return { subjects: reports, heapGrowthBytes, failed: findings.failed };
  } finally {
    await patiently(run, 'close', toolyard.close());
  }
}

function managerOptions(subjects: readonly Subject[]): ToolyardOptions {
  const options: ToolyardOptions = Object.assign({}, ...subjects.map((subject) => subject.options));
  // The malware check would ask an outside service about Python's `mcp`.
  const sections = { policy: { retry: { delay: 0.02 } }, guards: { malware: false } };
  return {
    ...options,
    config: Object.assign(sections, options.config),
    restart: { delayMs: 10, maxDelayMs: 200, steadyMs: 500 },
  };
}

/** Divides the calls by weight, with none left over. */
function share(calls: number, subjects: readonly Subject[]): { subject: Subject; count: number }[] {
  let callsLeft = calls;
  let weightLeft = subjects.reduce((sum, { weight }) => sum + weight, 0);
  return subjects.map((subject) => {
    const count = Math.round((callsLeft * subject.weight) / weightLeft);
    callsLeft -= count;
    weightLeft -= subject.weight;
    return { subject, count };
  });
}
