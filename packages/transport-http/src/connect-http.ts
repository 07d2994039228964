import {
  type CommonConfig,
  type ConnectContext,
  type Extension,
  ToolyardError,
} from '@toolyard/core';
import { connectPipe } from '@toolyard/mcp';
import type { StreamableHttpConfig } from './config.js';
import { openServer } from './open-server.js';
import type { StreamableHttpOptions } from './options.js';
import { HttpPipe } from './pipe/http-pipe.js';

const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;
const MAX_REQUESTS = 1024;
/** The part of the start-up time for which a server may be silent before it is taken for old. */
const PROBE_SHARE = 0.1;

/** Connects to one server, in whichever revision of the protocol it speaks. */
export async function connectHttp(
  config: StreamableHttpConfig & CommonConfig,
  context: ConnectContext,
  options: StreamableHttpOptions,
): Promise<Extension> {
  const { authorizer } = await openServer(config, context, options);
  await authorizer.load();
  const probeTimeoutMs = Math.min((config.startup_timeout ?? 60) * 1000, 2 ** 31) * PROBE_SHARE;
  let opened = 0;
  const open = () =>
    new HttpPipe({
      authorizer,
      context,
      maxMessageBytes: options.maxMessageBytes ?? MAX_MESSAGE_BYTES,
      maxRequests: options.maxRequests ?? MAX_REQUESTS,
      // A second pipe is probed only if the server has refused the older protocol.
      probeTimeoutMs: opened++ === 0 ? probeTimeoutMs : undefined,
    });
  try {
    return await connectPipe(open, context);
  } catch (error) {
    const isAboutCalls =
      error instanceof ToolyardError && ['UNAVAILABLE', 'OUTCOME_UNKNOWN'].includes(error.code);
    if (!isAboutCalls) throw error;
    throw new ToolyardError('START_FAILED', error.message, {
      cause: error.cause,
      details: error.details,
    });
  }
}
