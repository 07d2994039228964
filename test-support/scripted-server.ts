import { linePipe, type PipeMessage } from '../packages/mcp/src/index.js';

/** A message as a peer wrote it, which tests take apart freely. */
// biome-ignore lint/suspicious/noExplicitAny: a test reads JSON whose shape it asserts
export type Wire = Record<string, any>;

/** The server's end of a connection. */
export interface ServerEnd {
  /** Writes exactly this, as one line. */
  write(message: unknown): void;
  /** Sends a request, and resolves with the whole response. */
  ask(method: string, params?: unknown): Promise<Wire>;
  /** All that it has been sent. */
  received: Wire[];
}

/** Gives the members of a response, `null` to send none, or `undefined` for the usual one. */
export type Script = (
  message: Wire,
  server: ServerEnd,
) => Wire | null | undefined | Promise<Wire | null | undefined>;

/** A server of one revision with one tool, `t`, which can write what no SDK would let it. */
export function scriptedServer(revision: string, script: Script) {
  const asked = new Map<unknown, (response: Wire) => void>();
  const write = (message: unknown) => pipe.push(Buffer.from(`${JSON.stringify(message)}\n`));
  const server: ServerEnd = {
    write,
    received: [],
    ask: (method, params) =>
      new Promise((resolve) => {
        const id = `asked-${asked.size}`;
        asked.set(id, resolve);
        write({ jsonrpc: '2.0', id, method, params });
      }),
  };
  const capabilities = { tools: {}, prompts: {}, resources: {} };
  const usual: Wire = {
    ...(revision === '2026-07-28'
      ? { 'server/discover': { supportedVersions: [revision], capabilities } }
      : { initialize: { protocolVersion: revision, capabilities } }),
    'tools/list': { tools: [{ name: 't', inputSchema: { type: 'object' } }] },
  };

  async function take(message: PipeMessage): Promise<void> {
    const { id, method } = message;
    server.received.push(message);
    if (method === undefined) return asked.get(id)?.(message);
    const given = await script(message, server);
    if (given === null || id === undefined) return;
    const result = usual[method];
    const otherwise = result ? { result } : { error: { code: -32601, message: 'Not found' } };
    write({ jsonrpc: '2.0', id, ...(given ?? otherwise) });
  }

  const pipe = linePipe({
    write(text) {
      for (const line of text.trim().split('\n')) setImmediate(take, JSON.parse(line));
    },
    close: () => undefined,
  });
  return { pipe, server };
}
