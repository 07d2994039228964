import type { JsonObject, ListedTool, ToolResult } from '@toolyard/core';
import { assignPairs } from '../cli/typed-arguments.js';
import { findTool, type ToolRequest } from './find-tool.js';
import type { OperationContext } from './operation.js';

export interface CallRequest extends ToolRequest {
  args: JsonObject;
  /** Each key of a `key=value` with its texts, which the tool's schema gives a type. */
  pairs: [string, string[]][];
  fields?: string[] | undefined;
  timeoutMs?: number | undefined;
}

export async function call(request: CallRequest, context: OperationContext): Promise<ToolResult> {
  const { tool, options } = await prepareCall(request, context);
  return context.manager.callTool(tool, request.args, options);
}

/** The public name of the tool, and the options with which to call it. */
export async function prepareCall(request: CallRequest, context: OperationContext) {
  const { pairs, fields, timeoutMs } = request;
  const tool = request.ownNames ? (await findTool(request, context)).name : request.tool;
  context.activity(`Calling ${tool}`);
  function prepareArgs(given: JsonObject, { inputSchema }: ListedTool): JsonObject {
    assignPairs(given, new Map(pairs), inputSchema);
    return given;
  }
  return { tool, options: { ...context.options, fields, timeoutMs, prepareArgs } };
}
