import type { JsonObject, ToolResult } from '@toolyard/core';
import { assignPairs } from '../cli/typed-arguments.js';
import type { OperationContext } from './operation.js';

export interface CallRequest {
  tool: string;
  args: JsonObject;
  /** Each key of a `key=value` with its texts, which the tool's schema gives a type. */
  pairs: [string, string[]][];
  fields?: string[] | undefined;
  timeoutMs?: number | undefined;
}

export function call(request: CallRequest, context: OperationContext): Promise<ToolResult> {
  const { tool, args, pairs, fields, timeoutMs } = request;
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
