import type { Measure } from '../measure.js';
import { barePipe, peers, stockClient, toolyard, tuned } from './entrants.js';

const limited = { ...stockClient, mayFail: true };

export const large: Measure = {
  name: 'large',
  title: 'One result of 32 MB',
  work: 'largeResult',
  fleet: { servers: 1, tools: 100, blobBytes: 32_000_000 },
  figures: ['largeResultMs'],
  entrants: [barePipe, toolyard, limited, tuned(limited), ...peers],
  targets: [
    {
      title: '32 MB result',
      figure: 'largeResultMs',
      of: toolyard,
      against: [barePipe],
      bound: ['at most', 1.3],
    },
  ],
};
