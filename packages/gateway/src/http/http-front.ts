import type { IncomingMessage, ServerResponse } from 'node:http';
import { isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { settlesWithin } from '@toolyard/core/timing';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { LoginPages } from '../logins/login-pages.js';
import { ResourceServer } from '../oidc/resource-server.js';
import type { GatewaySettings, ServeHttpOptions } from '../options.js';
import { identityOf } from '../protocol/messages.js';
import type { Service } from '../service.js';
import { Admission } from './admission.js';
import { GatewayMetrics } from './gateway-metrics.js';
import { HttpError, refuse, respond } from './http-error.js';
import { Listener } from './listener.js';
import { McpEndpoint } from './mcp-endpoint.js';
import { PublicAddress } from './public-address.js';
import { ResponseBody } from './response-body.js';

/** One extension that hangs in its start must not keep the others from being used. */
const LONGEST_START_MS = 10_000;

/** The paths of a gateway on HTTP, and its life from listening to drained. */
export class HttpFront {
  readonly #service: Service;
  readonly #options: ServeHttpOptions;
  readonly #host: string;
  readonly #address: PublicAddress;
  readonly #resourceServer: ResourceServer;
  readonly #loginPages: LoginPages;
  readonly #admission: Admission;
  readonly #endpoint: McpEndpoint;
  readonly #metrics: GatewayMetrics;
  readonly #listener: Listener;
  readonly #startedAt = performance.now();
  #started = false;
  #closing: Promise<void> | undefined;

  constructor(service: Service, options: ServeHttpOptions) {
    this.#service = service;
    this.#options = options;
    this.#host = (options.host ?? '127.0.0.1').replace(/^\[(.*)\]$/, '$1');
    this.#address = new PublicAddress(() => service.settings);
    service.logins.base = () => this.#address.base;
    this.#resourceServer = new ResourceServer(service, this.#address);
    this.#loginPages = new LoginPages(service, this.#resourceServer, options.store);
    this.#admission = new Admission(this.#host, service, this.#resourceServer);
    this.#endpoint = new McpEndpoint(service, this.#admission);
    this.#metrics = new GatewayMetrics(service);
    this.#listener = new Listener((request, response) => {
      this.#route(request, response).catch((error) => {
        if (error instanceof HttpError) return refuse(response, error);
        refuse(
          response,
          new HttpError(500, "The gateway failed. Its operator's log says why.", {
            code: RPC_CODE.internalError,
          }),
        );
        service.onError(error);
      });
    });
  }

  /** Resolves with the URL of the MCP endpoint. */
  async listen(): Promise<string> {
    try {
      const port = await this.#listener.listen(this.#options.port ?? 0, this.#host);
      const origin = `http://${isIPv6(this.#host) ? `[${this.#host}]` : this.#host}:${port}`;
      if (this.#admission.isLocal) this.#address.loopback = origin;
      return `${origin}/mcp`;
    } catch (error) {
      this.#metrics.close();
      throw error;
    }
  }

  /** Throws for settings that would open the gateway to anybody. Sessions and requests go on. */
  prepare(settings: GatewaySettings): () => void {
    this.#admission.refuseUnsafe(settings);
    return () => {
      this.#service.settings = settings;
    };
  }

  close(): Promise<void> {
    this.#closing ??= this.#drain();
    return this.#closing;
  }

  async #route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url?.replace(/\/?(\?.*)?$/, '') ?? '';
    // Probes come by an address that nobody can list ahead, and learn nothing else.
    if (path === '/healthz') return respond(response, 200, 'text/plain', 'ok\n');
    if (path === '/readyz') {
      const state = this.#readiness();
      return respond(response, state === 'ready' ? 200 : 503, 'text/plain', `${state}\n`);
    }
    if (path === '/mcp')
      response.on('close', () => this.#metrics.countResponse(response.statusCode));
    this.#admission.checkHost(request);
    // Their forms have a check of their own, since a page that gives no referrer gives no origin either.
    if (this.#loginPages.has(path)) return this.#loginPages.handle(path, request, response);
    this.#admission.checkOrigin(request, response);
    if (path === '/metrics') {
      const caller = await this.#admission.admitListed(request);
      const body = new ResponseBody(response, this.#service.backlog, identityOf(caller));
      if (body.respond(200, this.#metrics.contentType, this.#metrics.text())) return;
      throw new HttpError(503, 'Too much is waiting to be read. Try again.');
    }
    const { oidc } = this.#service.settings;
    if (oidc && this.#resourceServer.hasMetadataAt(path)) {
      if (request.method === 'OPTIONS') return allow('GET', request, response);
      const metadata = await this.#resourceServer.metadata(oidc);
      return respond(response, 200, 'application/json', JSON.stringify(metadata));
    }
    if (path !== '/mcp') throw new HttpError(404, 'MCP is served at /mcp.');
    if (request.method === 'OPTIONS') return allow('GET, POST, DELETE', request, response);
    return this.#endpoint.handle(request, response);
  }

  #readiness(): 'starting' | 'ready' | 'draining' {
    if (this.#closing) return 'draining';
    this.#started ||=
      performance.now() - this.#startedAt > LONGEST_START_MS ||
      this.#service.manager.status().every(({ state }) => state !== 'starting');
    return this.#started ? 'ready' : 'starting';
  }

  async #drain(): Promise<void> {
    const service = this.#service;
    const { sessions } = this.#endpoint;
    await sleep(service.settings.drainDelayMs ?? 0);
    await this.#listener.stopListening();
    for (const session of sessions.all) session.hangUp();
    // With a store, the answer for which a call waits can still come through another replica.
    if (!this.#options.store) service.held.close();
    await settlesWithin(
      service.drainTimeoutMs,
      Promise.all([service.drain(), this.#listener.untilUnused()]),
    );
    const ended = sessions.endAll();
    service.close();
    this.#metrics.close();
    await Promise.all([this.#listener.close(), ended]);
  }
}

/** Answers a browser's preflight request. */
function allow(methods: string, { headers }: IncomingMessage, response: ServerResponse): void {
  response
    .writeHead(204, {
      'access-control-allow-methods': methods,
      'access-control-allow-headers': headers['access-control-request-headers'] ?? '',
    })
    .end();
}
