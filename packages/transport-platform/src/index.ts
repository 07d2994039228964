export type { PlatformContext, PlatformDefinition, PlatformExtension } from './definition.js';
export { type PlatformOptions, platform, platformConfigs } from './platform.js';
export { type PlatformTool, type PlatformToolOptions, platformTool } from './platform-tool.js';
