import { setTimeout as sleep } from 'node:timers/promises';
import type { Toolyard } from 'toolyard';
import type { Subject } from './subjects/subject.js';

interface Target {
  toolyard: Toolyard;
  subject: Subject;
  /** One that has not been used yet. */
  revision: number;
  /** How long the extension stays away. */
  pauseMs: number;
}

/** The faults that the host brings about. Each leaves the extension wanted again. */
export const HOST_FAULTS = {
  replace: ({ toolyard, subject, revision }) => subject.install(toolyard, revision),
  restart: ({ toolyard, subject }) => toolyard.restartExtension(subject.name),
  async 'bad replace'({ toolyard, subject, revision }) {
    await Promise.allSettled([subject.install(toolyard, revision, true)]);
    await subject.install(toolyard, revision + 1);
  },
  async disable({ toolyard, subject, pauseMs }) {
    await toolyard.disableExtension(subject.name);
    await sleep(pauseMs);
    await toolyard.enableExtension(subject.name);
  },
  async remove({ toolyard, subject, revision, pauseMs }) {
    // It is added again on time, whether or not its processes have gone by then.
    const added = sleep(pauseMs).then(() => subject.install(toolyard, revision));
    await Promise.all([subject.remove(toolyard), added]);
  },
} satisfies Record<string, (target: Target) => Promise<unknown>>;

/** The faults that a call brings about, by its `mode`. */
type CallFault = 'kill' | 'freeze' | 'flood';

export type Fault = CallFault | keyof typeof HOST_FAULTS;

export function isCallFault(fault: Fault): fault is CallFault {
  return !(fault in HOST_FAULTS);
}

export const FAULTS: readonly Fault[] = [
  'kill',
  'freeze',
  'flood',
  'replace',
  'restart',
  'bad replace',
  'disable',
  'remove',
];
