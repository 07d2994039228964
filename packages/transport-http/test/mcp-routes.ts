import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { McpServer as OldServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { SubscribeRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { type Route, sendJson } from './loopback.js';

/** An MCP server of the official SDK, as the route of an HTTP server. */
export interface McpRoute extends Route {
  /** Adds a tool, and tells the clients that listen. */
  addTool(name: string): void;
  /** What a restart does: every session is forgotten. */
  forget(): void;
  /** How many calls of `wait` have been cancelled. */
  cancelled(): number;
}

const said = (text: string) => ({ content: [{ type: 'text' as const, text }] });
const echoInput = z.object({ text: z.string() });
const bigInput = z.object({ size: z.number() });

function untilAborted(signal: AbortSignal, onAbort: () => void) {
  return new Promise<ReturnType<typeof said>>((resolve) => {
    signal.addEventListener('abort', () => {
      onAbort();
      resolve(said('cancelled'));
    });
  });
}

/** Speaks 2025-11-25, with sessions. */
export function oldMcp({ lostStatus = 404, json = false } = {}) {
  const sessions = new Map<string, { server: OldServer; pipe: StreamableHTTPServerTransport }>();
  const added: string[] = [];
  let cancelled = 0;
  const open = async () => {
    const server = new OldServer(
      { name: 'old', version: '1.0.0' },
      { capabilities: { logging: {}, resources: { subscribe: true } } },
    );
    server.registerTool('echo', { inputSchema: echoInput }, ({ text }) => said(text));
    server.registerTool('big', { inputSchema: bigInput }, ({ size }) => said('x'.repeat(size)));
    server.registerTool('wait', {}, ({ signal }) => untilAborted(signal, () => cancelled++));
    server.registerTool('log', { inputSchema: echoInput }, async ({ text }, call) => {
      const params = { level: 'error' as const, data: text };
      await call.sendNotification({ method: 'notifications/message', params });
      return said(text);
    });
    server.registerResource('note', 'note://a', {}, () => ({ contents: [] }));
    server.server.setRequestHandler(SubscribeRequestSchema, () => ({}));
    for (const name of added) server.registerTool(name, {}, () => said(name));
    const pipe: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      enableJsonResponse: json,
      onsessioninitialized: (id) => void sessions.set(id, { server, pipe }),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await server.connect(pipe);
    return pipe;
  };
  const route: Route = async ({ request, response, body }) => {
    const id = request.headers['mcp-session-id'];
    const message = body ? JSON.parse(body) : undefined;
    const pipe = id ? sessions.get(String(id))?.pipe : await open();
    if (pipe) return pipe.handleRequest(request, response, message);
    const error = { code: -32000, message: 'No valid session ID provided' };
    sendJson(response, lostStatus, { jsonrpc: '2.0', id: message?.id ?? null, error });
  };
  return Object.assign(route, {
    sessions,
    forget: () => sessions.clear(),
    cancelled: () => cancelled,
    addTool(name: string) {
      added.push(name);
      for (const { server } of sessions.values()) server.registerTool(name, {}, () => said(name));
    },
  });
}

/** Speaks 2026-07-28 only. */
export function newMcp({ json = false } = {}): McpRoute {
  const added: string[] = [];
  let cancelled = 0;
  const handler = createMcpHandler(
    () => {
      const server = new McpServer({ name: 'new', version: '1.0.0' });
      server.registerTool('echo', { inputSchema: echoInput }, ({ text }) => said(text));
      server.registerTool('big', { inputSchema: bigInput }, ({ size }) => said('x'.repeat(size)));
      server.registerTool('wait', {}, (call) =>
        untilAborted(call.mcpReq.signal, () => cancelled++),
      );
      for (const name of added) server.registerTool(name, {}, () => said(name));
      return server;
    },
    { legacy: 'reject', responseMode: json ? 'auto' : 'sse' },
  );
  const route: Route = async ({ request, response, body }) => {
    const hungUp = new AbortController();
    response.on('close', () => hungUp.abort());
    const answer = await handler.fetch(
      new Request(`http://localhost${request.url}`, {
        method: request.method,
        headers: request.headers as Record<string, string>,
        body: body || undefined,
        signal: hungUp.signal,
      }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).flushHeaders();
    await pipeline(answer.body ? Readable.fromWeb(answer.body as never) : [], response);
  };
  return Object.assign(route, {
    forget: () => undefined,
    cancelled: () => cancelled,
    addTool(name: string) {
      added.push(name);
      handler.notify.toolsChanged();
    },
  });
}

export const ERAS: [string, (options?: { json?: boolean }) => McpRoute][] = [
  ['2025-11-25', oldMcp],
  ['2026-07-28', newMcp],
];
