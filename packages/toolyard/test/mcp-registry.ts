import { serveOnLoopback } from '../../../test-support/osv-server.js';

/** A `ServerDetail` of the registry's OpenAPI description, and its status. */
type Published = { name: string; version?: string; status?: string } & Record<string, unknown>;

/**
 * A stand-in for the reading half of the MCP Registry's API, written from its OpenAPI description.
 * A later record of a name is a later version. Pages are short, whatever `limit` asks for.
 */
export async function startRegistry(published: readonly Published[], pageSize = 2) {
  const records = published.map(({ status = 'active', ...server }, index) => ({
    server: { description: 'A server.', version: '1.0.0', ...server },
    _meta: {
      'io.modelcontextprotocol.registry/official': {
        status,
        isLatest: published.findLastIndex(({ name }) => name === server.name) === index,
      },
    },
  }));
  const hasVersion = ({ server, _meta }: (typeof records)[number], version: string | null) =>
    version === 'latest'
      ? _meta['io.modelcontextprotocol.registry/official'].isLatest
      : version === null || server.version === version;

  const requests: string[] = [];
  const url = await serveOnLoopback((request, response) => {
    requests.push(request.url ?? '');
    const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://registry');
    const send = (status: number, body: object) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (pathname === '/v0.1/servers') {
      const word = (query.get('search') ?? '').toLowerCase();
      const all = records.filter(
        (it) => it.server.name.toLowerCase().includes(word) && hasVersion(it, query.get('version')),
      );
      const start = Number(query.get('cursor')?.replace('after&', '') ?? 0);
      const servers = all.slice(
        start,
        start + Math.min(pageSize, Number(query.get('limit') ?? 30)),
      );
      const end = start + servers.length;
      const nextCursor = end < all.length ? `after&${end}` : undefined;
      return send(200, { servers, metadata: { count: servers.length, nextCursor } });
    }
    const [, name = '', version = ''] =
      /^\/v0\.1\/servers\/([^/]+)\/versions\/([^/]+)$/.exec(pathname)?.map(decodeURIComponent) ??
      [];
    const record = records.find((it) => it.server.name === name && hasVersion(it, version));
    return record ? send(200, record) : send(404, { error: 'Server not found' });
  });
  return { url, requests };
}
