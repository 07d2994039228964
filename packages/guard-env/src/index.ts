export { type EnvBlocklistOptions, envBlocklist } from './env-blocklist.js';
export { envBlocklistFromConfig } from './from-config.js';
