export { commonConfigSchema } from './config/common-config.js';
export { parseSection } from './config/parse-section.js';
export type { Attachment } from './contract/attachment.js';
export type {
  CallContext,
  Caller,
  CallNotification,
  CallOptions,
  DispatchedCall,
  ElicitationRequest,
  Handler,
  Handlers,
  LogEntry,
  LogLevel,
  Progress,
  Relay,
  RequestOptions,
  SamplingRequest,
} from './contract/call.js';
export type {
  CommonConfig,
  ContainerConfig,
  ExtensionConfig,
  InvalidEntry,
  Mount,
} from './contract/config.js';
export type {
  CallEvent,
  ExtensionState,
  ExtensionStatus,
  ManagerEvents,
  Metric,
} from './contract/events.js';
export type {
  Completion,
  CompletionRequest,
  Extension,
  ExtensionInfo,
  Prompt,
  PromptResult,
  Prompts,
  Resource,
  ResourceResult,
  Resources,
  ResourceTemplate,
} from './contract/extension.js';
export type { Guard, ListContext, ReadRequest } from './contract/guard.js';
export type { Host, Model } from './contract/host.js';
export type {
  LaunchContext,
  Launcher,
  LaunchSpec,
  Process,
  ProcessExit,
} from './contract/launcher.js';
export type { ManagerOptions, ManagerParts, RestartOptions } from './contract/manager-options.js';
export type { Middleware, Next, OwnTool, ToolCall } from './contract/middleware.js';
export type { ExpiryOptions, SecretStore, Store } from './contract/store.js';
export type {
  Content,
  JsonObject,
  JsonObjectLike,
  ListedTool,
  RequestMeta,
  ResultMeta,
  Tool,
  ToolAnnotations,
  ToolMeta,
  ToolResult,
} from './contract/tool.js';
export type { ConnectContext, StandardSchema, Transport } from './contract/transport.js';
export { ExtensionManager } from './extension-manager.js';
export { isJsonObject } from './json-object.js';
export { isKnownContent, type KnownContent } from './known-content.js';
export type { AddOutcome } from './lifecycle/registry.js';
export { LOG_LEVELS } from './log-levels.js';
export { nearNames } from './naming/near-names.js';
export { extensionKey, publicName } from './naming/public-name.js';
export type { ListedPrompt } from './reads/prompt-directory.js';
export type { ListOptions } from './reads/reader.js';
export type { ReadOptions } from './reads/resource-directory.js';
export { memorySecretStore, memoryStore } from './stores/memory-stores.js';
export { type ErrorCode, messageOf, ToolyardError } from './toolyard-error.js';
