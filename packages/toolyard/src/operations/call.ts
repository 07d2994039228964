import type { JsonObject, ToolResult } from '@toolyard/core';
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
  const { args, pairs, fields, timeoutMs } = request;
  const tool = request.ownNames ? (await findTool(request, context)).name : request.tool;
  context.activity(`Calling ${tool}`);
  return context.manager.callTool(tool, args, {
    ...context.options,
    fields,
    timeoutMs,
    prepareArgs(given, { inputSchema }) {
      assignPairs(given, new Map(pairs), inputSchema);
      return given;
    },
  });
}
