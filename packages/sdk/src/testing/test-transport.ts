import type { JsonObject } from '@toolyard/core';
import { calls, cancellation, errors, listing, progress, timeout } from './call-cases.js';
import { outcomeOf } from './checks.js';
import { credentials, instances, isolation } from './instance-cases.js';
import { changes, close, crash } from './lifecycle-cases.js';
import type { ContractSubject } from './subject.js';
import { tasks } from './task-cases.js';
import { Trial } from './trial.js';

/** The name of one case of the suite. */
export type ContractCase =
  | 'listing'
  | 'calls'
  | 'errors'
  | 'progress'
  | 'cancellation'
  | 'timeout'
  | 'changes'
  | 'crash'
  | 'close'
  | 'instances'
  | 'isolation'
  | 'credentials'
  | 'tasks';

/** How the suite runs. */
export interface ContractOptions {
  /** The cases that cannot apply to this transport, each with the reason. */
  skip?: Partial<Record<ContractCase, string>>;
  /**
   * Runs the case `isolation`, for which the subject must take two connections at once and give each
   * its own `contractTools`. Default false.
   */
  isolation?: boolean;
  /**
   * Says that each call is a request of its own, with no connection between them. `crash` must then
   * fail only its own call, and all instances may reach one server. Default false.
   */
  connectionless?: boolean;
  /**
   * Runs the case `credentials`, with these fields added to the entry. They must send `${caller:TOKEN}`
   * to the server, as `{ headers: { Authorization: 'Bearer ${caller:TOKEN}' } }` does. Default none.
   */
  credentials?: JsonObject;
  /** Runs the case `tasks`, for which the subject's tools must be made with `tasks: true`. Default false. */
  tasks?: boolean;
  /** How long any one step may take. Default 20,000. */
  timeoutMs?: number;
}

type Register = (title: string, run: () => Promise<void>) => unknown;
type Case = readonly [title: string, run: (trial: Trial) => Promise<void>];

const CASES: Readonly<Record<ContractCase, Case>> = {
  listing: ['lists tools with their descriptions and schemas', listing],
  calls: ['gives each call its own whole result', calls],
  errors: ['gives the failure of a tool as a result', errors],
  progress: ['gives each call its own progress, in order', progress],
  cancellation: ['tells the tool that was cancelled, and no other', cancellation],
  timeout: ['tells the tool that timed out', timeout],
  changes: ['reports a changed list', changes],
  crash: ['fails the calls that it breaks off, and recovers', crash],
  close: ['leaves nothing running', close],
  instances: ['starts an instance for a session, and ends it with its scope', instances],
  isolation: ["keeps two callers' instances apart", isolation],
  credentials: ["sends each caller's own credential", credentials],
  tasks: ['starts, cancels and finishes tasks, each with its own result', tasks],
};

/** Each runs only with the option of its name. */
const OPTIONAL = ['isolation', 'credentials', 'tasks'] as const;

/** These add the extension themselves, with `per`. */
const WITH_PER: readonly Case[1][] = [instances, isolation, credentials];

/**
 * Registers the behaviours that every transport owes a manager. `test` is any runner's function of
 * a title and an async body. `create` runs once for each case.
 */
export function testTransport(
  test: Register & { skip?: Register },
  create: () => ContractSubject | Promise<ContractSubject>,
  options: ContractOptions = {},
): void {
  const skipped = readSkips(options.skip ?? {});
  const traits = {
    progress: !skipped.has('progress'),
    connectionless: options.connectionless ?? false,
    credentials: options.credentials,
  };
  for (const [name, [title, run]] of Object.entries(CASES)) {
    if (OPTIONAL.some((optional) => optional === name && !options[optional])) continue;
    // What cannot be closed and started anew cannot have instances either.
    const reason = skipped.get(name) ?? (name === 'instances' ? skipped.get('close') : undefined);
    if (reason !== undefined) {
      test.skip?.(`${name}: skipped. ${reason}`, () => Promise.reject(new Error(reason)));
      continue;
    }
    test(`${name}: ${title}`, async () => {
      const subject = await create();
      try {
        await runCase(new Trial(subject, options.timeoutMs ?? 20_000, traits), run);
      } finally {
        await subject.dispose?.();
      }
    });
  }
}

async function runCase(trial: Trial, run: Case[1]): Promise<void> {
  const closeManager = () => trial.within(trial.manager.close(), 'the manager to close');
  try {
    if (!WITH_PER.includes(run)) await trial.start();
    await run(trial);
  } catch (failure) {
    // The case's own failure says more than a close that fails because of it.
    await outcomeOf(closeManager());
    throw failure;
  }
  await closeManager();
}

function readSkips(skip: Record<string, unknown>): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const [name, reason] of Object.entries(skip)) {
    if (!Object.hasOwn(CASES, name)) {
      const known = Object.keys(CASES).join(', ');
      throw new TypeError(`There is no case "${name}" to skip. The cases are: ${known}.`);
    }
    if (typeof reason !== 'string' || reason.trim() === '') {
      throw new TypeError(`Skipping "${name}" needs a reason: say why it cannot apply.`);
    }
    reasons.set(name, reason);
  }
  return reasons;
}
