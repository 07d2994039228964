import dns from 'node:dns/promises';
import { isIP, type Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { ToolyardError } from '@toolyard/core';
import { untilAborted, withTimeout } from '@toolyard/core/timing';
import { proxyFor } from '@toolyard/sdk/http';
import { isLoopbackHost } from './address-scope.js';
import { type AllowList, LOCALHOST } from './allow-list.js';
import { authorityOf, canonicalHost, type Destination } from './destination.js';
import { NotConnected } from './not-connected.js';
import { open, secure } from './open-socket.js';
import { openTunnel } from './upstream-proxy.js';

/** The most connections of one sandbox, on either side of the proxy. */
export const MAX_CONNECTIONS = 256;
const CONNECT_MS = 30_000;
const MAX_WARNINGS = 50;

/** What the proxy of one sandbox works from. */
export interface DialerOptions {
  list: AllowList;
  /** The host's variables, which may name a proxy of its own. */
  environment: Readonly<Record<string, string | undefined>>;
  /** Hears of each host that was refused or could not be reached, once. */
  warn(message: string): void;
}

/** `tunnel` carries any bytes; `http` and `https` carry one request that the proxy writes. */
export type Purpose = 'tunnel' | 'http' | 'https';

/** An open connection. With `proxy` it leads to that HTTP proxy, which is to be given a whole URL. */
export interface Dialed {
  socket: Socket;
  proxy?: URL;
}

/** Makes every connection that leaves a sandbox, and none that its list does not allow. */
export class Dialer {
  readonly #options: DialerOptions;
  readonly #warned = new Set<string>();
  readonly #lookups = new Map<string, Promise<string[]>>();
  readonly #connections = new Set<AbortController>();

  constructor(options: DialerOptions) {
    this.#options = options;
  }

  /** Connects, or rejects with `NotConnected`. An abort ends the attempt, or the connection. */
  async dial(to: Destination, purpose: Purpose, signal: AbortSignal): Promise<Dialed> {
    const connection = new AbortController();
    const end = () => {
      signal.removeEventListener('abort', end);
      this.#connections.delete(connection);
      connection.abort();
    };
    try {
      if (!this.#options.list.allows(to)) throw this.#refusal('it is not listed', to);
      if (Math.max(this.#connections.size, this.#lookups.size) >= MAX_CONNECTIONS) {
        throw new NotConnected(503, `the server has ${MAX_CONNECTIONS} connections open`);
      }
      signal.throwIfAborted();
      signal.addEventListener('abort', end);
      this.#connections.add(connection);
      const dialed = await withTimeout(
        CONNECT_MS,
        () => this.#open(to, purpose, connection.signal),
        {
          signal: connection.signal,
          error: () => new NotConnected(504, `there was no answer for ${CONNECT_MS / 1000} s`),
        },
      );
      dialed.socket.once('close', end);
      return dialed;
    } catch (error) {
      const wasGivenUp = signal.aborted || connection.signal.aborted;
      end();
      throw wasGivenUp
        ? new NotConnected(502, 'The connection was given up.')
        : this.report(to, error);
    }
  }

  /** Warns of a failure, once, and words it for the server. */
  report(to: Destination, error: unknown): NotConnected {
    const status = error instanceof NotConnected ? error.status : 502;
    const authority = authorityOf(to.host, to.port);
    const verb = status === 403 ? 'refused a connection' : 'could not connect';
    const message = `The sandbox ${verb} to ${authority}: ${reasonOf(error)}`.replace(
      /(?<=[\w)])$/,
      '.',
    );
    const key = `${status} ${authority}`;
    if (this.#warned.size <= MAX_WARNINGS && !this.#warned.has(key)) {
      const isPastLimit = this.#warned.add(key).size > MAX_WARNINGS;
      const enough = `${MAX_WARNINGS} connections of the sandbox were refused or failed. No more are logged.`;
      this.#options.warn(isPastLimit ? enough : message);
    }
    return new NotConnected(status, message);
  }

  /** The host's own proxy for a destination, if it has one. */
  proxyFor({ host, port }: Destination, scheme: 'http' | 'https'): URL | undefined {
    if (isLoopbackHost(host)) return undefined;
    return proxyFor(new URL(`${scheme}://${authorityOf(host, port)}`), this.#options);
  }

  /** Ends every connection and every attempt. */
  close(): void {
    for (const connection of this.#connections) connection.abort();
  }

  async #open(to: Destination, purpose: Purpose, signal: AbortSignal): Promise<Dialed> {
    const isPlain = purpose === 'http' || (purpose === 'tunnel' && to.port === 80);
    const proxy = this.proxyFor(to, isPlain ? 'http' : 'https');
    let socket: Socket;
    if (proxy) {
      const host = proxy.hostname.replace(/^\[|]$/g, '');
      const port = Number(proxy.port) || ({ 'https:': 443, 'socks5:': 1080 }[proxy.protocol] ?? 80);
      socket = await open({ host, port }, signal).catch((error) => {
        throw new NotConnected(502, `Toolyard's own proxy cannot be reached (${reasonOf(error)})`);
      });
      if (proxy.protocol === 'https:') socket = await secure(socket, host, signal);
      if (purpose === 'http' && proxy.protocol !== 'socks5:') return { socket, proxy };
      await openTunnel(socket, proxy, to);
    } else {
      const addresses = await untilAborted(signal, this.#addressesOf(to));
      const checked = addresses.map((address) => ({ address, family: isIP(address) }));
      // Node is handed the addresses that were checked, so that it does not look the name up again.
      socket = await open(
        { ...to, lookup: (_name, _options, done) => setImmediate(done, null, checked) },
        signal,
      );
    }
    return { socket: purpose === 'https' ? await secure(socket, to.host, signal) : socket };
  }

  async #addressesOf(to: Destination): Promise<readonly string[]> {
    if (isIP(to.host)) return [to.host];
    const found = isLoopbackHost(to.host) ? LOCALHOST : await this.#lookUp(to.host);
    const own = ownAddresses();
    const allowed = found.filter((address) => this.#options.list.allowsAddress(to, address, own));
    if (allowed.length > 0) return allowed;
    const [host] = found;
    if (!host) throw new NotConnected(502, 'the name has no address');
    const why = `its address ${host} is on this machine or is not public, and is not listed`;
    throw this.#refusal(why, { host, port: to.port });
  }

  /** A lookup cannot be cancelled and takes one of the host's threads, so requests share it. */
  #lookUp(name: string): Promise<string[]> {
    const pending =
      this.#lookups.get(name) ??
      dns
        .lookup(name, { all: true })
        .then((found) => found.flatMap(({ address }) => canonicalHost(address) ?? []))
        .finally(() => this.#lookups.delete(name));
    this.#lookups.set(name, pending);
    return pending;
  }

  #refusal(why: string, missing: Destination): NotConnected {
    const line = this.#options.list.lineWith(missing);
    return new NotConnected(403, `${why}. To allow it, give the sandbox this line: ${line}`);
  }
}

function ownAddresses(): string[] {
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .flatMap(({ address }) => canonicalHost(address) ?? []);
}

/** The system's errors are given by their code, since their text may quote what a peer sent. */
function reasonOf(error: unknown): string {
  if (error instanceof NotConnected || error instanceof ToolyardError) return error.message;
  return error instanceof Error && 'code' in error ? String(error.code) : 'the connection failed';
}
