export type {
  Caller,
  CallOptions,
  ExtensionConfig,
  ExtensionStatus,
  Guard,
  ListedTool,
  Middleware,
  ToolResult,
  Transport,
} from '@toolyard/core';
export { ToolyardError } from '@toolyard/core';
export { createToolyard } from './create-toolyard.js';
export type { ToolyardOptions } from './options.js';
export type { Toolyard } from './toolyard.js';
