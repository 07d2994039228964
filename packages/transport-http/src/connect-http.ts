import {
  type CommonConfig,
  type ConnectContext,
  type Extension,
  ToolyardError,
} from '@toolyard/core';
import { connectPipe } from '@toolyard/mcp';
import type { HttpServer } from '@toolyard/mcp/http';
import type { StreamableHttpConfig } from './config.js';
import { HttpPipe } from './pipe/http-pipe.js';
import type { SseFallback } from './sse-fallback.js';

/** The part of the start-up time for which a server may be silent before it is taken for old. */
const PROBE_SHARE = 0.1;

/** Connects to one server, in whichever revision of the protocol it speaks. */
export async function connectHttp(
  server: HttpServer,
  config: StreamableHttpConfig & CommonConfig,
  context: ConnectContext,
  fallback: SseFallback,
): Promise<Extension> {
  const probeTimeoutMs = Math.min((config.startup_timeout ?? 60) * 1000, 2 ** 31) * PROBE_SHARE;
  let pipe: HttpPipe | undefined;
  const open = () => {
    // Some servers of HTTP+SSE open their stream for any method, and would never answer.
    if (pipe?.mayBeLegacySse) {
      throw new ToolyardError('START_FAILED', 'The server sent an "endpoint" event and no answer.');
    }
    // A second pipe is probed only if the server has refused the older protocol.
    pipe = new HttpPipe({ server, context, probeTimeoutMs: pipe ? undefined : probeTimeoutMs });
    return pipe;
  };
  try {
    return await connectPipe(open, context);
  } catch (error) {
    if (!pipe?.mayBeLegacySse || !(error instanceof ToolyardError)) throw error;
    return fallback.connect(config, context, error);
  }
}
