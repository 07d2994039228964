import type { Entrant, Measure } from '../measure.js';
import { toolyard } from './entrants.js';

const first: Entrant = { label: 'Release 1', module: 'toolyard', firstRelease: true };
const noMore = { of: toolyard, against: [first], bound: ['at most', 1] } as const;

export const release: Measure = {
  name: 'release',
  title: 'This Toolyard and release 1, with the servers of `start`',
  work: 'firstList',
  fleet: { servers: 10, tools: 100, startMs: 300 },
  // An import is short, and so is noisy.
  roundsFactor: 2,
  figures: ['importMs', 'rssMiB', 'firstListMs', 'firstListCpuMs'],
  entrants: [first, toolyard],
  targets: [
    { title: 'Import of `toolyard`', figure: 'importMs', ...noMore },
    { title: 'RSS after the first list', figure: 'rssMiB', ...noMore },
  ],
};
