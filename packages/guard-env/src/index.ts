export { type EnvBlocklist, type EnvBlocklistOptions, envBlocklist } from './env-blocklist.js';
export { envBlocklistFromConfig, envSection } from './from-config.js';
