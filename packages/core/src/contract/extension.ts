import type { CallContext } from './call.js';
import type { ExtensionTasks } from './task.js';
import type { JsonObject, Tool, ToolResult } from './tool.js';

/** Something that can be read, in MCP's shape. */
export interface Resource extends JsonObject {
  uri: string;
  name: string;
  description?: string;
  mimeType?: string;
}

/** A family of resources, named by an RFC 6570 template. */
export interface ResourceTemplate extends JsonObject {
  uriTemplate: string;
  name: string;
  description?: string;
  mimeType?: string;
}

/** What reading a resource gives: each part has `text` or a base64 `blob`. */
export interface ResourceResult extends JsonObject {
  contents: ({ uri: string; mimeType?: string; text?: string; blob?: string } & JsonObject)[];
}

/** A prompt template, in MCP's shape. */
export interface Prompt extends JsonObject {
  name: string;
  description?: string;
  arguments?: { name: string; description?: string; required?: boolean }[];
}

/** A prompt with its arguments filled in. */
export interface PromptResult extends JsonObject {
  description?: string;
  messages: { role: string; content: JsonObject }[];
}

/** Asks for values of one argument of a prompt or a resource template. */
export interface CompletionRequest {
  ref: { type: 'ref/prompt'; name: string } | { type: 'ref/resource'; uri: string };
  argument: { name: string; value: string };
  context?: { arguments?: Record<string, string> };
}

/** Suggested values for an argument. */
export interface Completion {
  values: string[];
  total?: number;
  hasMore?: boolean;
}

/** An extension's resources. Each list is whole: the extension follows its own pages. */
export interface Resources {
  /** Every resource that it has now. */
  list(options: { signal: AbortSignal }): Promise<Resource[]>;
  /** Every template of URIs that it can read. */
  listTemplates?(options: { signal: AbortSignal }): Promise<ResourceTemplate[]>;
  /** Gives the contents at a URI. */
  read(uri: string, call: CallContext): Promise<ResourceResult>;
  /** Asks for `resourcesChanged(uri)` reports, until the function that it gives is called. */
  subscribe?(uri: string, options: { signal: AbortSignal }): Promise<() => Promise<void>>;
}

/** An extension's prompts. */
export interface Prompts {
  /** Every prompt that it has now. */
  list(options: { signal: AbortSignal }): Promise<Prompt[]>;
  /** Fills in the prompt of this original name. */
  get(name: string, args: Record<string, string>, call: CallContext): Promise<PromptResult>;
}

/** What an extension says of itself. */
export interface ExtensionInfo {
  /** The server's own version. */
  version?: string;
  /** Guidance for the model on using its tools. */
  instructions?: string;
  /** Asks for bare tool names. The config's `unprefixed` overrides it. */
  unprefixed?: boolean;
  /**
   * True if its tools come and go while it is stopped, and it starts quickly. With `per`, its list is
   * then not saved, and an idle instance is started to be listed. Default false.
   */
  liveList?: boolean;
  /** If it is a Toolyard gateway, its id and those of the gateways behind it. They reveal a loop. */
  gateways?: readonly string[];
}

/** A connected source of tools. Optional abilities are optional members. */
export interface Extension {
  /** What it says of itself. */
  readonly info?: ExtensionInfo;
  /** Every tool. The manager repairs or sets aside those that are malformed. */
  listTools(options: { signal: AbortSignal }): Promise<Tool[]>;
  /** Resolves with `isError` if the tool ran and failed; otherwise rejects with a `ToolyardError`. */
  callTool(name: string, args: JsonObject, call: CallContext): Promise<ToolResult>;
  /** Resolves when all that it started is gone. Called once, also after a crash. */
  close(): Promise<void>;
  /** Present if it has resources. */
  readonly resources?: Resources;
  /** Present if it has prompts. */
  readonly prompts?: Prompts;
  /** Present if a call can go on by itself, as a task. */
  readonly tasks?: ExtensionTasks;
  /** Suggests values for an argument of a prompt or template. */
  complete?(request: CompletionRequest, call: CallContext): Promise<Completion>;
}
