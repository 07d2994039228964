import { PassThrough } from 'node:stream';
import { fileURLToPath } from 'node:url';
import {
  Client,
  type ClientCapabilities,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import {
  type CallContext,
  type ExtensionConfig,
  ExtensionManager,
  type JsonObject,
  type ManagerOptions,
  type Tool,
  type ToolResult,
} from '@toolyard/core';
import { linePipe } from '@toolyard/mcp';
import { stdio } from '@toolyard/transport-stdio';
import { onTestFinished } from 'vitest';
import * as z from 'zod';
import {
  gatewayHandlers,
  type ServeHttpOptions,
  type ServeStdioOptions,
  serveHttp,
  serveStdio,
} from '../src/index.js';

export type Era = 'modern' | 'legacy';

/** The entry of a server of this folder that speaks one era alone. */
export function entry(era: Era, file = 'server.mjs'): ExtensionConfig {
  return {
    type: 'stdio',
    name: 's',
    cmd: process.execPath,
    args: [fileURLToPath(new URL(file, import.meta.url)), era],
  };
}

export async function managerOf(
  config?: ExtensionConfig,
  options: ManagerOptions = {},
): Promise<ExtensionManager> {
  const manager = new ExtensionManager({
    transports: [stdio()],
    handlers: gatewayHandlers(),
    ...options,
  });
  onTestFinished(() => manager.close());
  if (config) await manager.addExtension(config);
  return manager;
}

/** A manager whose extension `s`, in this process, has these tools. */
export function managerOfTools(
  tools: Tool[],
  callTool: (name: string, args: JsonObject, call: CallContext) => ToolResult | Promise<ToolResult>,
  options: ManagerOptions = {},
) {
  const connect = async () => ({
    listTools: async () => tools,
    callTool: async (...call: Parameters<typeof callTool>) => callTool(...call),
    close: async () => {},
  });
  return managerOf(
    { type: 'own', name: 's' },
    { transports: [{ apiVersion: 1, type: 'own', config: z.object({}), connect }], ...options },
  );
}

export async function listening(manager: ExtensionManager, options: ServeHttpOptions = {}) {
  const gateway = await serveHttp(manager, { drainTimeoutMs: 0, ...options });
  onTestFinished(() => gateway.close());
  return gateway;
}

/** The client's end of a gateway on a pair of streams. */
export function overStdio(manager: ExtensionManager, options: ServeStdioOptions = {}): Transport {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveStdio(manager, { input, output, drainTimeoutMs: 0, ...options });
  const pipe = linePipe({ write: (text) => input.write(text), close: () => input.end() && served });
  output.on('data', (chunk) => pipe.push(chunk));
  return pipe;
}

export function overHttp(url: string, token?: string): Transport {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
}

/** A stock client that answers forms with `name`. */
export async function clientOf(
  era: Era,
  pipe: Transport,
  name = 'Ada',
  capabilities: ClientCapabilities = { elicitation: {}, sampling: {} },
) {
  const mode = era === 'modern' ? { pin: '2026-07-28' } : 'legacy';
  const client = new Client(
    { name: 'test', version: '1.0.0' },
    { capabilities, versionNegotiation: { mode } },
  );
  const asked: string[] = [];
  if (capabilities.elicitation) {
    client.setRequestHandler('elicitation/create', ({ params }) => {
      asked.push(params.message);
      return { action: 'accept', content: { name } };
    });
  }
  if (capabilities.sampling) {
    client.setRequestHandler('sampling/createMessage', () => ({
      model: 'm',
      role: 'assistant',
      content: { type: 'text', text: `by ${name}` },
    }));
  }
  if (capabilities.roots)
    client.setRequestHandler('roots/list', () => ({ roots: [{ uri: `file:///${name}` }] }));
  await client.connect(pipe);
  onTestFinished(() => client.close());
  const text = async (tool: string, args = {}, options = {}) =>
    textOf(await client.callTool({ name: tool, arguments: args }, options));
  return { client, asked, text };
}

export function textOf(result: unknown): string {
  const { content } = z.object({ content: z.array(z.object({ text: z.string() })) }).parse(result);
  return content.map(({ text }) => text).join('\n');
}

/** Posts one request of 2026-07-28 by hand. */
export async function post(
  url: string,
  method: string,
  params: JsonObject = {},
  headers: Record<string, string> = {},
) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': { elicitation: {} },
  };
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json',
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': method,
      'mcp-name': `${params.name}`,
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { ...params, _meta } }),
  });
  const body = await response.text();
  return {
    status: response.status,
    headers: response.headers,
    ...(body.startsWith('{') ? JSON.parse(body) : { body }),
  };
}
