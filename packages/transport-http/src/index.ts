export type { StreamableHttpConfig } from './config.js';
export type { OAuthOptions, StreamableHttpOptions } from './options.js';
export { streamableHttp } from './streamable-http.js';
