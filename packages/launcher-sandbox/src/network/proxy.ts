import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import { type Duplex, pipeline } from 'node:stream';
import { type Destination, parseDestination } from './destination.js';
import { Dialer, type DialerOptions, MAX_CONNECTIONS } from './dialer.js';
import { ESTABLISHED } from './established.js';
import { forwardRequest, passedHeaders } from './forward-request.js';
import { NotConnected } from './not-connected.js';
import { splice } from './splice.js';

const SERVER_OPTIONS = {
  maxHeaderSize: 64 * 1024,
  headersTimeout: 30_000,
  keepAliveTimeout: 60_000,
  // An upload may stream for as long as it likes.
  requestTimeout: 0,
  requireHostHeader: false,
  insecureHTTPParser: false,
};
/** The most requests that may wait on one connection behind the one that is being answered. */
const MAX_PIPELINED = 16;

/** The proxy of one sandbox. */
export interface SandboxProxy {
  /** Resolves when the first client has connected. */
  reached: Promise<void>;
  /** Ends every connection, and stops listening. */
  close(): Promise<void>;
}

/** Serves CONNECT and plain HTTP on a Unix socket, for the hosts of one list. */
export async function startProxy(path: string, options: DialerOptions): Promise<SandboxProxy> {
  const dialer = new Dialer(options);
  const clients = new Set<Duplex>();
  const tunnels = new WeakMap<Duplex, Destination>();
  const pipelined = new WeakMap<Duplex, number>();
  const server = createServer(SERVER_OPTIONS);
  // Twice the connections out, so that a client past that limit is told why.
  server.maxConnections = 2 * MAX_CONNECTIONS;

  async function onConnect(request: IncomingMessage, client: Duplex): Promise<void> {
    const to = tunnels.has(client) ? undefined : parseDestination(request.url ?? '');
    if (!to) throw new NotConnected(400, "The sandbox's proxy needs a host and a port.");
    if (to.port === 80 && options.list.allows(to) && dialer.proxyFor(to, 'http')) {
      // Proxies seldom open a tunnel to port 80, so what comes through is sent on request by request.
      tunnels.set(client, to);
      client.write(ESTABLISHED);
      server.emit('connection', client);
      return;
    }
    const { socket } = await dialer.dial(to, 'tunnel', untilClosed(client));
    client.write(ESTABLISHED);
    splice(client, socket);
  }

  async function onUpgrade(request: IncomingMessage, client: Duplex): Promise<void> {
    const {
      upgrade = '',
      'content-length': length,
      'transfer-encoding': encoding,
    } = request.headers;
    // Node has stopped reading the connection as HTTP.
    if (Number(length) > 0 || encoding) {
      throw new NotConnected(501, "The sandbox's proxy takes no body with an Upgrade header.");
    }
    const { answer, head } = await forwardRequest(request, {
      dialer,
      signal: untilClosed(client),
      tunnel: tunnels.get(client),
      // With another, such as h2c, the host's own proxy might agree for itself.
      upgrade: /^websocket$/i.test(upgrade) ? upgrade : undefined,
    });
    const headers = passedHeaders(answer).filter(([name]) => !/^transfer-encoding$/i.test(name));
    if (head) headers.push(['Upgrade', answer.headers.upgrade ?? '']);
    headers.push(['Connection', head ? 'Upgrade' : 'close']);
    client.write(headOf(answer.statusCode ?? 502, headers), 'latin1');
    if (!head) return void pipeline(answer, client, () => client.destroy());
    client.write(head);
    splice(client, answer.socket);
  }

  async function onRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!response.socket) await untilItsTurn(request.socket, response);
    const { answer } = await forwardRequest(request, {
      dialer,
      signal: untilClosed(response),
      tunnel: tunnels.get(request.socket),
    });
    // Node chooses the framing that the client understands.
    const headers = passedHeaders(answer).filter(([name]) => !/^transfer-encoding$/i.test(name));
    response.writeHead(answer.statusCode ?? 502, headers.flat()).flushHeaders();
    pipeline(answer, response, () => answer.destroy());
  }

  async function untilItsTurn(client: Duplex, response: ServerResponse): Promise<void> {
    const count = (change: number) => pipelined.set(client, (pipelined.get(client) ?? 0) + change);
    if (count(1).get(client) === MAX_PIPELINED + 1) client.destroy();
    await once(response, 'socket');
    count(-1);
  }

  const takeOver = (handle: typeof onConnect) => {
    return (request: IncomingMessage, client: Duplex, head: Buffer) => {
      client.on('error', () => client.destroy()).unshift(head);
      handle(request, client).catch((error) => {
        const { status, headers, body } = answerFor(error);
        const text = headOf(status, [...headers, ['Connection', 'close']]) + body;
        client.end(text, () => client.destroy());
      });
    };
  };
  server.on('connect', takeOver(onConnect)).on('upgrade', takeOver(onUpgrade));
  server.on('request', (request, response) => {
    onRequest(request, response).catch((error) => {
      if (response.headersSent) return response.destroy();
      const { status, headers, body } = answerFor(error);
      request.resume();
      return response.writeHead(status, STATUS_CODES[status], headers.flat()).end(body);
    });
  });
  server.on('connection', (client) => {
    clients.add(client.once('close', () => clients.delete(client)));
  });

  await once(server.listen({ path, exclusive: true }), 'listening');
  server.on('error', (error) => options.warn(`The sandbox's proxy failed: ${error.message}`));
  return {
    reached: new Promise((resolve) => server.once('connection', () => resolve())),
    close() {
      dialer.close();
      for (const client of clients) client.destroy();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}

function untilClosed(stream: Duplex | ServerResponse): AbortSignal {
  const controller = new AbortController();
  stream.once('close', () => controller.abort());
  return controller.signal;
}

function answerFor(error: unknown) {
  const { status, message } =
    error instanceof NotConnected ? error : { status: 502, message: 'The request failed.' };
  const body = `${message}\n`;
  const headers: [string, string][] = [
    ['Content-Type', 'text/plain; charset=utf-8'],
    ['Content-Length', String(Buffer.byteLength(body))],
  ];
  return { status, headers, body };
}

function headOf(status: number, headers: [name: string, value: string][]): string {
  const lines = headers.map(([name, value]) => `${name}: ${value}\r\n`).join('');
  return `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\n${lines}\r\n`;
}
