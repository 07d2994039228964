import type { Attachment } from './attachment.js';
import type { Caller } from './call.js';
import type { LaunchContext, LaunchSpec } from './launcher.js';
import type { ToolCall } from './middleware.js';
import type { ListedTool } from './tool.js';

type Awaitable<Value> = Value | Promise<Value>;

/** Whose view of one extension's tools is being made. */
export interface ListContext {
  /** The name of the extension whose tools these are. */
  extension: string;
  /** Views are shared by callers with the same tenant and roles. Absent for the host. */
  caller: Omit<Caller, 'id'> | undefined;
  /** True when each caller, tenant or session lists for itself, so that others may have other tools. */
  perInstance?: boolean;
  /** True when the one tool is a guess at a name of an extension that never listed its own. */
  provisional: boolean;
  /** Gives the message with which a call to a tool that this guard leaves out is refused. */
  explain(tool: ListedTool, reason: string): void;
}

/** A use of something other than a tool. */
export interface ReadRequest {
  /** What is being listed or read. */
  kind: 'resource' | 'prompt' | 'instructions';
  /** The name of the extension that has it. */
  extension: string;
  /** The resource's URI or template, or the prompt's original name. Empty for instructions. */
  name: string;
  /** Absent for the host itself. */
  caller: Caller | undefined;
}

/** Refuses, hides or cleans. A hook refuses by throwing, and no other guard can undo that. */
export interface Guard {
  /** Called once, when it is given to a manager. */
  attach?(attachment: Attachment): void;
  /** Runs before every process start. Returns the spec, cleaned if need be, or throws `BLOCKED`. */
  launch?(spec: LaunchSpec, context: LaunchContext): Awaitable<LaunchSpec>;
  /** Returns the tools to keep, cleaned if need be. One that is left out cannot be called either. */
  list?(tools: readonly ListedTool[], context: ListContext): Awaitable<readonly ListedTool[]>;
  /** Runs before a call, and again when middleware changes its tool or arguments. */
  call?(call: ToolCall): Awaitable<void>;
  /** Runs for each item that is listed or read. What it refuses with `FORBIDDEN` is not listed. */
  read?(request: ReadRequest): Awaitable<void>;
  /** Returns an extension's instructions, cleaned if need be. */
  instructions?(text: string, context: { extension: string }): Awaitable<string>;
}
