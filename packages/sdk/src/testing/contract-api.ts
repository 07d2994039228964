import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isJsonObject, type JsonObject, type Tool } from '@toolyard/core';
import { decodeMessage } from '../jsonrpc/message-text.js';
import { contractTools } from './contract-tools.js';

const TEXT = 'text/plain; charset=utf-8';
const JSON_TYPE = 'application/json';

/** The contract's tools as an HTTP API on a loopback port. */
export interface ContractApi {
  /** Its origin. It serves `GET /openapi.json`, `GET /tools` and `POST /tools/NAME`. */
  url: string;
  /** How many requests it has yet to answer. */
  running(): number;
  /** Ends its requests, and stops listening. */
  close(): Promise<void>;
}

/**
 * Starts the subject for a transport that has no connection. A request's JSON body is the arguments,
 * and its `Authorization` header the credential. Hanging up cancels it. For Node.
 */
export async function startContractApi(): Promise<ContractApi> {
  const open = new Set<ServerResponse>();
  // `crash` is served below, since it drops only its own request.
  const tools = contractTools({ toolsChanged() {}, crash() {} });

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const reply = (status: number, body: string | object) => {
      const isText = typeof body === 'string';
      response.writeHead(status, { 'content-type': isText ? TEXT : JSON_TYPE });
      response.end(isText ? body : JSON.stringify(body));
    };
    const hungUp = new AbortController();
    open.add(response);
    response.on('close', () => {
      open.delete(response);
      hungUp.abort();
    });
    const route = `${request.method} ${request.url?.split('?')[0]}`;
    if (route === 'GET /openapi.json') return reply(200, describe(tools.list(), url));
    if (route === 'GET /tools') return reply(200, tools.list());
    const tool = tools.list().find(({ name }) => route === `POST /tools/${name}`);
    if (!tool) return reply(404, `There is no route ${route}. See GET /openapi.json.`);

    const args = decodeMessage((await request.setEncoding('utf8').toArray()).join('') || '{}');
    if (!isJsonObject(args)) return reply(400, 'Send the arguments as a JSON object.');
    if (tool.name === 'crash') return void response.destroy();
    const { content, structuredContent, isError } = await tools.call(tool.name, args, {
      signal: hungUp.signal,
      progress() {},
      credential: request.headers.authorization,
    });
    reply(isError ? 422 : 200, structuredContent ?? content[0]?.text ?? '');
  }

  // An import would keep the rest of the suite from being bundled for a browser.
  const server = process
    .getBuiltinModule('node:http')
    .createServer((request, response) => serve(request, response).catch(() => response.destroy()));
  await new Promise<void>((resolve, reject) =>
    server.once('error', reject).listen(0, '127.0.0.1', resolve),
  );
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    running: () => open.size,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function describe(tools: Tool[], url: string): JsonObject {
  const text = { 'text/plain': { schema: { type: 'string' } } };
  const sum = {
    [JSON_TYPE]: { schema: { type: 'object', properties: { sum: { type: 'number' } } } },
  };
  const paths = tools.map(({ name, description, inputSchema: schema }) => {
    const takesArguments = Object.keys(schema.properties ?? {}).length > 0;
    const post = {
      operationId: name,
      description,
      ...(takesArguments && {
        requestBody: { required: true, content: { [JSON_TYPE]: { schema } } },
      }),
      responses: {
        200: { description: 'The answer.', content: name === 'add' ? sum : text },
        422: { description: 'The tool ran and failed.', content: text },
      },
    };
    return [`/tools/${name}`, { post }];
  });
  return {
    openapi: '3.1.0',
    info: { title: 'The tools of the contract suite', version: '1.0.0' },
    servers: [{ url }],
    paths: Object.fromEntries(paths),
  };
}
