import type { Attachment } from './attachment.js';
import type { CallContext, Owner } from './call.js';
import type {
  JsonObject,
  JsonObjectLike,
  ListedTool,
  RequestMeta,
  Tool,
  ToolResult,
} from './tool.js';

/** A call on its way to an extension. */
export interface ToolCall extends CallContext {
  /** The public name of the tool to which it is routed now. */
  readonly name: string;
  /** That tool's definition; its last one if the extension is down. */
  readonly tool: ListedTool;
  /** The name that the caller used, before any redirect or `ToolFacade`. The manager always sets it. */
  readonly asked?: string;
  /** That tool as callers see it, and so what `args` are written for. Absent with no `ToolFacade`. */
  readonly shown?: ListedTool | undefined;
  /** Whose instance has that tool, if its extension has `per`. Keep state about its health apart by this. */
  readonly owner?: Owner | undefined;
  /** The arguments as earlier middleware has left them. */
  readonly args: JsonObject;
  /** True when another tool made this call, through its own call's `callTool`. */
  readonly nested: boolean;
  /** True when the caller asked for the whole result, because a program reads it. */
  readonly whole?: boolean | undefined;
  /** True when it only comes back to a task that an earlier call started. No tool is run for it. */
  readonly resumed?: boolean | undefined;
  /** The fields that the caller asked for. The result of `next` is already trimmed to them. */
  readonly fields: readonly string[] | undefined;
}

/**
 * Runs the later middleware and then the tool, and may be called again to retry. Another `name`
 * (which may be a hidden tool's) or other `args` send the call through the guards again.
 */
export type Next = (change?: {
  name?: string;
  args?: JsonObjectLike;
  meta?: RequestMeta;
}) => Promise<ToolResult>;

/** A tool that middleware offers itself, under its bare name and the extension name `toolyard`. */
export interface OwnTool {
  /** What is listed. */
  definition: Tool;
  /** Answers a call that has passed the guards and middleware. */
  call(args: JsonObject, call: CallContext): Promise<ToolResult>;
}

/**
 * Shows tools to callers in another form. Guards and middleware go on seeing each tool as its
 * extension defines it, and a redirect names it that way too.
 */
export interface ToolFacade {
  /** The tool as it is listed and called. It must give the same frozen object for the same tool. */
  show(tool: ListedTool): ListedTool;
  /** The public name of the tool behind a name that a caller uses; that name itself for most. */
  behind(name: string): string;
  /**
   * Hands a call that has passed all guards and middleware to its tool, with arguments that none of
   * them sees.
   */
  send<Result extends JsonObject>(
    call: ToolCall,
    deliver: (args: JsonObject) => Promise<Result>,
  ): Promise<Result>;
}

/** Wraps every call. The first in the manager's list is the outermost. */
export interface Middleware {
  (call: ToolCall, next: Next): Promise<ToolResult>;
  /** Called once, when it is given to a manager. */
  attach?(attachment: Attachment): void;
  /** Tools of its own. They pass the same guards and middleware as any other. */
  readonly tools?: readonly OwnTool[];
  /** True keeps a tool off every list, so that only a redirect reaches it. */
  hides?(tool: ListedTool): boolean;
  /** Changes how callers see tools. Only one of a manager's middleware may have it. */
  readonly facade?: ToolFacade;
}
