import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { type Handler, type Handlers, type JsonObject, ToolyardError } from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import { managerOf } from '../test/managers.js';
import { connectPipe } from './connect-pipe.js';
import type { Pipe, PipeMessage, PipeSendOptions } from './pipe.js';

describe('a 1.x server over an in-memory pipe', () => {
  const askedBy: Handler = (_, { call }) => ({
    action: 'accept',
    content: { id: call?.caller?.id ?? 'unknown' },
  });

  async function serve(handlers: Handlers) {
    const server = new McpServer({ name: 'one', version: '1.0.0' });
    let waitId: string | number = 0;
    server.registerTool('wait', {}, async ({ _meta, sendNotification, requestId }) => {
      waitId = requestId;
      await sendNotification({
        method: 'notifications/progress',
        params: { progressToken: _meta?.progressToken ?? 0, progress: 0 },
      });
      return new Promise<never>(() => {});
    });
    server.registerTool('ask', {}, async () => {
      const requestedSchema = { type: 'object', properties: { id: { type: 'string' } } } as const;
      const { content } = await server.server.elicitInput({ message: 'Who?', requestedSchema });
      return { content: [{ type: 'text', text: String(content?.id) }] };
    });
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    await server.connect(theirs);
    return {
      server: server.server,
      waitId: () => waitId,
      ...(await managerOf((context) => connectPipe(() => ours, context), { handlers })),
    };
  }

  test('is told only of the handlers that the host gave, and is answered', async () => {
    const { server } = await serve({ roots: () => ({ roots: [{ uri: 'file:///project' }] }) });
    expect(server.getClientCapabilities()).toEqual({ roots: {} });
    expect(await server.listRoots()).toEqual({ roots: [{ uri: 'file:///project' }] });
    expect(await server.ping()).toEqual({});
  });

  test("a question is never taken for another caller's", async () => {
    const { text, server, waitId } = await serve({ elicitation: askedBy });
    const ask = (id: string) => text('s__ask', {}, { caller: { id } });
    expect(await ask('a')).toBe('a');

    const abort = new AbortController();
    let waiting: Promise<unknown> | undefined;
    await new Promise((onProgress) => {
      waiting = text('s__wait', {}, { caller: { id: 'b' }, signal: abort.signal, onProgress });
    });
    expect(await ask('a')).toBe('unknown');

    abort.abort();
    await expect(waiting).rejects.toMatchObject({ code: 'CANCELLED' });
    // The server may still be at work on the call of b.
    expect(await ask('a')).toBe('unknown');
    expect(await ask('b')).toBe('b');

    await server.transport?.send({ jsonrpc: '2.0', id: waitId(), result: {} });
    expect(await ask('a')).toBe('a');
  });
});

describe('a modern pipe with a stream for each request', () => {
  const marked = (name: string, region: JsonObject) => ({
    name,
    inputSchema: { type: 'object', properties: { region } },
  });

  async function serve() {
    const sent: (PipeMessage & PipeSendOptions)[] = [];
    const tools = [
      marked('good', { type: 'string', 'x-mcp-header': 'Region' }),
      marked('spaced', { type: 'string', 'x-mcp-header': 'A B' }),
      marked('nested', { type: 'array', items: { type: 'string', 'x-mcp-header': 'Item' } }),
    ];
    const pipe: Pipe = {
      hasPerRequestStream: true,
      start: async () => {},
      close: async () => {},
      async send(message, options) {
        sent.push({ ...message, ...options });
        const { id, method } = message;
        const answer = (result: object) => pipe.onmessage?.({ jsonrpc: '2.0', id, result });
        if (method === 'server/discover') {
          answer({
            supportedVersions: ['2026-07-28'],
            capabilities: { tools: { listChanged: true } },
          });
        } else if (method === 'subscriptions/listen') {
          const params = { notifications: { toolsListChanged: true } };
          pipe.onmessage?.(
            { jsonrpc: '2.0', method: 'notifications/subscriptions/acknowledged', params },
            { relatedRequestId: id },
          );
        } else if (method === 'tools/list') answer({ tools });
        else if (options?.headers?.['Mcp-Param-Region'] === 'locked')
          throw new ToolyardError('AUTH_REQUIRED', 'Log in.');
        else if (options?.headers?.['Mcp-Param-Region'] !== 'silent') answer({ content: [] });
      },
    };
    return { sent, tools, ...(await managerOf((context) => connectPipe(() => pipe, context))) };
  }

  test('marked arguments become headers, and a tool with an invalid mark is set aside', async () => {
    const { sent, text, names, warnings } = await serve();
    expect(await names()).toEqual(['good']);
    expect(warnings).toHaveLength(2);
    for (const region of ['eu', 'a\r\nü', null]) await text('s__good', { region });
    expect(sent.slice(-3).map(({ headers }) => headers)).toEqual([
      { 'Mcp-Param-Region': 'eu' },
      { 'Mcp-Param-Region': '=?base64?YQ0Kw7w=?=' },
      {},
    ]);
  });

  test("the pipe's own error reaches the caller, and giving up aborts the stream", async () => {
    const { sent, text } = await serve();
    await expect(text('s__good', { region: 'locked' })).rejects.toMatchObject({
      code: 'AUTH_REQUIRED',
    });
    await expect(text('s__good', { region: 'silent' }, { timeoutMs: 50 })).rejects.toMatchObject({
      code: 'TIMEOUT',
    });
    expect(sent.at(-1)?.requestSignal?.aborted).toBe(true);
  });

  test('a subscription that ends is opened again, and what it missed is fetched', async () => {
    const { sent, tools, names } = await serve();
    sent.find(({ method }) => method === 'subscriptions/listen')?.onRequestStreamEnd?.();
    tools.push(marked('new', { type: 'string' }));
    await expect.poll(names).toEqual(['good', 'new']);
  });
});
