import type { Measure } from '../measure.js';
import { aiSdk, barePipe, peers, stockClient, toolyard, tuned } from './entrants.js';

// The tuning of the other peers changes how they connect and list, and nothing of a call.
const everyPeer = [tuned(aiSdk), ...peers];

export const calls: Measure = {
  name: 'calls',
  title: 'Small calls to one stdio server, on one core',
  work: 'calls',
  fleet: { servers: 1, tools: 100 },
  oneCore: true,
  figures: ['callUs', 'callsPerSecond'],
  entrants: [barePipe, stockClient, toolyard, ...everyPeer],
  targets: [
    {
      title: 'Call p50',
      figure: 'callUs',
      of: toolyard,
      against: [barePipe],
      bound: ['at most', 1.25],
    },
    {
      title: 'Call p50',
      figure: 'callUs',
      of: toolyard,
      against: [stockClient],
      bound: ['at most', 1],
    },
    {
      title: 'Call p50',
      figure: 'callUs',
      of: toolyard,
      against: everyPeer,
      bound: ['at most', 1.15],
    },
    {
      title: 'Calls/s, 64 in flight',
      figure: 'callsPerSecond',
      of: toolyard,
      against: [stockClient],
      bound: ['at least', 1.8],
    },
    {
      title: 'Calls/s, 64 in flight',
      figure: 'callsPerSecond',
      of: toolyard,
      against: everyPeer,
      bound: ['over', 1],
    },
  ],
};
