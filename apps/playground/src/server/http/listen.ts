import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, STATUS_CODES } from 'node:http';
import { join } from 'node:path';
import type { PrometheusMetrics } from '@toolyard/telemetry';
import sirv from 'sirv';
import { type WebSocket, WebSocketServer } from 'ws';
import { MAX_MESSAGE_BYTES } from '../protocol.js';
import { admit } from './admission.js';
import { FRAME_PATH, frameOrigin, serveAppFrame } from './app-frame.js';
import { CALLBACK_FILES } from './login-callback.js';
import { bindLoopback, closeServer } from './loopback.js';

// The code editor writes style elements. No script is inline or evaluated.
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; img-src data:; media-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS = new Map([
  ['content-security-policy', POLICY],
  ['referrer-policy', 'no-referrer'],
  ['x-content-type-options', 'nosniff'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['cross-origin-opener-policy', 'same-origin'],
  ['cache-control', 'no-store'],
]);

interface ListenOptions {
  port: number;
  pageFolder: string;
  metrics: PrometheusMetrics;
  /** The content policy of the open app with this id. */
  framePolicy(id: string): string | undefined;
  onSocket(socket: WebSocket, request: IncomingMessage): void;
}

/** Serves the page, its socket and the metrics, each only to a request that is admitted. */
export async function listen({ port, pageFolder, metrics, framePolicy, onSocket }: ListenOptions) {
  const token = randomBytes(24).toString('hex');
  const html = await readFile(join(pageFolder, 'index.html'), 'utf8');
  const page = html.replaceAll('"./assets/', `"/${token}/assets/`);
  const serveFile = sirv(pageFolder, { extensions: [] });

  const server = createServer((request, response) => {
    const reply = (status: number, text: string, type = 'text/plain; charset=utf-8'): void =>
      void response.writeHead(status, { 'content-type': type }).end(text);
    response.setHeaders(HEADERS);
    const policyAt = (path: string): string | undefined =>
      path.startsWith(FRAME_PATH) ? framePolicy(path.slice(FRAME_PATH.length)) : undefined;
    const admission = admit(request, token, (path) => CALLBACK_FILES.has(path) || !!policyAt(path));
    if ('reason' in admission) return reply(admission.status, admission.reason);
    if (request.method !== 'GET' && request.method !== 'HEAD') return reply(405, 'Use GET.');
    const appPolicy = policyAt(admission.path);
    if (appPolicy) return serveAppFrame(response, appPolicy);
    if (admission.path === '/') {
      const frames = frameOrigin(request.headers.host ?? '') + FRAME_PATH;
      response.setHeader('content-security-policy', `${POLICY}; frame-src ${frames}`);
      return reply(200, page, 'text/html; charset=utf-8');
    }
    if (admission.path === '/metrics') return reply(200, metrics.text(), metrics.contentType);
    const callback = CALLBACK_FILES.get(admission.path);
    if (callback) return reply(200, callback.text, callback.type);
    request.url = admission.path;
    serveFile(request, response, () => reply(404, 'There is nothing here.'));
  });

  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  server.on('upgrade', (request, stream, head) => {
    const admission = admit(request, token);
    if ('path' in admission) return sockets.handleUpgrade(request, stream, head, onSocket);
    const { status } = admission;
    stream.on('error', () => stream.destroy());
    stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () =>
      stream.destroy(),
    );
  });

  return {
    url: `http://127.0.0.1:${await bindLoopback(server, port)}/?token=${token}`,
    close(): Promise<void> {
      for (const socket of sockets.clients) socket.terminate();
      return closeServer(server);
    },
  };
}
