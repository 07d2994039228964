export {
  type GatewayConfig,
  gatewayFromConfig,
  gatewaySection,
} from './config/gateway-from-config.js';
export { bearerTokens } from './http/bearer-tokens.js';
export { type HttpGateway, serveHttp } from './http/serve-http.js';
export type {
  GatewaySettings,
  GatewayVerifier,
  ServeHttpOptions,
  ServeStdioOptions,
} from './options.js';
export { gatewayHandlers } from './protocol/questions.js';
export { serveStdio } from './stdio/serve-stdio.js';
