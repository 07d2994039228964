import { isJsonObject, type ToolResult, ToolyardError } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';

/** The tool that took a call in place of the one that was asked for, and why. */
export interface ServedBy {
  tool: string;
  reason: string;
}

/** The reason given when a rollout's candidate took the call. */
export const ROLLOUT = 'rollout';

/** A copy of the result that names the tool which gave it. */
export function resultServedBy(result: ToolResult, servedBy: ServedBy): ToolResult {
  const _meta = { ...result._meta, 'toolyard/served_by': servedBy };
  return keepExactNumbers(result, { ...result, _meta });
}

/** A copy of the error that names the tool, so that outer middleware judges by its definition. */
export function errorServedBy(error: unknown, servedBy: ServedBy): unknown {
  if (!(error instanceof ToolyardError)) return error;
  return new ToolyardError(error.code, error.message, {
    extension: error.extension,
    cause: error.cause,
    details: { ...error.details, servedBy },
  });
}

/** Reads what `errorServedBy` wrote. */
export function servedByOf(error: unknown): ServedBy | undefined {
  const found = error instanceof ToolyardError ? error.details?.servedBy : undefined;
  return isJsonObject(found) && typeof found.tool === 'string' && typeof found.reason === 'string'
    ? { tool: found.tool, reason: found.reason }
    : undefined;
}
