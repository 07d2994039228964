import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import type { ConnectContext, ExtensionManager, ManagerOptions } from '@toolyard/core';
import { connectPipe } from '@toolyard/mcp';
import { onTestFinished } from 'vitest';
import * as z from 'zod';
import {
  type Script,
  type ServerEnd,
  scriptedServer,
  type Wire,
} from '../../../test-support/scripted-server.js';
import { type ServeStdioOptions, serveStdio } from '../src/index.js';
import { managerOf } from './gateways.js';

/** A manager whose extension `s` follows a script. `servers` has one for each of its starts. */
export async function scripted(
  revision: string,
  script: Script,
  options: ManagerOptions = {},
  fields: object = {},
) {
  const servers: ServerEnd[] = [];
  const connect = (_: unknown, context: ConnectContext) => {
    const { pipe, server } = scriptedServer(revision, script);
    servers.push(server);
    return connectPipe(() => pipe, context);
  };
  const manager = await managerOf(
    { type: 'own', name: 's', ...fields },
    { transports: [{ apiVersion: 1, type: 'own', config: z.object({}), connect }], ...options },
  );
  return { manager, servers };
}

/** A client on a pair of streams that writes its messages by hand, and keeps each line that it gets. */
export function rawClient(revision: string, capabilities: Wire, answer?: (asked: Wire) => Wire) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const lines: Wire[] = [];
  const waiting = new Map<unknown, (response: Wire) => void>();
  const write = (message: unknown) => void input.write(`${JSON.stringify(message)}\n`);
  createInterface({ input: output }).on('line', (line) => {
    const message = JSON.parse(line);
    const { id, method } = message;
    lines.push(message);
    if (!method) waiting.get(id)?.(message);
    else if (id !== undefined) write({ jsonrpc: '2.0', id, ...answer?.(message) });
  });
  const isModern = revision === '2026-07-28';
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': revision,
    'io.modelcontextprotocol/clientCapabilities': capabilities,
  };
  const request = (method: string, params: Wire = {}) =>
    new Promise<Wire>((resolve) => {
      const id = `r${waiting.size}`;
      waiting.set(id, resolve);
      write({ jsonrpc: '2.0', id, method, params: isModern ? { _meta, ...params } : params });
    });

  return {
    input,
    lines,
    write,
    request,
    serve(manager: ExtensionManager, options: ServeStdioOptions = {}): void {
      const onError = () => undefined;
      const served = serveStdio(manager, { input, output, drainTimeoutMs: 0, onError, ...options });
      onTestFinished(() => input.end() && served);
    },
    async greet(): Promise<void> {
      if (isModern) return void (await request('server/discover'));
      await request('initialize', { protocolVersion: revision, capabilities });
      write({ jsonrpc: '2.0', method: 'notifications/initialized' });
    },
    /** Calls `s__t`, in as many rounds as it takes. */
    async call(): Promise<Wire> {
      let response = await request('tools/call', { name: 's__t' });
      while (response.result?.resultType === 'input_required') {
        const { inputRequests, requestState = null } = response.result;
        const inputResponses = Object.fromEntries(
          Object.entries<Wire>(inputRequests).map(([key, asked]) => [key, answer?.(asked).result]),
        );
        response = await request('tools/call', { name: 's__t', inputResponses, requestState });
      }
      return response;
    },
  };
}
