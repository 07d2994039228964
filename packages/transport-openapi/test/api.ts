import { writeFileSync } from 'node:fs';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { ExtensionManager, type JsonObject, type ManagerOptions } from '@toolyard/core';
import { expect, onTestFinished } from 'vitest';
import { serveOnLoopback } from '../../../test-support/osv-server.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { type OpenApiOptions, openApi } from '../src/index.js';

/** A request as the server got it. */
export interface Received {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: Buffer<ArrayBuffer>;
}

type Answer = (request: Received, response: ServerResponse) => unknown;

/** A loopback server that keeps its requests. By default it answers each with 204. */
export async function startServer(answer: Answer = (_, response) => response.writeHead(204).end()) {
  const received: Received[] = [];
  const origin = await serveOnLoopback(async (incoming, response) => {
    const { method = '', url = '', headers } = incoming;
    const request = { method, url, headers, body: Buffer.concat(await incoming.toArray()) };
    received.push(request);
    answer(request, response);
  });
  return { origin, received };
}

/** A manager in a folder of its own, which ends with the test. */
export function startManager(options: ManagerOptions = {}, limits?: OpenApiOptions) {
  const folder = scratchFolder();
  const transports = [openApi(limits)];
  const manager = new ExtensionManager({
    transports,
    workingDirectory: folder,
    environment: {},
    ...options,
  });
  onTestFinished(() => manager.close());
  const warnings: string[] = [];
  manager.on('warning', ({ message }) => warnings.push(message));
  const add = (fields: JsonObject) =>
    manager.addExtension({ type: 'openapi', name: 'api', unprefixed: true, ...fields });
  const names = async () => (await manager.listTools()).map(({ originalName }) => originalName);
  return { manager, folder, warnings, add, names };
}

interface Setup {
  /** More members of the description. */
  more?: JsonObject;
  /** More fields of the entry. */
  entry?: JsonObject;
  answer?: Answer;
  options?: ManagerOptions;
  limits?: OpenApiOptions;
}

/** Describes these paths in a file, serves them below /v1, and adds them to a manager. */
export async function startApi(paths: JsonObject, setup: Setup = {}) {
  const server = await startServer(setup.answer);
  const host = startManager(setup.options, setup.limits);
  const servers = [{ url: `${server.origin}/v1/` }];
  const description = { openapi: '3.0.3', servers, paths, ...setup.more };
  writeFileSync(join(host.folder, 'api.json'), JSON.stringify(description));
  await host.add({ spec: 'api.json', ...setup.entry });
  return {
    ...server,
    ...host,
    /** Calls a tool, and gives the request that it made. */
    async sent(...call: Parameters<ExtensionManager['callTool']>): Promise<Received> {
      await host.manager.callTool(...call);
      return server.received.pop() ?? Promise.reject(new Error('No request arrived.'));
    },
    async schemaOf(name: string): Promise<JsonObject> {
      const tools = await host.manager.listTools();
      return tools.find(({ originalName }) => originalName === name)?.inputSchema ?? {};
    },
  };
}

/** A path item with one POST, whose body is required and has this type. */
export function posting(
  operationId: string,
  mediaType: string,
  schema: unknown,
  encoding?: unknown,
) {
  const requestBody = { required: true, content: { [mediaType]: { schema, encoding } } };
  return { post: { operationId, requestBody } };
}

/** Matches an error with this code and these words. */
export function failure(code: string, words: string): object {
  return { code, message: expect.stringContaining(words) };
}
