import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { type Caller, ToolyardError } from '@toolyard/core';
import { HEADER } from '@toolyard/mcp/protocol';
import type { GatewaySettings } from '../options.js';
import { type CallerNow, identityOf } from '../protocol/messages.js';
import type { Service } from '../service.js';
import { HttpError } from './http-error.js';
import { RateLimit } from './rate-limit.js';

const HOST_HEADER = /^([\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/;

/** Decides whether a request may come in, and whose it is. */
export class Admission {
  readonly #loopback = new BlockList();
  readonly #host: string;
  readonly #isLocal: boolean;
  readonly #service: Service;
  #rate: RateLimit | undefined;

  constructor(host: string, service: Service) {
    this.#loopback.addSubnet('127.0.0.0', 8);
    this.#loopback.addAddress('::1', 'ipv6');
    this.#host = host;
    this.#isLocal = this.#isLoopback(host.toLowerCase());
    this.#service = service;
    this.refuseUnsafe(service.settings);
  }

  /** Throws `CONFIG_INVALID` if the settings would open the gateway to anybody. */
  refuseUnsafe({ verify, allowedHosts }: GatewaySettings): void {
    if (!verify && (!this.#isLocal || allowedHosts?.includes('*'))) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        `${this.#isLocal ? 'Allowing any host' : `Serving on "${this.#host}"`} needs authentication, or anybody who can reach it could run your tools. Add gateway.tokens to the config (in code, the option verify), or stay on loopback.`,
      );
    }
  }

  /** Keeps web pages out, also those whose name has been pointed at this machine. */
  checkSite({ headers }: IncomingMessage, response: ServerResponse): void {
    const { allowedHosts = this.#isLocal ? [] : ['*'], allowedOrigins = [] } =
      this.#service.settings;
    const name = HOST_HEADER.exec(headers.host?.toLowerCase() ?? '')?.[1];
    if (
      name === undefined ||
      !(allowedHosts.includes('*') || isAmong(name, allowedHosts) || this.#isLoopback(name))
    ) {
      throw new HttpError(
        403,
        'This Host is not allowed. If it is a name of the gateway, add it to gateway.allowed_hosts.',
      );
    }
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
      const challenge = token === undefined ? 'Bearer' : 'Bearer error="invalid_token"';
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

  /** Verifies an admitted request anew, for what outlasts it. A verifier that fails lets nobody in. */
  recheck({ headers }: IncomingMessage, admitted: Caller): CallerNow {
    return async () => {
      const caller = await this.#callerOf(headers).catch(
        (error) => void this.#service.onError(error),
      );
      return caller && identityOf(caller) === identityOf(admitted) ? caller : undefined;
    };
  }

  #takeFromRate(caller: Caller): number {
    const { verify, limits = {} } = this.#service.settings;
    const { rate = verify && 1000, windowMs = 1000 } = limits;
    if (rate === undefined) return 0;
    this.#rate ??= new RateLimit(rate, windowMs);
    this.#rate.resize(rate, windowMs);
    return this.#rate.take(identityOf(caller));
  }

  async #callerOf(headers: IncomingHttpHeaders): Promise<Caller | undefined> {
    const { verify } = this.#service.settings;
    const caller = verify
      ? await verify({ token: tokenOf(headers), headers })
      : this.#service.localCaller;
    return typeof caller?.id === 'string' ? caller : undefined;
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
