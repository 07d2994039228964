import type { Entrant, Measure } from '../measure.js';
import { barePipe, mastra, peers, stockClient, toolyard, tuned } from './entrants.js';

const saved = { primed: true, work: 'firstList' } as const;
const toolyardSaved: Entrant = { ...toolyard, ...saved, label: 'Toolyard, saved lists' };
const mastraSaved: Entrant = {
  ...mastra,
  ...saved,
  label: 'Mastra, saved definitions',
  variant: 'saved',
};
const coreAndStdio: Entrant = { label: 'Toolyard, core and stdio only', module: 'core-and-stdio' };
const everyPeer = peers.flatMap((peer) => [peer, tuned(peer)]);

export const start: Measure = {
  name: 'start',
  title: '10 servers of 100 tools, each taking 300 ms to start',
  work: 'lists',
  fleet: { servers: 10, tools: 100, startMs: 300 },
  figures: ['firstListMs', 'spawnsPerServer', 'repeatListUs', 'rssMiB', 'importMs'],
  entrants: [
    barePipe,
    toolyard,
    stockClient,
    coreAndStdio,
    toolyardSaved,
    mastraSaved,
    ...everyPeer,
  ],
  targets: [
    {
      title: 'First list, nothing saved',
      figure: 'firstListMs',
      of: toolyard,
      against: [barePipe],
      bound: ['at most', 1.1],
    },
    {
      title: 'Spawns of each server',
      figure: 'spawnsPerServer',
      of: toolyard,
      bound: ['at most', 1],
    },
    {
      title: 'First list, nothing saved',
      figure: 'firstListMs',
      of: toolyard,
      against: everyPeer,
      bound: ['at most', 1.1],
    },
    {
      title: 'First list, saved',
      figure: 'firstListMs',
      of: toolyardSaved,
      against: [mastraSaved],
      bound: ['under', 1],
    },
    {
      title: 'Repeat list',
      figure: 'repeatListUs',
      of: toolyard,
      against: everyPeer,
      bound: ['under', 1],
    },
    {
      title: 'Messages of a repeat list',
      figure: 'repeatListMessages',
      of: toolyard,
      bound: ['at most', 0],
    },
    {
      title: 'RSS after the first list',
      figure: 'rssMiB',
      of: toolyard,
      against: [stockClient],
      bound: ['at most', 1.1],
    },
    {
      title: 'Import of core and stdio',
      figure: 'importMs',
      of: coreAndStdio,
      against: [stockClient],
      bound: ['at most', 1.1],
    },
  ],
};
