import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

/** The versions that a record covers: those listed, or a range. */
export interface Coverage {
  versions?: string[];
  introduced?: string;
  fixed?: string;
}

/** The body of a request to `/v1/query`. */
export interface OsvQuery {
  package: { name: string; ecosystem: string };
  version?: string;
  page_token?: string;
}

export type OsvRecord = ReturnType<typeof malwareRecord> & {
  withdrawn?: string;
  database_specific?: { cwe_ids: string[] };
};

/** A record in OSV's format. By default it covers every version. */
export function malwareRecord(
  id: string,
  ecosystem: 'npm' | 'PyPI',
  name: string,
  { versions, introduced = versions ? undefined : '0', fixed }: Coverage = {},
) {
  const events: Record<string, string>[] = introduced
    ? [{ introduced }, ...(fixed ? [{ fixed }] : [])]
    : [];
  const ranges = introduced ? [{ type: ecosystem === 'npm' ? 'SEMVER' : 'ECOSYSTEM', events }] : [];
  return {
    id,
    modified: '2025-01-01T00:00:00Z',
    summary: `Malicious code in ${name} (${ecosystem})`,
    affected: [{ package: { ecosystem, name }, versions, ranges }],
  };
}

/** Serves HTTP on loopback until the test ends, and resolves with the base URL. */
export async function serveOnLoopback(handler: Handler): Promise<string> {
  // On a loaded machine, closing idle connections cuts off requests that are already on their way.
  const server = createServer({ keepAliveTimeout: 0 }, handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  const address = server.address();
  return `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}`;
}

/** A stand-in for OSV's `POST /v1/query` that gives one record a page. */
export async function startOsv(records: readonly OsvRecord[]) {
  const requests: OsvQuery[] = [];
  const url = await serveOnLoopback(async (request, response) => {
    if (request.method !== 'POST' || request.url !== '/v1/query')
      return response.writeHead(404).end();
    const query: OsvQuery = JSON.parse(await text(request));
    requests.push(query);
    const hits = records.filter((record) => !record.withdrawn && answers(record, query));
    const page = Number(query.page_token ?? 0);
    return response.setHeader('content-type', 'application/json').end(
      JSON.stringify({
        vulns: hits[page] && [hits[page]],
        next_page_token: hits[page + 1] && String(page + 1),
      }),
    );
  });
  return { url, requests };
}

function answers(record: OsvRecord, { package: wanted, version }: OsvQuery): boolean {
  const spelled = (name: string) =>
    wanted.ecosystem === 'PyPI' ? name.toLowerCase().replace(/[-_.]+/g, '-') : name;
  const reaches = (edge?: string) =>
    edge !== undefined && (version ?? '').localeCompare(edge, 'en', { numeric: true }) >= 0;
  return record.affected.some(
    (entry) =>
      entry.package.ecosystem === wanted.ecosystem &&
      spelled(entry.package.name) === spelled(wanted.name) &&
      (version === undefined ||
        entry.versions?.includes(version) ||
        entry.ranges.some(
          ({ events }) => reaches(events[0]?.introduced) && !reaches(events[1]?.fixed),
        )),
  );
}
