export { anchorPaths } from '../anchor-paths.js';
export { loadConfig, parseConfigAsync } from '../load-config.js';
export { loadedPaths } from '../loaded/loaded-paths.js';
export { containerSection } from '../sections/container-section.js';
export { namedTools } from '../sections/named-tools.js';
export { sandboxSection } from '../sections/sandbox-section.js';
export { type BuiltTransports, transportsSection } from '../sections/transports-section.js';
