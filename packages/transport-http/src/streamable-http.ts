import { ToolyardError, type Transport } from '@toolyard/core';
import { defineTransport, lazyImport } from '@toolyard/sdk';
import type { z } from 'zod';
import { configSchema, type StreamableHttpConfig } from './config.js';
import type { StreamableHttpOptions } from './options.js';

const loadConnect = lazyImport(() => import('./connect-http.js'));

/** The transport of `type: streamable_http`: an MCP server at a URL. */
export function streamableHttp(
  options: StreamableHttpOptions = {},
): Transport<StreamableHttpConfig, z.input<typeof configSchema>> {
  for (const name of ['maxMessageBytes', 'maxRequests'] as const) {
    if (!((options[name] ?? 1) > 0)) {
      throw new ToolyardError('CONFIG_INVALID', `${name} must be a number above 0.`);
    }
  }
  return defineTransport({
    type: 'streamable_http',
    config: configSchema,
    containable: false,
    async connect(config, context) {
      const { connectHttp } = await loadConnect();
      return connectHttp(config, context, options);
    },
  });
}
