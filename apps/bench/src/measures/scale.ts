import type { Entrant, Figure, Measure, Target } from '../measure.js';
import { barePipe, toolyard } from './entrants.js';

function sized(entrant: Entrant, servers: number): Entrant {
  const label = `${entrant.label}, ${(servers * 100).toLocaleString('en')} tools`;
  return { ...entrant, label, fleet: { servers, tools: 100 } };
}

const one = sized(toolyard, 1);
const ten = sized(toolyard, 10);
const hundred = sized(toolyard, 100);

function linear(title: string, figure: Figure): Target {
  return {
    title: `${title}, 100 servers`,
    figure,
    of: hundred,
    against: [ten],
    bound: ['at most', 10],
  };
}

export const scale: Measure = {
  name: 'scale',
  title: '1, 10 and 100 servers of 100 tools, starting with no delay',
  work: 'lists',
  fleet: { servers: 1, tools: 100 },
  figures: ['firstListMs', 'firstListCpuMs', 'heapKeptMiB', 'rssMiB', 'repeatListUs'],
  entrants: [sized(barePipe, 100), hundred, ten, one],
  targets: [
    {
      title: 'Repeat list, 10,000 tools',
      figure: 'repeatListUs',
      of: hundred,
      against: [one],
      bound: ['at most', 1.25],
    },
    linear('First list', 'firstListMs'),
    linear("Host's CPU time", 'firstListCpuMs'),
    linear('Heap kept', 'heapKeptMiB'),
  ],
};
