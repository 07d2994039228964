import {
  type CommonConfig,
  type ConnectContext,
  type Extension,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import type { StreamableHttpConfig } from './config.js';
import type { StreamableHttpOptions } from './options.js';

const CHECK_URI = 'Check that uri is its streamable HTTP endpoint, which often ends in /mcp.';
const SET_TYPE = 'If it has only the older SSE transport, often at /sse, set type to legacy_sse.';
const GIVE_OPTION =
  'To try the older SSE transport, as sse_fallback asks, pass sseFallback: legacySse() to ' +
  'streamableHttp(), or set type to legacy_sse.';

/** What follows when a server refuses the handshake as one that speaks only HTTP+SSE would. */
export class SseFallback {
  /** A restart connects with the same config, and is not warned of again. */
  readonly #warned = new WeakSet<object>();

  constructor(private readonly transport: StreamableHttpOptions['sseFallback']) {}

  async connect(
    config: StreamableHttpConfig & CommonConfig,
    context: ConnectContext,
    refused: ToolyardError,
  ): Promise<Extension> {
    const failure = (advice: string) =>
      new ToolyardError('START_FAILED', `${refused.message} ${advice}`, {
        details: refused.details,
      });
    if (!config.sse_fallback) throw failure(`${CHECK_URI} ${SET_TYPE}`);
    if (!this.transport) throw failure(`${CHECK_URI} ${GIVE_OPTION}`);
    const extension = await this.transport.connect(config, context).catch((error) => {
      if (!(error instanceof ToolyardError) || error.code !== 'START_FAILED') throw error;
      throw failure(`The older SSE transport failed too: ${messageOf(error)}`);
    });
    if (this.#warned.has(config)) return extension;
    this.#warned.add(config);
    context.warn(
      `Extension "${config.name}" is reached by the SSE transport, which is deprecated, because its URL refuses Streamable HTTP. If the server has a newer endpoint, often /mcp, use that.`,
    );
    return extension;
  }
}
