import type { JsonObject, LogEntry, Progress, Tool, ToolAnnotations } from '@toolyard/core';

/** One call, as the UI that answers it sees it. */
export interface FrontendCall {
  /** Aborts when the call is cancelled or times out, or the host is gone. */
  readonly signal: AbortSignal;
  /** Reports to the caller, and renews the call's timeout. */
  progress(progress: Progress): void;
  /** Sends a line to the caller's log. */
  log(entry: LogEntry): void;
}

/** Returns text, a `ToolResult`, other JSON or nothing. What it throws is an `isError` result. */
export type FrontendHandler = (args: JsonObject, call: FrontendCall) => unknown;

/** A tool that the UI both declares and answers. */
export interface FrontendTool {
  /** What it does, for the model. */
  description: string;
  /** Its name for people. */
  title?: string;
  /** The JSON Schema of its arguments. Default: any object. */
  inputSchema?: JsonObject;
  /** The JSON Schema of its `structuredContent`. */
  outputSchema?: JsonObject;
  /** Hints about its effects. */
  annotations?: ToolAnnotations;
  /** Answers each call. */
  run: FrontendHandler;
}

/** By name: a function answers a tool of the config, and an object also declares its tool. */
export type FrontendTools = Readonly<Record<string, FrontendHandler | FrontendTool>>;

export function readTools(tools: FrontendTools): {
  handlers: Map<string, FrontendHandler>;
  declares: Tool[];
} {
  const handlers = new Map<string, FrontendHandler>();
  const declares: Tool[] = [];
  for (const [name, tool] of Object.entries(tools)) {
    if (typeof tool === 'function') handlers.set(name, tool);
    else if (typeof tool?.run === 'function') {
      const { run, inputSchema = { type: 'object', properties: {} }, ...described } = tool;
      handlers.set(name, run);
      declares.push({ ...described, name, inputSchema });
    } else throw new TypeError(`The tool "${name}" must be a function, or an object with run().`);
  }
  return { handlers, declares };
}
