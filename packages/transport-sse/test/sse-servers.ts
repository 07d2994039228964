import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { SubscribeRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { Received, Route } from '../../transport-http/test/loopback.js';

const said = (text: string) => ({ content: [{ type: 'text' as const, text }] });
const urlOf = ({ request }: Received) => new URL(request.url ?? '', 'http://localhost');

/** A server of the official 1.x SDK, with its stream at `/sse` and its messages at `/messages`. */
export function sdkSse() {
  const sessions = new Map<string, SSEServerTransport>();
  const added: string[] = [];
  const open = (response: ServerResponse) => {
    const server = new McpServer(
      { name: 'old', version: '1.0.0' },
      { capabilities: { logging: {}, resources: { subscribe: true } } },
    );
    server.registerTool('echo', { inputSchema: { text: z.string() } }, ({ text }) => said(text));
    server.registerTool('wait', {}, () => new Promise(() => {}));
    server.registerTool('roots', {}, async () =>
      said((await server.server.listRoots()).roots[0]?.uri ?? ''),
    );
    server.registerResource('note', 'note://a', {}, () => ({ contents: [] }));
    server.server.setRequestHandler(SubscribeRequestSchema, () => ({}));
    for (const name of added) server.registerTool(name, {}, () => said(name));
    const pipe = new SSEServerTransport('/messages', response);
    sessions.set(pipe.sessionId, pipe);
    response.on('close', () => sessions.delete(pipe.sessionId));
    return server.connect(pipe);
  };
  const route: Route = (received) => {
    const { request, response, body } = received;
    const { pathname, searchParams } = urlOf(received);
    if (request.method === 'GET' && pathname === '/sse') return open(response);
    if (request.method !== 'POST' || pathname !== '/messages') return response.writeHead(404).end();
    const pipe = sessions.get(searchParams.get('sessionId') ?? '');
    if (!pipe) return response.writeHead(400).end('No transport found for sessionId');
    return pipe.handlePostMessage(request, response, JSON.parse(body));
  };
  return Object.assign(route, {
    sessions,
    /** The names of further tools, which later sessions offer. */
    added,
    hangUp: () => Promise.all([...sessions.values()].map((pipe) => pipe.close())),
  });
}

/** The server's side of one session. */
export interface Stream {
  response: ServerResponse;
  /** Sends a message, or its text as it is. */
  send(message: object | string): void;
}

/** A server written by hand. `begin` gives what takes the text of each message of a new session. */
export function plainSse(
  begin: (stream: Stream) => (body: string) => void,
  endpoint = (path: string) => path,
) {
  const sessions = new Map<string, (body: string) => void>();
  const route: Route = (received) => {
    const { request, response, body } = received;
    if (request.method === 'GET') {
      const id = randomUUID();
      const send = (message: object | string) =>
        void response.write(
          `data: ${typeof message === 'string' ? message : JSON.stringify(message)}\r\n\r\n`,
        );
      response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8' });
      response.write(`: ping\r\n\r\nevent: endpoint\r\n`);
      send(endpoint(`/messages?session=${id}`));
      sessions.set(id, begin({ response, send }));
      return response.on('close', () => sessions.delete(id));
    }
    const receive = sessions.get(urlOf(received).searchParams.get('session') ?? '');
    response.writeHead(receive ? 202 : 404).end();
    receive?.(body);
  };
  return Object.assign(route, { sessions });
}

/** Sessions with the one tool `echo`. `onCall` answers a call in its own way. */
export function echoing(onCall?: (stream: Stream, id: number, body: string) => void) {
  return (stream: Stream) => (body: string) => {
    const { id, method, params } = JSON.parse(body);
    const answer = (result: object) => stream.send({ jsonrpc: '2.0', id, result });
    if (method === 'initialize') {
      const serverInfo = { name: 'plain', version: '1' };
      answer({ protocolVersion: '2024-11-05', capabilities: { tools: {} }, serverInfo });
    } else if (method === 'tools/list') {
      answer({ tools: [{ name: 'echo', inputSchema: { type: 'object' } }] });
    } else if (method === 'tools/call') {
      if (onCall) onCall(stream, id, body);
      else answer(said(params.arguments.text));
    }
  };
}
