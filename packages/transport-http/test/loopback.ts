import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import {
  type ExtensionConfig,
  ExtensionManager,
  type ManagerOptions,
  type ToolResult,
} from '@toolyard/core';
import { onTestFinished } from 'vitest';
import { type StreamableHttpOptions, streamableHttp } from '../src/index.js';

/** A request with its body read. */
export interface Received {
  request: IncomingMessage;
  response: ServerResponse;
  body: string;
}

export type Route = (received: Received) => unknown;

/** An HTTP server on loopback or a socket, which can be stopped and started on the same port. */
export async function serve(route: Route, socket?: string) {
  const seen: Received[] = [];
  const server = createServer((request, response) => {
    for (const name of ['allow-origin', 'allow-headers', 'allow-methods', 'expose-headers']) {
      response.setHeader(
        `access-control-${name}`,
        name === 'allow-headers' ? '*, authorization' : '*',
      );
    }
    if (request.method === 'OPTIONS') return void response.end();
    text(request)
      .then((body) => {
        seen.push({ request, response, body });
        return route({ request, response, body });
      })
      .catch((error) => response.destroy(error));
  });
  let port = 0;
  const start = () =>
    once(socket ? server.listen(socket) : server.listen(port, '127.0.0.1'), 'listening');
  const stop = () =>
    new Promise((resolve) => {
      server.close(resolve);
      server.closeAllConnections();
    });
  await start();
  port = (server.address() as AddressInfo).port;
  onTestFinished(async () => void (await stop()));
  const origin = `http://127.0.0.1:${port}`;
  const count = (part: string) => seen.filter(({ body }) => body.includes(part)).length;
  return { server, seen, count, port, origin, uri: `${origin}/mcp`, start, stop };
}

/** A port that was free a moment ago. */
export async function freePort(): Promise<number> {
  const { port, stop } = await serve(() => undefined);
  await stop();
  return port;
}

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

export type Setup = ManagerOptions & { http?: StreamableHttpOptions };

/** A manager that sees none of this machine's variables, and closes with the test. */
export function newManager({ http, ...options }: Setup = {}): ExtensionManager {
  const transports = [streamableHttp(http)];
  const manager = new ExtensionManager({ transports, environment: {}, ...options });
  onTestFinished(() => manager.close());
  return manager;
}

export function entry(fields: Record<string, unknown>): ExtensionConfig {
  return { type: 'streamable_http', name: 'web', ...fields };
}

/** A manager with one extension, `web`. */
export async function connect(fields: Record<string, unknown>, setup?: Setup) {
  const manager = newManager(setup);
  await manager.addExtension(entry(fields));
  return manager;
}

export function textOf(result: ToolResult): string | undefined {
  return result.content[0]?.text;
}

export async function echo(manager: ExtensionManager, text = 'hi'): Promise<string | undefined> {
  return textOf(await manager.callTool('web__echo', { text }));
}
