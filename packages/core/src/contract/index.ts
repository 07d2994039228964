export type { Attachment } from './attachment.js';
export type {
  CallContext,
  Caller,
  CallNotification,
  CallOptions,
  DispatchedCall,
  ElicitationRequest,
  Handler,
  Handlers,
  ListOptions,
  LogEntry,
  LogLevel,
  Owner,
  Progress,
  ReadOptions,
  Relay,
  RequestOptions,
  SamplingRequest,
} from './call.js';
export type {
  CommonConfig,
  ContainerConfig,
  ExtensionConfig,
  InvalidEntry,
  Mount,
  SandboxConfig,
} from './config.js';
export type {
  TypedArguments,
  TypedCallOptions,
  TypedResult,
  TypedToolName,
} from './declared-tools.js';
export type {
  CallEvent,
  ExtensionState,
  ExtensionStatus,
  ManagerEvents,
  Metric,
  WireEvent,
} from './events.js';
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
} from './extension.js';
export type { Guard, ListContext, ReadRequest } from './guard.js';
export type { Host, Model } from './host.js';
export type {
  LaunchContext,
  Launcher,
  LaunchSpec,
  Process,
  ProcessExit,
} from './launcher.js';
export type {
  ManagerOptions,
  ManagerParts,
  RestartOptions,
  ScopeOptions,
  UseOptions,
} from './manager-options.js';
export type { Middleware, Next, OwnTool, ToolCall, ToolFacade } from './middleware.js';
export type { Scope } from './scope.js';
export type { ExpiryOptions, SecretStore, Store } from './store.js';
export type { ExtensionTasks, Task, TaskHandle, TaskState, TaskStatus } from './task.js';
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
} from './tool.js';
export type { ConnectContext, StandardSchema, Transport, WebLogin } from './transport.js';
