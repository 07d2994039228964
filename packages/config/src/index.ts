export type { Config, ConfigOptions, Problem } from './config.js';
export { formatConfig } from './format-config.js';
export { loadConfig } from './load-config.js';
export { findSecrets, maskConfig } from './masking/mask-config.js';
export { parseConfig } from './parse-config.js';
