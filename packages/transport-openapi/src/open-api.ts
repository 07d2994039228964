import type { Transport } from '@toolyard/core';
import { defineTransport } from '@toolyard/sdk';
import type { z } from 'zod';
import { configSchema, type OpenApiConfig } from './config.js';
import { connect } from './connect.js';

/** The limits of the transport. */
export interface OpenApiOptions {
  /** The largest body of a response that is read. Default 32 MiB. */
  maxResponseBytes?: number;
  /** How many requests may be open to one extension's API. More are refused. Default 1,024. */
  maxRequests?: number;
}

/** The transport of `type: openapi`: an HTTP API, with one tool for each operation of its description. */
export function openApi(
  options: OpenApiOptions = {},
): Transport<OpenApiConfig, z.input<typeof configSchema>> {
  const { maxResponseBytes = 32 * 2 ** 20, maxRequests = 1024 } = options;
  return defineTransport({
    type: 'openapi',
    config: configSchema,
    containable: false,
    connect: (config, context) => connect(config, context, { maxResponseBytes, maxRequests }),
  });
}
