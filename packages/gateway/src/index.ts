export {
  type GatewayConfig,
  gatewayFromConfig,
  type TokenSources,
} from './config/gateway-from-config.js';
export { bearerTokens } from './http/bearer-tokens.js';
export { type HttpGateway, serveHttp } from './http/serve-http.js';
export type { HttpOptions, Limits, ServeOptions, StdioOptions, Verifier } from './options.js';
export { gatewayHandlers } from './protocol/questions.js';
export { serveStdio } from './stdio/serve-stdio.js';
