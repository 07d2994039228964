import type { Entrant, Measure } from '../measure.js';

const cold: Entrant = { label: 'Cold', module: 'call-command' };
const warm: Entrant = { label: 'Through the daemon', module: 'call-command', variant: 'daemon' };

export const daemonCall: Measure = {
  name: 'daemon-call',
  title: 'A whole `toolyard call` to the `everything` server',
  work: 'commands',
  fleet: { servers: 1, tools: 0 },
  figures: ['commandMs', 'spawnsPerServer'],
  entrants: [cold, warm, { label: 'Node, printing the answer', module: 'bare-node' }],
  targets: [
    {
      title: '`toolyard call` through the daemon',
      figure: 'commandMs',
      of: warm,
      against: [cold],
      bound: ['at most', 0.25],
    },
  ],
};

const separate: Entrant = { label: 'Separate sets', module: 'many-clients' };
const attached: Entrant = {
  label: 'Attached to the daemon',
  module: 'many-clients',
  variant: 'daemon',
};
const underHalf = { of: attached, against: [separate], bound: ['under', 0.5] } as const;

export const daemonMemory: Measure = {
  name: 'daemon-memory',
  title:
    'Five clients of the `everything`, `filesystem` and `memory` servers, through `toolyard serve`',
  work: 'clients',
  fleet: { servers: 3, tools: 0, clients: 5 },
  linuxOnly: true,
  limitSeconds: 120,
  roundsFactor: 1 / 3,
  figures: ['treePssMiB', 'treeRssMiB', 'serversPssMiB', 'processes', 'spawnsPerServer'],
  entrants: [separate, attached],
  targets: [
    { title: 'PSS of five attached clients', figure: 'treePssMiB', ...underHalf },
    { title: 'RSS of five attached clients', figure: 'treeRssMiB', ...underHalf },
  ],
};
