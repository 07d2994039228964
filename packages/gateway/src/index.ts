export {
  type GatewayConfig,
  gatewayFromConfig,
  gatewaySection,
} from './config/gateway-from-config.js';
export { bearerTokens } from './http/bearer-tokens.js';
export { type HttpGateway, serveHttp } from './http/serve-http.js';
export type { OidcOptions } from './oidc/oidc-options.js';
export type {
  GatewaySettings,
  GatewayVerifier,
  ServeHttpOptions,
  ServeStdioOptions,
  StdioClient,
} from './options.js';
export type { ClientCapability } from './questions/capabilities.js';
export { gatewayHandlers } from './questions/handlers.js';
export { serveStdio } from './stdio/serve-stdio.js';
export { waitForStdioClient } from './stdio/stdio-client.js';
