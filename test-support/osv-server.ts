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
  aliases?: string[];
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

/**
 * A stand-in for OSV's `POST /v1/query`, `POST /v1/querybatch` and `GET /v1/vulns/ID`, which gives
 * one record a page. It reads `records` anew for each request, so a test may add to them.
 */
export async function startOsv(records: readonly OsvRecord[], { batchRoute = true } = {}) {
  const osv = {
    /** The bodies sent to `/v1/query`. */
    requests: [] as OsvQuery[],
    /** The queries of each request to `/v1/querybatch`. */
    batches: [] as OsvQuery[][],
    /** The ids asked of `/v1/vulns`. */
    details: [] as string[],
    /** While true, every request gets a 500. */
    down: false,
  };
  const page = (query: OsvQuery, shown: (record: OsvRecord) => unknown) => {
    const hits = records.filter((record) => !record.withdrawn && answers(record, query));
    const index = Number(query.page_token ?? 0);
    const hit = hits[index];
    return { vulns: hit && [shown(hit)], next_page_token: hits[index + 1] && String(index + 1) };
  };
  const url = await serveOnLoopback(async (request, response) => {
    const send = (status: number, body: unknown) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const route = `${request.method} ${request.url}`;
    if (osv.down) return send(500, { code: 13, message: 'Internal error.' });
    if (route === 'POST /v1/query') {
      const query: OsvQuery = JSON.parse(await text(request));
      osv.requests.push(query);
      return send(
        200,
        page(query, (record) => record),
      );
    }
    if (route === 'POST /v1/querybatch' && batchRoute) {
      const { queries }: { queries: OsvQuery[] } = JSON.parse(await text(request));
      osv.batches.push(queries);
      if (queries.length > 1000) return send(400, { code: 3, message: 'Too many queries.' });
      const results = queries.map((query) => page(query, ({ id, modified }) => ({ id, modified })));
      return send(200, { results });
    }
    if (route.startsWith('GET /v1/vulns/') && batchRoute) {
      const id = decodeURIComponent(route.slice('GET /v1/vulns/'.length));
      osv.details.push(id);
      const record = records.find((it) => it.id === id);
      return record ? send(200, record) : send(404, { code: 5, message: 'Bug not found.' });
    }
    return response.writeHead(404).end();
  });
  return Object.assign(osv, { url });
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
