import type { Entrant, Measure, Target } from '../measure.js';

const fleet = { servers: 1, tools: 100, callers: 1000 };
const entrant = (label: string, variant: string): Entrant => ({
  label,
  variant,
  module: 'many-callers',
});

const weighed = [
  entrant('Revision 2026-07-28', ''),
  entrant('Revision 2025-11-25', 'sessions'),
  entrant("With a tool of each caller's own", 'sessions own-tool'),
];

export const callers: Measure = {
  name: 'callers',
  title: '1,000 callers, each with its own token and instance of one HTTP server of 100 tools',
  work: 'callers',
  fleet,
  limitSeconds: 300,
  roundsFactor: 1 / 3,
  figures: [
    'callerHeapKB',
    'callerRssKB',
    'callerSockets',
    'evictedHeapKB',
    'startCpuMs',
    'startGrowth',
  ],
  entrants: weighed,
  targets: weighed.map(
    (of): Target => ({
      title: `Heap a caller, kB. ${of.label}`,
      figure: 'callerHeapKB',
      of,
      bound: ['under', 150],
    }),
  ),
};

const timed = [
  entrant('HTTP, `credentials` option', ''),
  entrant('HTTP, stored credentials', 'stored'),
  entrant('Stdio, `credentials` option', 'stdio'),
  entrant('Stdio, stored credentials', 'stdio stored'),
];

export const callerCalls: Measure = {
  name: 'caller-calls',
  title: "Calls to a caller's instance and to a shared one by turns, with 1,000 alive, on one core",
  work: 'turns',
  fleet,
  limitSeconds: 300,
  roundsFactor: 1 / 3,
  oneCore: true,
  figures: ['callUs', 'turnRatio'],
  entrants: [...timed, entrant("HTTP, each call another caller's", 'spread')],
  targets: timed.map(
    (of): Target => ({
      title: `Call p50, to a shared instance's. ${of.label}`,
      figure: 'turnRatio',
      of,
      bound: ['at most', 1.1],
    }),
  ),
};
