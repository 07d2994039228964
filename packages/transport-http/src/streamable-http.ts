import type { Transport } from '@toolyard/core';
import { defineHttpTransport } from '@toolyard/mcp/http';
import { lazyImport } from '@toolyard/sdk';
import type { z } from 'zod';
import { configSchema, type StreamableHttpConfig } from './config.js';
import type { StreamableHttpOptions } from './options.js';
import { SseFallback } from './sse-fallback.js';

const loadConnect = lazyImport(() => import('./connect-http.js'));

/** The transport of `type: streamable_http`: an MCP server at a URL. */
export function streamableHttp(
  options: StreamableHttpOptions = {},
): Transport<StreamableHttpConfig, z.input<typeof configSchema>> {
  const fallback = new SseFallback(options.sseFallback);
  return defineHttpTransport(
    {
      type: 'streamable_http',
      config: configSchema,
      async connect(server, config, context) {
        const { connectHttp } = await loadConnect();
        return connectHttp(server, config, context, fallback);
      },
    },
    options,
  );
}
