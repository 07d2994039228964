import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { type Caller, ToolyardError } from '@toolyard/core';
import { HEADER } from '@toolyard/mcp/protocol';
import { checkOidcOptions, isWebAddress, WRITE_A_PUBLIC_URL } from '../oidc/oidc-options.js';
import type { ResourceServer } from '../oidc/resource-server.js';
import { authenticates, type GatewaySettings } from '../options.js';
import { identityOf } from '../protocol/messages.js';
import type { Service } from '../service.js';
import { callersOf } from './bearer-tokens.js';
import { HttpError } from './http-error.js';
import { configuredBase } from './public-address.js';
import { RateLimit } from './rate-limit.js';
import type { Recheck } from './while-admitted.js';

const HOST_HEADER = /^([\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/;

/** Decides whether a request may come in, and whose it is. */
export class Admission {
  /** Whether the gateway listens on loopback. */
  readonly isLocal: boolean;
  readonly #loopback = new BlockList();
  readonly #host: string;
  readonly #service: Service;
  readonly #resourceServer: ResourceServer;
  /** Of the requests that came in with a token of the provider. */
  readonly #expiries = new WeakMap<IncomingHttpHeaders, number>();
  #rate: RateLimit | undefined;

  constructor(host: string, service: Service, resourceServer: ResourceServer) {
    this.#loopback.addSubnet('127.0.0.0', 8);
    this.#loopback.addAddress('::1', 'ipv6');
    this.#host = host;
    this.isLocal = this.#isLoopback(host.toLowerCase());
    this.#service = service;
    this.#resourceServer = resourceServer;
    this.refuseUnsafe(service.settings);
  }

  /** Throws `CONFIG_INVALID` if the settings would open the gateway to anybody. */
  refuseUnsafe(settings: GatewaySettings): void {
    const { verify, oidc, publicUrl, allowedHosts } = settings;
    if (!authenticates(settings) && (!this.isLocal || allowedHosts?.includes('*'))) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        `${this.isLocal ? 'Allowing any host' : `Serving on "${this.#host}"`} needs authentication, or anybody who can reach it could run your tools. Add gateway.tokens or gateway.oidc to the config (in code, the option verify or oidc), or stay on loopback.`,
      );
    }
    if (publicUrl !== undefined && !isWebAddress(publicUrl))
      throw new ToolyardError('CONFIG_INVALID', `publicUrl: ${WRITE_A_PUBLIC_URL}.`);
    if (!oidc) return;
    checkOidcOptions(oidc);
    if (!this.isLocal && configuredBase(settings) === undefined) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        'Clients cannot be told where to log in, because gateway.oidc.audience is not the URL of the gateway. Set gateway.public_url (in code, publicUrl).',
      );
    }
    if (verify && !callersOf(verify) && oidc.callerPrefix === undefined) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        'A user of the provider could have the id of a caller that "verify" gives. Set oidc.callerPrefix, such as "oidc:", or to "" if equal ids are the same person.',
      );
    }
  }

  /** Keeps out web pages whose name has been pointed at this machine. */
  checkHost({ headers }: IncomingMessage): void {
    const { allowedHosts = this.isLocal ? [] : ['*'] } = this.#service.settings;
    const name = HOST_HEADER.exec(headers.host?.toLowerCase() ?? '')?.[1];
    if (
      name === undefined ||
      !(
        allowedHosts.includes('*') ||
        isAmong(name, allowedHosts) ||
        this.#isLoopback(name) ||
        this.#isPublicName(name)
      )
    ) {
      throw new HttpError(
        403,
        'This Host is not allowed. If it is a name of the gateway, add it to gateway.allowed_hosts.',
      );
    }
  }

  /** Keeps other web pages out. */
  checkOrigin({ headers }: IncomingMessage, response: ServerResponse): void {
    const { allowedOrigins = [] } = this.#service.settings;
    const { origin } = headers;
    if (origin === undefined) return;
    if (isAmong(origin, allowedOrigins)) {
      response.setHeader('access-control-allow-origin', origin);
      response.setHeader(
        'access-control-expose-headers',
        `${HEADER.sessionId}, retry-after, www-authenticate`,
      );
      response.setHeader('vary', 'origin');
    } else if (!URL.canParse(origin) || !this.#isLoopback(new URL(origin).hostname)) {
      throw new HttpError(
        403,
        'This Origin is not allowed. To let its pages in, add it to gateway.allowed_origins.',
      );
    }
  }

  /** The request's caller, once it is known and within its rate. */
  async admit({ headers }: IncomingMessage): Promise<Caller> {
    const caller = await this.#callerOf(headers);
    if (!caller) {
      const token = tokenOf(headers);
      const { oidc } = this.#service.settings;
      const plain = token === undefined ? 'Bearer' : 'Bearer error="invalid_token"';
      const challenge = oidc ? this.#resourceServer.challenge(oidc) : plain;
      const message =
        token === undefined
          ? 'Send a token, as "Authorization: Bearer TOKEN".'
          : 'The token is not valid here.';
      throw new HttpError(401, message, { headers: { 'www-authenticate': challenge } });
    }
    const retryAfterMs = this.#takeFromRate(caller);
    if (retryAfterMs === 0) return caller;
    const seconds = Math.ceil(retryAfterMs / 1000);
    throw new HttpError(
      429,
      `Too many requests. Try again in ${seconds} s, or raise gateway.limits.rate.`,
      {
        data: { retryAfterMs },
        headers: { 'retry-after': `${seconds}` },
      },
    );
  }

  /** The same for what only the operator's own callers may see. A provider's users may be the public. */
  async admitListed(request: IncomingMessage): Promise<Caller> {
    const caller = await this.admit(request);
    if (!this.#expiries.has(request.headers)) return caller;
    throw new HttpError(
      403,
      "This needs one of gateway.tokens. It is not for the provider's users.",
    );
  }

  /** Verifies an admitted request anew, for what outlasts it. A verifier that fails lets nobody in. */
  recheck({ headers }: IncomingMessage, admitted: Caller): Recheck {
    const check = async (): Promise<Caller | undefined> => {
      const caller = await this.#callerOf(headers).catch((error) => {
        // A token that is refused is no failure of the gateway's.
        if (!(error instanceof HttpError)) this.#service.onError(error);
        return undefined;
      });
      return caller && identityOf(caller) === identityOf(admitted) ? caller : undefined;
    };
    return Object.assign(check, { expiresAt: this.#expiries.get(headers) });
  }

  #takeFromRate(caller: Caller): number {
    const { settings } = this.#service;
    const { rate = authenticates(settings) ? 1000 : undefined, windowMs = 1000 } =
      settings.limits ?? {};
    if (rate === undefined) return 0;
    this.#rate ??= new RateLimit(rate, windowMs);
    this.#rate.resize(rate, windowMs);
    return this.#rate.take(identityOf(caller));
  }

  async #callerOf(headers: IncomingHttpHeaders): Promise<Caller | undefined> {
    const { settings, localCaller } = this.#service;
    const { verify, oidc } = settings;
    const token = tokenOf(headers);
    const known = authenticates(settings) ? await verify?.({ token, headers }) : localCaller;
    if (typeof known?.id === 'string') return known;
    if (!oidc || token === undefined) return undefined;
    const { caller, expiresAt } = await this.#resourceServer.verify(token, oidc);
    this.#expiries.set(headers, expiresAt);
    return caller;
  }

  /** With no authentication, a name has to be let in on purpose. */
  #isPublicName(name: string): boolean {
    const { settings } = this.#service;
    const base = authenticates(settings) ? configuredBase(settings) : undefined;
    return base !== undefined && new URL(base).hostname === name;
  }

  #isLoopback(name: string): boolean {
    if (name === 'localhost' || name === '127.0.0.1') return true;
    const address = name.replace(/^\[(.*)\]$/, '$1');
    const family = isIP(address);
    return family !== 0 && this.#loopback.check(address, family === 6 ? 'ipv6' : 'ipv4');
  }
}

function isAmong(name: string, allowed: readonly string[]): boolean {
  return allowed.some((one) => one.toLowerCase() === name.toLowerCase());
}

function tokenOf({ authorization = '' }: IncomingHttpHeaders): string | undefined {
  return /^bearer +(\S+)$/i.exec(authorization)?.[1];
}
