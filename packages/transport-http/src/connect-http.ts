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
const PROBE_TIMEOUT_MS = 5000;

/** Connects to one server, in whichever revision of the protocol it speaks. */
export async function connectHttp(
  config: StreamableHttpConfig & CommonConfig,
  context: ConnectContext,
  options: StreamableHttpOptions,
): Promise<Extension> {
  const { authorizer } = await openServer(config, context, options);
  await authorizer.load();
  let opened = 0;
  const open = () =>
    new HttpPipe({
      authorizer,
      context,
      maxMessageBytes: options.maxMessageBytes ?? MAX_MESSAGE_BYTES,
      // A second pipe means that the server was only slow, and wants the new protocol after all.
      probeTimeoutMs: opened++ === 0 ? PROBE_TIMEOUT_MS : undefined,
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
