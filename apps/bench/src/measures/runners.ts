import type { Entrant, Measure } from '../measure.js';
import type { Runner } from '../trial/job.js';
import { peers, stockClient, tuned } from './entrants.js';

const asConfigured: Entrant = { label: 'Toolyard, not locked', module: 'locked' };
const locked: Entrant = { label: 'Toolyard, locked', module: 'locked', variant: 'locked' };
const sandboxed: Entrant = {
  label: 'Toolyard, locked and sandboxed',
  module: 'locked',
  variant: 'sandboxed',
};
// The tuning of these has no bearing on the first list of one server.
const UNTUNED = ['mcp-use', 'openai-agents'];
const everyPeer = peers.flatMap((peer) =>
  UNTUNED.includes(peer.module) ? peer : [peer, tuned(peer)],
);

function through(runner: Runner, server: string, firstListRatio: number): Measure {
  const fleet = { servers: 1, tools: 0, runner };
  // Shows how much of a runner's time is spent on asking the registry.
  const offline: Entrant = {
    ...stockClient,
    label: `Stock client, \`${runner} --offline\``,
    fleet: { ...fleet, offline: true },
  };
  const besidePeers = { of: locked, against: everyPeer };
  return {
    name: runner,
    title: `The real ${server} server, configured with \`${runner}\`, with warm caches`,
    work: 'published',
    fleet,
    linuxOnly: true,
    needs: [runner, 'bwrap'],
    limitSeconds: 180,
    figures: ['firstListMs', 'treeRssMiB', 'treePssMiB', 'serversPssMiB', 'processes'],
    entrants: [stockClient, offline, asConfigured, locked, sandboxed, ...everyPeer],
    targets: [
      {
        title: `First list, \`${runner}\` server locked`,
        figure: 'firstListMs',
        ...besidePeers,
        bound: ['at most', firstListRatio],
      },
      {
        title: `RSS of the process tree, \`${runner}\` server locked`,
        figure: 'treeRssMiB',
        ...besidePeers,
        bound: ['at most', 0.7],
      },
      {
        title: `First list, \`${runner}\` server also sandboxed`,
        figure: 'firstListMs',
        of: sandboxed,
        against: [locked],
        bound: ['at most', 1.1],
      },
    ],
  };
}

export const npx = through('npx', 'filesystem', 0.5);
export const uvx = through('uvx', 'time', 0.75);
