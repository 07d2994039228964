export type {
  Caller,
  CallOptions,
  ExtensionConfig,
  ExtensionStatus,
  Guard,
  ListedTool,
  Middleware,
  Owner,
  Scope,
  ScopeOptions,
  SecretStore,
  ToolResult,
  Transport,
  TypedArguments,
  TypedCallOptions,
  TypedResult,
  TypedToolName,
} from '@toolyard/core';
export { isKnownContent, literal, ToolyardError } from '@toolyard/core';
export { defineEntry } from '@toolyard/sdk';
export { createToolyard } from './create-toolyard.js';
export { defineConfig, type ToolyardConfig } from './define-config.js';
export type { ExtensionLock } from './locking/locked-entries.js';
export type { ToolyardOptions } from './options.js';
export { sharedToolyard } from './shared/shared-toolyard.js';
export type { Toolyard } from './toolyard.js';
