import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Serves OSV's query endpoints on loopback, with no advisories, and resolves with its base URL. */
export async function startOsvStandIn(): Promise<string> {
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => '');
    const known = body !== '' && /^\/v1\/query(batch)?$/.test(request.url ?? '');
    const { queries }: { queries?: unknown[] } = known ? JSON.parse(body) : {};
    response
      .writeHead(known ? 200 : 404, { 'content-type': 'application/json' })
      .end(JSON.stringify({ results: queries?.map(() => ({})) }));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const address = server.address();
  return `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}`;
}
