import type { Entrant, Figure, Measure, Target } from '../measure.js';
import { toolyard } from './entrants.js';

function sized(servers: number): Entrant {
  const label = `Toolyard, ${(servers * 100).toLocaleString('en')} tools`;
  return { ...toolyard, label, variant: 'patient', fleet: { servers, tools: 100 } };
}

const one = sized(1);
const ten = sized(10);
const hundred = sized(100);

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
  entrants: [ten, one, hundred],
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
