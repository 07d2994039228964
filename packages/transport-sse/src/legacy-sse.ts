import type { Transport } from '@toolyard/core';
import { connectPipe } from '@toolyard/mcp';
import {
  defineHttpTransport,
  type HttpConfig,
  type HttpOptions,
  httpConfigSchema,
} from '@toolyard/mcp/http';
import type { z } from 'zod';
import { SsePipe } from './sse-pipe.js';

/** The part of the start-up time that opening a stream may take, so that the error can say why. */
const OPENING_SHARE = 0.8;

/** The transport of `type: legacy_sse`: an MCP server that has only HTTP+SSE, of 2024-11-05. */
export function legacySse(
  options: HttpOptions = {},
): Transport<HttpConfig, z.input<typeof httpConfigSchema>> {
  return defineHttpTransport(
    {
      type: 'legacy_sse',
      config: httpConfigSchema,
      connect(server, config, context) {
        const openingMs = Math.round((config.startup_timeout ?? 60) * 1000 * OPENING_SHARE);
        // No revision after 2025-11-25 has this transport, and some old servers die of the probe.
        const open = () => new SsePipe({ server, context, openingMs });
        return connectPipe(open, context, { probe: false });
      },
    },
    options,
  );
}
