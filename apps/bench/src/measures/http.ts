import type { Entrant, Measure, Target } from '../measure.js';
import { HTTP_KINDS, type HttpKind, REVISIONS } from '../servers/http-fixture.js';
import { aiSdk, peers, stockClient, toolyard, tuned } from './entrants.js';

const fleet = { servers: 1, tools: 100 };
const bare: Entrant = { label: 'Bare HTTP client', module: 'bare-http' };

const everyPeer = peers.map((peer): Entrant => {
  // The tuning of the other peers changes how they connect and list, and nothing of a call.
  if (peer === aiSdk) return tuned(peer);
  if (peer.module !== 'mcp-use') return peer;
  const httpKinds = HTTP_KINDS.filter((kind) => kind.startsWith('2025-11-25'));
  return { ...peer, fleet: { ...fleet, httpKinds }, note: 'It does not speak 2026-07-28.' };
});

function targets(title: string, figure: 'callUs' | 'inFlightUs', most: number): Target[] {
  return HTTP_KINDS.flatMap((kind): Target[] => {
    const what = { title: `${title}. ${nameOf(kind)}`, figure: `${kind} ${figure}` as const };
    return [
      { ...what, of: toolyard, against: [bare], bound: ['at most', most] },
      { ...what, of: toolyard, against: everyPeer, bound: ['under', 1] },
    ];
  });
}

function nameOf(kind: HttpKind): string {
  return kind.replace('/json', ', JSON').replace('/', ', ');
}

const columns = (figure: 'callUs' | 'inFlightUs') =>
  HTTP_KINDS.map((kind) => ({ heading: nameOf(kind), figure: `${kind} ${figure}` as const }));

export const http: Measure = {
  name: 'http',
  title: 'Small calls to one HTTP server, on one core',
  work: 'http',
  fleet,
  oneCore: true,
  figures: [],
  tables: [
    { title: 'Call p50, µs', columns: columns('callUs') },
    { title: '32 in flight, µs a call', columns: columns('inFlightUs') },
  ],
  entrants: [bare, toolyard, stockClient, ...everyPeer],
  targets: [
    ...targets('HTTP call p50', 'callUs', 1.3),
    ...targets('HTTP call, 32 in flight', 'inFlightUs', 1.5),
  ],
};

const eras = REVISIONS.map((revision) => {
  const entrant = (label: string, answerer: string): Entrant => ({
    label: `${label}, ${revision}`,
    module: 'http-gateway',
    variant: `${answerer} ${revision}`,
  });
  const server = entrant('Bare HTTP server', 'server');
  const relay = entrant('Bare relay', 'relay');
  const gateway = entrant('Gateway', 'gateway');
  return { revision, server, relay, gateway };
});

export const httpGateway: Measure = {
  name: 'http-gateway',
  title: 'The bare HTTP client, through `toolyard serve --http` to a stdio server, on one core',
  work: 'latency',
  fleet,
  oneCore: true,
  figures: ['callUs'],
  entrants: eras.flatMap(({ server, relay, gateway }) => [server, relay, gateway]),
  targets: eras.map(({ revision, server, gateway }) => ({
    title: `Call through the HTTP gateway. ${revision}`,
    figure: 'callUs',
    of: gateway,
    against: [server],
    bound: ['at most', 2],
  })),
};
