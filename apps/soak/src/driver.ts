import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorCode, messageOf, ToolyardError } from '@toolyard/core';
import { makeCall, patiently, type Run } from './caller.js';
import { type Fault, HOST_FAULTS, isCallFault } from './faults.js';
import type { Step } from './script.js';
import type { Subject } from './subjects/subject.js';

const LANES = 8;
/** How an operation ends when another on the same extension, or a dead server, gets in its way. */
const OVERTAKEN: readonly ErrorCode[] = ['CANCELLED', 'NOT_FOUND', 'START_FAILED'];
export const MOST_PROBES = 10;

/** Plays one subject's script, several calls at a time. */
export class Driver {
  readonly subject: Subject;
  readonly outcomes: Record<string, number> = {};
  readonly faults: Partial<Record<Fault, number>> = {};
  readonly #run: Run;
  readonly #steps: Iterator<Step>;
  readonly #underWay = new Set<Promise<unknown>>();
  #revision = 0;

  constructor(run: Run, subject: Subject, steps: Iterator<Step>) {
    this.subject = subject;
    this.#run = run;
    this.#steps = steps;
  }

  /** Plays the next steps, and resolves when they and their faults are over. */
  async play(count: number): Promise<void> {
    let left = count;
    const lane = async (): Promise<void> => {
      while (left-- > 0) {
        const next = this.#steps.next();
        if (next.done) return;
        const step = next.value;
        const calling = makeCall(this.#run, this.subject.name, step);
        if (step.fault) this.#inflict(step.fault);
        const outcome = await calling;
        this.outcomes[outcome] = (this.outcomes[outcome] ?? 0) + 1;
        // Calls that are refused at once would use up the script while the extension is away.
        if (outcome === 'UNAVAILABLE' || outcome === 'TOOL_NOT_FOUND')
          await Promise.all([sleep(25), this.#anyFaultOver()]);
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
    await Promise.all(this.#underWay);
  }

  /** Checks that the extension answers again, with no help from the host. */
  async probe(): Promise<void> {
    const { name } = this.subject;
    const step: Step = { tool: 'write', order: { steps: 1, delayMs: 0, mode: 'answer' } };
    for (let tries = 0; tries < MOST_PROBES; tries++) {
      if ((await makeCall(this.#run, name, step)) === 'ok') return;
      await sleep(250);
    }
    const status = this.#run.toolyard.status().find((each) => each.name === name);
    this.#run.findings.add('recovery', `${name} does not answer: ${JSON.stringify(status)}`);
  }

  #anyFaultOver(): Promise<unknown> | undefined {
    return this.#underWay.size > 0 ? Promise.race(this.#underWay) : undefined;
  }

  #inflict({ kind, pauseMs }: NonNullable<Step['fault']>): void {
    this.faults[kind] = (this.faults[kind] ?? 0) + 1;
    if (isCallFault(kind)) return;
    const { subject } = this;
    const { toolyard, findings } = this.#run;
    const what = `${kind} of ${subject.name}`;
    this.#revision += 2;
    const inflicting = HOST_FAULTS[kind]({ toolyard, subject, revision: this.#revision, pauseMs });
    const over: Promise<unknown> = patiently<unknown>(this.#run, what, inflicting)
      .catch((error) => {
        if (!(error instanceof ToolyardError && OVERTAKEN.includes(error.code)))
          findings.add('errors', `${what}: ${messageOf(error)}`);
      })
      .finally(() => this.#underWay.delete(over));
    this.#underWay.add(over);
  }
}
