import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { type Caller, ToolyardError } from '@toolyard/core';
import { HEADER } from '@toolyard/mcp/protocol';
import type { ServeHttpOptions } from '../options.js';
import { type CallerNow, identityOf } from '../protocol/messages.js';
import type { Service } from '../service.js';
import { HttpError } from './http-error.js';
import { RateLimit } from './rate-limit.js';

const HOST_HEADER = /^([\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/;

/** Decides whether a request may come in, and whose it is. */
export class Admission {
  readonly #loopback = new BlockList();
  readonly #options: ServeHttpOptions;
  readonly #service: Service;
  readonly #hosts: readonly string[];
  readonly #origins: readonly string[];
  readonly #rate: RateLimit | undefined;

  /** Throws `CONFIG_INVALID` if the options would open the gateway to anybody. */
  constructor(host: string, options: ServeHttpOptions, service: Service) {
    this.#loopback.addSubnet('127.0.0.0', 8);
    this.#loopback.addAddress('::1', 'ipv6');
    const { verify, allowedHosts, allowedOrigins = [], limits = {} } = options;
    const isLocal = this.#isLoopback(host.toLowerCase());
    if (!verify && (!isLocal || allowedHosts?.includes('*'))) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        `${isLocal ? 'Allowing any host' : `Serving on "${host}"`} needs authentication, or anybody who can reach it could run your tools. Add gateway.tokens to the config (in code, the option verify), or stay on loopback.`,
      );
    }
    const { rate = verify && 1000, windowMs = 1000 } = limits;
    this.#options = options;
    this.#service = service;
    this.#hosts = allowedHosts?.map((name) => name.toLowerCase()) ?? (isLocal ? [] : ['*']);
    this.#origins = allowedOrigins.map((origin) => origin.toLowerCase());
    this.#rate = rate === undefined ? undefined : new RateLimit(rate, windowMs);
  }

  /** Keeps web pages out, also those whose name has been pointed at this machine. */
  checkSite({ headers }: IncomingMessage, response: ServerResponse): void {
    const name = HOST_HEADER.exec(headers.host?.toLowerCase() ?? '')?.[1];
    if (
      name === undefined ||
      !(this.#hosts.includes('*') || this.#hosts.includes(name) || this.#isLoopback(name))
    ) {
      throw new HttpError(
        403,
        'This Host is not allowed. If it is a name of the gateway, add it to gateway.allowed_hosts.',
      );
    }
    const { origin } = headers;
    if (origin === undefined) return;
    if (this.#origins.includes(origin.toLowerCase())) {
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
    const retryAfterMs = this.#rate?.take(identityOf(caller)) ?? 0;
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

  async #callerOf(headers: IncomingHttpHeaders): Promise<Caller | undefined> {
    const { verify } = this.#options;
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

function tokenOf({ authorization = '' }: IncomingHttpHeaders): string | undefined {
  return /^bearer +(\S+)$/i.exec(authorization)?.[1];
}
