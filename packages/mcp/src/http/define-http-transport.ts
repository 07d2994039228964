import {
  type CommonConfig,
  type ConnectContext,
  type Extension,
  ToolyardError,
  type Transport,
} from '@toolyard/core';
import { askedWaitMs, sleep } from '@toolyard/core/timing';
import { defineTransport, lazyImport } from '@toolyard/sdk';
import type { HttpResponse } from '@toolyard/sdk/http';
import type { HttpConfig } from './config.js';
import type { ServerRequest } from './network/server-fetch.js';
import type { HttpOptions } from './options.js';

const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;
const MAX_REQUESTS = 1024;
/** The part of the start-up time for which a start waits, once, if the server says that it is busy. */
const BUSY_SHARE = 0.1;

const loadOpenServer = lazyImport(() => import('./open-server.js'));
const loadWebLogin = lazyImport(() => import('./oauth/web-login.js'));

/** The way to one entry's server, for as long as the connection lasts. */
export interface HttpServer {
  /** The entry's `uri`, with its variables replaced. */
  readonly url: URL;
  /** The option of that name, or its default. */
  readonly maxMessageBytes: number;
  /** The option of that name, or its default. */
  readonly maxRequests: number;
  /** Sends a request with the entry's headers and token. A `quiet` one never begins a login. */
  fetch(request: ServerRequest, quiet: boolean): Promise<HttpResponse>;
  /** True while a token is being fetched, which is time that the server is not to blame for. */
  isAuthorizing(): boolean;
}

/** Makes a transport whose entries have headers, OAuth, proxies and sockets. */
export function defineHttpTransport<Config extends HttpConfig, Input>(
  definition: Pick<Transport<Config, Input>, 'type' | 'config'> & {
    /** Speaks to the server. If it fails because the server is busy, it may be called once more. */
    connect(
      server: HttpServer,
      config: Config & CommonConfig,
      context: ConnectContext,
    ): Promise<Extension>;
  },
  options: HttpOptions,
): Transport<Config, Input> {
  const maxMessageBytes = options.maxMessageBytes ?? MAX_MESSAGE_BYTES;
  const maxRequests = options.maxRequests ?? MAX_REQUESTS;
  for (const [name, limit] of Object.entries({ maxMessageBytes, maxRequests })) {
    if (!(limit > 0))
      throw new ToolyardError('CONFIG_INVALID', `${name} must be a number above 0.`);
  }
  return defineTransport({
    type: definition.type,
    config: definition.config,
    containable: false,
    login: {
      begin: async (...step) => (await loadWebLogin()).webLogin(options).begin(...step),
      finish: async (...step) => (await loadWebLogin()).webLogin(options).finish(...step),
      forget: async (...step) => (await loadWebLogin()).webLogin(options).forget(...step),
    },
    async connect(config, context) {
      const { openServer } = await loadOpenServer();
      const { authorizer, flows } = await openServer(config, context, options);
      await authorizer.load();
      const server: HttpServer = {
        url: flows.endpoint.url,
        maxMessageBytes,
        maxRequests,
        fetch: (request, quiet) => authorizer.fetch(request, quiet),
        isAuthorizing: () => authorizer.busy,
      };
      const connect = () => definition.connect(server, config, context);
      const onceMore = async (error: unknown) => {
        const waitMs = askedWaitMs(error);
        const patienceMs = (config.startup_timeout ?? 60) * 1000 * BUSY_SHARE;
        if (waitMs === undefined || waitMs > patienceMs) throw error;
        await sleep(waitMs, context.signal);
        return connect();
      };
      return connect().catch(onceMore).catch(failStart);
    },
  });
}

function failStart(error: unknown): never {
  const isAboutCalls =
    error instanceof ToolyardError &&
    ['UNAVAILABLE', 'OUTCOME_UNKNOWN', 'QUOTA_EXCEEDED'].includes(error.code);
  if (!isAboutCalls) throw error;
  throw new ToolyardError('START_FAILED', error.message, {
    cause: error.cause,
    details: error.details,
  });
}
