export {
  type GatewayConfig,
  gatewayFromConfig,
  type TokenSources,
} from './config/gateway-from-config.js';
export { bearerTokens } from './http/bearer-tokens.js';
export type { HttpOptions, Limits, ServeOptions, StdioOptions, Verifier } from './options.js';
