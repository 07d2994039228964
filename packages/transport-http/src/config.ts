import { type HttpConfig, httpConfigSchema } from '@toolyard/mcp/http';
import { z } from 'zod';

/** The fields of a `streamable_http` extension. */
export interface StreamableHttpConfig extends HttpConfig {
  /** Tries the deprecated HTTP+SSE transport if the server refuses this one. Default false. */
  sse_fallback?: boolean;
}

export const configSchema = httpConfigSchema.safeExtend({
  sse_fallback: z.boolean('expected true or false').optional(),
});
