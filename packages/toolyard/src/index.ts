export type {
  ArgumentsOf,
  Caller,
  CallOptions,
  ExtensionConfig,
  ExtensionStatus,
  Guard,
  ListedTool,
  Middleware,
  OptionsWith,
  Owner,
  ResultOf,
  Scope,
  ScopeOptions,
  SecretStore,
  ToolName,
  ToolResult,
  Transport,
} from '@toolyard/core';
export { isKnownContent, literal, ToolyardError } from '@toolyard/core';
export { defineEntry } from '@toolyard/sdk';
export { createToolyard } from './create-toolyard.js';
export { defineConfig, type ToolyardConfig } from './define-config.js';
export type { ExtensionLock } from './locking/locked-entries.js';
export type { ToolyardOptions } from './options.js';
export type { Toolyard } from './toolyard.js';
