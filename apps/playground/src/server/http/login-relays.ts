import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { messageOf, ToolyardError } from '@toolyard/core';
import { CALLBACK_PATH } from '../protocol.js';

const MOST_WAITING = 100;
const LOOPBACK = new Map([
  ['localhost', ['127.0.0.1', '::1']],
  ['127.0.0.1', ['127.0.0.1']],
  ['[::1]', ['::1']],
]);
const NO_SUCH_ADDRESS = /EADDRNOTAVAIL|EAFNOSUPPORT/;
const HEADERS = new Map([
  ['content-type', 'text/plain'],
  ['cache-control', 'no-store'],
  ['connection', 'close'],
]);
const UNKNOWN = 'No login waits for this answer. Go to the playground and press Log in again.';

interface Relay {
  servers: Server[];
  /** Gives the port, once it listens. */
  port: Promise<number>;
}

interface Waiting {
  /** The host and port of its `redirect_uri`. */
  host: string;
  callback: string;
  state?: string | null;
  timer?: NodeJS.Timeout;
}

type Begin = (redirectUri: string) => Promise<{ url: string; expiresAt: number }>;

/**
 * Listens at an entry's own `redirect_uri` while a login waits, and sends the browser on from there
 * to the playground's callback. A client that was registered for `toolyard login` then works here too.
 */
export class LoginRelays {
  readonly #relays = new Map<string, Relay>();
  readonly #waiting = new Set<Waiting>();

  /** Begins a login whose answer will reach the callback of `origin`. Gives the provider's page. */
  async begin(written: string | undefined, origin: string, begin: Begin): Promise<string> {
    const callback = origin + CALLBACK_PATH;
    if (!written || written === callback) return (await begin(callback)).url;
    const mend = `Or register ${callback} with the provider, set redirect_uri to that, and start the playground with --port ${new URL(origin).port}.`;
    const address = URL.canParse(written) ? new URL(written) : undefined;
    if (address?.protocol !== 'http:' || !LOOPBACK.has(address.hostname)) {
      const message = `The playground cannot receive a login at the redirect_uri ${written}. Log in with "toolyard login". ${mend}`;
      throw new ToolyardError('CONFIG_INVALID', message);
    }
    const login: Waiting = { host: address.host, callback };
    this.#waiting.add(login);
    const [oldest = login] = this.#waiting;
    if (this.#waiting.size > MOST_WAITING) this.#end(oldest);
    try {
      const port = await this.#relayAt(address).port.catch((error) => {
        const message = `The playground cannot listen at the redirect_uri ${written} (${messageOf(error)}). Free that port. ${mend}`;
        throw new ToolyardError('UNAVAILABLE', message);
      });
      const { url, expiresAt } = await begin(written.replace(/:0(?=[/?]|$)/, `:${port}`));
      login.state = new URL(url).searchParams.get('state');
      login.timer = setTimeout(() => this.#end(login), expiresAt - Date.now()).unref();
      return url;
    } catch (error) {
      this.#end(login);
      throw error;
    }
  }

  close(): void {
    for (const login of this.#waiting) this.#end(login);
  }

  #relayAt({ host, hostname, port }: URL): Relay {
    const known = this.#relays.get(host);
    if (known) return known;
    const servers: Server[] = [];
    const listen = async (): Promise<number> => {
      let taken = Number(port || 80);
      for (const ip of LOOPBACK.get(hostname) ?? []) {
        const server = this.#newServer();
        try {
          await once(server.listen(taken, ip), 'listening');
        } catch (error) {
          // A machine may have no IPv6. If another program has the port there, it might get the code.
          if (servers.length > 0 && NO_SUCH_ADDRESS.test(messageOf(error))) break;
          throw error;
        }
        servers.push(server);
        taken = Object(server.address()).port;
      }
      return taken;
    };
    const relay = { servers, port: listen() };
    this.#relays.set(host, relay);
    return relay;
  }

  #newServer(): Server {
    return createServer(({ url = '' }, response) => {
      response.setHeaders(HEADERS);
      const query = new URLSearchParams(/\?(.*)/.exec(url)?.[1]);
      const login = [...this.#waiting].find(({ state }) => state && state === query.get('state'));
      if (!login) return void response.writeHead(404).end(UNKNOWN);
      response
        .writeHead(303, { location: `${login.callback}?${query}` })
        .end(() => this.#end(login));
    });
  }

  /** The port is free again once no login waits at it. */
  #end(login: Waiting): void {
    clearTimeout(login.timer);
    this.#waiting.delete(login);
    if ([...this.#waiting].some(({ host }) => host === login.host)) return;
    for (const server of this.#relays.get(login.host)?.servers ?? []) {
      server.close().closeAllConnections();
    }
    this.#relays.delete(login.host);
  }
}
