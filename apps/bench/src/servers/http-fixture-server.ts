// The fixture's tools over HTTP, with no library. Each bearer token is one user.
import { randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { fixtureTools, type HttpFixture, toolName } from './fixture.js';

interface Message {
  id?: number | string;
  method: string;
  params?: { name?: string; arguments?: { text?: string }; notifications?: object };
}

const { revision, tools, ownTool }: HttpFixture = JSON.parse(process.argv[2] ?? '');
const common = JSON.stringify(fixtureTools(0, ownTool ? tools - 1 : tools)).slice(1, -1);
const capabilities = { tools: { listChanged: true } };
const serverInfo = { name: 'fixture', version: '1.0.0' };
const isModern = revision === '2026-07-28';
const users = new Map<string, number>();
const sessions = new Set<unknown>();

function listFor(token: string): string {
  if (!ownTool) return `{"tools":[${common}]}`;
  users.set(token, users.get(token) ?? users.size);
  const own = { ...fixtureTools(0, 4)[3], name: toolName(0, `saved_search_${users.get(token)}`) };
  return `{"tools":[${common},${JSON.stringify(own)}]}`;
}

function resultOf({ method, params }: Message, token: string): string | undefined {
  if (method === 'tools/call') {
    const text = params?.name === toolName(0, 'echo') ? params.arguments?.text : token;
    return JSON.stringify({ content: [{ type: 'text', text }] });
  }
  if (method === 'tools/list') return listFor(token);
  if (method === 'initialize' && !isModern)
    return JSON.stringify({ protocolVersion: revision, capabilities, serverInfo });
  if (method === 'server/discover' && isModern)
    return JSON.stringify({ supportedVersions: [revision], capabilities, serverInfo });
  return undefined;
}

function openStream(response: ServerResponse, first: string): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(`${first}\n\n`);
}

async function serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
  const { authorization = '', 'mcp-session-id': session } = request.headers;
  if (session && !sessions.has(session)) return response.writeHead(404).end();
  if (request.method === 'GET') return openStream(response, ': open');
  if (request.method === 'DELETE') {
    sessions.delete(session);
    return response.end();
  }
  const message = (await json(request)) as Message;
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
  if (method === 'initialize') {
    const opened = randomUUID();
    sessions.add(opened);
    response.setHeader('mcp-session-id', opened);
  }
  const result = resultOf(message, authorization);
  const outcome = result
    ? `"result":${result}`
    : '"error":{"code":-32601,"message":"Method not found"}';
  response.setHeader('content-type', 'application/json');
  return response.end(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},${outcome}}`);
}

// As long as behind a usual load balancer, so that idle sockets are there to be measured.
const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
  serve(request, response).catch(() => response.destroy());
});
server.listen(0, '127.0.0.1', () => process.send?.(server.address() ?? {}));
process.on('disconnect', () => process.exit());
