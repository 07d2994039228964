import type { Transport } from '@toolyard/core';
import type { HttpConfig, HttpOptions } from '@toolyard/mcp/http';

/** Options of the `streamable_http` transport. */
export interface StreamableHttpOptions extends HttpOptions {
  /** What an entry with `sse_fallback` falls back to: `legacySse()`. Default none. */
  sseFallback?: Pick<Transport<HttpConfig>, 'connect'>;
}
