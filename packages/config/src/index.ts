export type { Config, ConfigOptions, Problem } from './config.js';
export { formatConfig } from './format-config.js';
export { loadedPaths } from './loaded/loaded-paths.js';
export { findSecrets, maskConfig } from './masking/mask-config.js';
export { loadConfig, parseConfig } from './parse-config.js';
export { containerSection } from './sections/container-section.js';
export { sandboxSection } from './sections/sandbox-section.js';
export { type BuiltTransports, transportsSection } from './sections/transports-section.js';
