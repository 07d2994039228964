import type { Entrant, Measure } from '../measure.js';

const toolyard: Entrant = { label: 'Toolyard, to a bare pipe', module: 'toolyard-and-pipe' };
const numbers: Entrant = { label: 'Exact numbers, to plain JSON', module: 'exact-numbers' };

export const turns: Measure = {
  name: 'turns',
  title: 'Two kinds of small call by turns in one process, on one core',
  work: 'turns',
  fleet: { servers: 1, tools: 100 },
  oneCore: true,
  figures: ['callUs', 'turnRatio'],
  entrants: [toolyard, numbers],
  targets: [
    {
      title: "Call p50, to a bare pipe's by turns",
      figure: 'turnRatio',
      of: toolyard,
      bound: ['at most', 1.25],
    },
    {
      title: 'Call p50 with exact numbers, to that without',
      figure: 'turnRatio',
      of: numbers,
      bound: ['under', 1.05],
    },
  ],
};
