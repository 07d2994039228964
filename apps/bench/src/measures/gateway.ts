import type { Entrant, Measure } from '../measure.js';
import { stockClient } from './entrants.js';

const served: Entrant = { label: 'Stock client through the gateway', module: 'gateway' };

export const gateway: Measure = {
  name: 'gateway',
  title: 'The stock client on stdio, direct and through `toolyard serve`, on one core',
  work: 'calls',
  fleet: { servers: 1, tools: 100 },
  oneCore: true,
  figures: ['callUs', 'callsPerSecond'],
  entrants: [stockClient, served],
  targets: [
    {
      title: 'Call through the gateway',
      figure: 'callUs',
      of: served,
      against: [stockClient],
      bound: ['at most', 2.5],
    },
  ],
};
