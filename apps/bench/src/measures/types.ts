import type { Entrant, Measure } from '../measure.js';
import { barePipe } from './entrants.js';

const ofType = (label: string, variant: string): Entrant => ({
  label,
  variant,
  module: 'extension-types',
});
const platform = ofType('Platform', 'platform');
const builtin = ofType('Builtin', 'builtin');
const overStdio = ofType("The builtin's server over stdio", 'stdio');
const plugin = ofType('Isolated plugin', 'plugin');

export const types: Measure = {
  name: 'types',
  title: 'A call through Toolyard to each type of extension, on one core',
  work: 'latency',
  fleet: { servers: 1, tools: 100 },
  oneCore: true,
  figures: ['callUs'],
  entrants: [barePipe, platform, plugin, builtin, overStdio],
  targets: [
    {
      title: 'Platform call',
      figure: 'callUs',
      of: platform,
      against: [barePipe],
      bound: ['under', 0.2],
    },
    {
      title: 'Builtin call',
      figure: 'callUs',
      of: builtin,
      against: [overStdio],
      bound: ['under', 1],
    },
    {
      title: 'Isolated plugin call',
      figure: 'callUs',
      of: plugin,
      against: [barePipe],
      bound: ['at most', 3],
    },
  ],
};
