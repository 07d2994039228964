// The fixture's tools over HTTP, with no library. Each bearer token is one user, and each path one kind.
import { randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { fixtureTools, toolName } from './fixture.js';
import type { HttpFixture } from './http-fixture.js';

interface Message {
  id?: number | string;
  method: string;
  params?: { name?: string; arguments?: { text?: string }; notifications?: object };
}

const { tools, ownTool }: HttpFixture = JSON.parse(process.argv[2] ?? '');
const common = JSON.stringify(fixtureTools(0, ownTool ? tools - 1 : tools)).slice(1, -1);
const capabilities = { tools: { listChanged: true } };
const serverInfo = { name: 'fixture', version: '1.0.0' };
const ECHO = toolName(0, 'echo');
const MODERN = '2026-07-28';
const users = new Map<string, number>();
const sessions = new Set<unknown>();

function listFor(token: string): string {
  if (!ownTool) return `{"tools":[${common}]}`;
  users.set(token, users.get(token) ?? users.size);
  const own = { ...fixtureTools(0, 4)[3], name: toolName(0, `saved_search_${users.get(token)}`) };
  return `{"tools":[${common},${JSON.stringify(own)}]}`;
}

function resultOf(
  { method, params }: Message,
  token: string,
  isModern: boolean,
): string | undefined {
  if (method === 'tools/call') {
    const text = params?.name === ECHO ? params.arguments?.text : token;
    return JSON.stringify({ content: [{ type: 'text', text }] });
  }
  if (method === 'tools/list') return listFor(token);
  if (method === 'initialize' && !isModern)
    return JSON.stringify({ protocolVersion: '2025-11-25', capabilities, serverInfo });
  if (method === 'server/discover' && isModern)
    return JSON.stringify({ supportedVersions: [MODERN], capabilities, serverInfo });
  return undefined;
}

function openStream(response: ServerResponse, first: string): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(`${first}\n\n`);
}

function serve(request: IncomingMessage, body: string, response: ServerResponse): unknown {
  const { url = '' } = request;
  const isModern = url.includes(MODERN);
  const { authorization = '', 'mcp-session-id': session } = request.headers;
  if (session && !sessions.has(session)) return response.writeHead(404).end();
  if (request.method === 'GET') return openStream(response, ': open');
  if (request.method === 'DELETE') {
    sessions.delete(session);
    return response.end();
  }
  const message: Message = JSON.parse(body);
  const { id, method, params } = message;
  if (id === undefined) return response.writeHead(202).end();
  if (method === 'subscriptions/listen') {
    const acknowledged = {
      jsonrpc: '2.0',
      method: 'notifications/subscriptions/acknowledged',
      params: { ...params, _meta: { 'io.modelcontextprotocol/subscriptionId': id } },
    };
    return openStream(response, `data: ${JSON.stringify(acknowledged)}`);
  }
  if (method === 'initialize' && !isModern) {
    const opened = randomUUID();
    sessions.add(opened);
    response.setHeader('mcp-session-id', opened);
  }
  const result = resultOf(message, authorization, isModern);
  const kept = method === 'tools/call' ? '' : '"ttlMs":0,"cacheScope":"private",';
  const outcome = result
    ? `"result":${isModern ? `{"resultType":"complete",${kept}${result.slice(1)}` : result}`
    : '"error":{"code":-32601,"message":"Method not found"}';
  const answer = `{"jsonrpc":"2.0","id":${JSON.stringify(id)},${outcome}}`;
  if (method === 'tools/call' && url.endsWith('streamed')) {
    openStream(response, `event: message\ndata: ${answer}`);
    return response.end();
  }
  response.setHeader('content-type', 'application/json');
  return response.end(answer);
}

// As long as behind a usual load balancer, so that idle sockets are there to be measured.
const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
  let body = '';
  request.setEncoding('utf8').on('data', (chunk: string) => {
    body += chunk;
  });
  request.on('end', () => serve(request, body, response));
});
server.listen(0, '127.0.0.1', () => process.send?.(server.address() ?? {}));
process.on('disconnect', () => process.exit());
