export type { OAuthOptions } from '@toolyard/mcp/http';
export type { StreamableHttpConfig } from './config.js';
export type { StreamableHttpOptions } from './options.js';
export { streamableHttp } from './streamable-http.js';
