import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { Server as NetServer, type Socket } from 'node:net';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { messageOf, ToolyardError } from '@toolyard/core';

/** Longer than the 60 s for which load balancers keep a connection, so that they close it first. */
const KEEP_ALIVE_MS = 75_000;
const LULL_MS = 50;
const MOST_LULLS = 20;
const IDLE_GRACE_MS = 250;

/** An HTTP server that stops without cutting off a request that is on its way. */
export class Listener {
  readonly #server: Server;
  readonly #open = new Set<ServerResponse>();
  /** The responses to requests that came while an earlier one on their connection was unfinished. */
  readonly #queued = new Set<ServerResponse>();
  #connections = 0;
  #stopping: Promise<void> | undefined;
  #closed: Promise<unknown> | undefined;

  constructor(handle: (request: IncomingMessage, response: ServerResponse) => void) {
    this.#server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
      this.#open.add(response);
      response.on('close', () => {
        this.#open.delete(response);
        this.#queued.delete(response);
      });
      if (!response.socket) this.#queued.add(response);
      if (!this.#stopping) return handle(request, response);
      response.setHeader('connection', 'close');
      void this.#stopping.then(() => handle(request, response));
    });
    this.#server.on('connection', (socket) => {
      this.#connections++;
      socket.once('close', () => this.#closeQueued(socket));
    });
  }

  /** Resolves with the port. */
  async listen(port: number, host: string): Promise<number> {
    try {
      await once(this.#server.listen(port, host), 'listening');
    } catch (cause) {
      throw new ToolyardError(
        'START_FAILED',
        `The gateway cannot listen on port ${port} of ${host}: ${messageOf(cause)}. Choose another port or address.`,
        { cause },
      );
    }
    const address = this.#server.address();
    return typeof address === 'object' && address ? address.port : port;
  }

  /**
   * Takes no more connections. The system resets those that are queued at that moment, and a proxy
   * cannot know that it may send them elsewhere. So new requests are held, which makes clients wait,
   * and the port is closed in the lull that follows.
   */
  stopListening(): Promise<void> {
    for (const response of this.#open)
      if (!response.headersSent) response.setHeader('connection', 'close');
    this.#stopping ??= this.#closeInALull();
    return this.#stopping;
  }

  /** Resolves when every connection has ended. One that is kept alive first gets time for a last request. */
  async untilUnused(): Promise<void> {
    const sweeper = setInterval(() => this.#server.closeIdleConnections(), IDLE_GRACE_MS);
    // A connection that never carries a request does not count as idle.
    const unused = async (): Promise<void> => {
      do await sleep(2 * IDLE_GRACE_MS, undefined, { ref: false });
      while (this.#open.size > 0);
    };
    await Promise.race([this.#closed, unused()]);
    clearInterval(sweeper);
  }

  async close(): Promise<void> {
    this.#server.closeAllConnections();
    this.#server.close();
    await this.#closed;
  }

  /** Node never says that a response is closed if its turn on the connection had not come. */
  #closeQueued(socket: Socket): void {
    for (const response of this.#queued) {
      if (response.req.socket !== socket || response.socket) continue;
      response.destroy().emit('close');
      // Listeners rely on hearing it only once.
      response.removeAllListeners('close');
    }
  }

  async #closeInALull(): Promise<void> {
    for (let lull = 0, seen = -1; lull < MOST_LULLS && seen !== this.#connections; lull++) {
      seen = this.#connections;
      await sleep(LULL_MS);
      await nextTurn();
    }
    // The HTTP server's own `close` would also end idle connections, at once.
    this.#closed = new Promise((resolve) => NetServer.prototype.close.call(this.#server, resolve));
  }
}
