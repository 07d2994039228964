import type { Entrant, Measure } from '../measure.js';

const fresh: Entrant = { label: 'No long number met yet', module: 'exact-numbers' };
const met: Entrant = { ...fresh, label: 'After a long number', variant: 'met' };

export const numbers: Measure = {
  name: 'numbers',
  title: 'An ordinary call on a bare pipe, with exact numbers and without, on one core',
  work: 'exactNumbers',
  fleet: { servers: 1, tools: 100 },
  oneCore: true,
  figures: ['callUs', 'exactRatio'],
  entrants: [fresh, met],
  targets: [
    {
      title: 'Call with exact numbers, to one without',
      figure: 'exactRatio',
      of: met,
      bound: ['under', 1.05],
    },
  ],
};
