import { type Body, type Order, TOOLS, work } from './work.js';

/** The members of a client's message that the server reads. */
export interface Incoming {
  id?: string | number;
  method?: string;
  params?: {
    name: string;
    arguments: Order;
    requestId?: string | number;
    _meta?: { progressToken?: string | number };
  };
}

export type Outgoing = { jsonrpc: '2.0'; [member: string]: unknown };

/** The server's side of one MCP session. It answers cancelled calls too, as a careless server does. */
export function mcpSession(
  body: Body,
): (message: Incoming, send: (message: Outgoing) => void) => Promise<void> {
  const running = new Map<unknown, AbortController>();

  return async ({ id, method, params }, send) => {
    const answer = (result: object): void => send({ jsonrpc: '2.0', id, result });
    if (method === 'notifications/cancelled') running.get(params?.requestId)?.abort();
    if (id === undefined) return;
    if (method === 'tools/list') return answer({ tools: TOOLS });
    if (method === 'initialize') {
      const serverInfo = { name: 'soak', version: '1.0.0' };
      return answer({ protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo });
    }
    if (method !== 'tools/call' || !params)
      return send({ jsonrpc: '2.0', id, error: { code: -32601, message: 'Method not found' } });

    const controller = new AbortController();
    const progress = (report: object): void =>
      send({
        jsonrpc: '2.0',
        method: 'notifications/progress',
        params: { ...report, progressToken: params._meta?.progressToken },
      });
    running.set(id, controller);
    await work(params.name, params.arguments, { signal: controller.signal, progress }, body).then(
      (text) => answer({ content: [{ type: 'text', text }] }),
      (error) => answer({ content: [{ type: 'text', text: error.message }], isError: true }),
    );
    running.delete(id);
    if (params.arguments.token % 101 === 0)
      send({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' });
  };
}
