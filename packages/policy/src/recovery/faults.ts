import { extensionKey, type ListedTool, type ToolResult, ToolyardError } from '@toolyard/core';

/** Whether the call failed before it reached the tool, so that nothing can have run. */
export function neverSent(error: unknown, tool: ListedTool | undefined): error is ToolyardError {
  if (!(error instanceof ToolyardError)) return false;
  return !isForeign(error, tool) && (error.code === 'UNAVAILABLE' || error.details?.down === true);
}

/** Whether the tool's server turned the call away with HTTP 429, and said when to come back. */
export function isThrottled(error: unknown, tool: ListedTool | undefined): boolean {
  if (!(error instanceof ToolyardError) || isForeign(error, tool)) return false;
  return error.details?.status === 429 && error.details.retryAfterMs !== undefined;
}

/** Another extension's error comes from a call that the tool made while it was running. */
function isForeign({ extension }: ToolyardError, tool: ListedTool | undefined): boolean {
  if (tool === undefined || extension === undefined) return false;
  return extensionKey(extension) !== extensionKey(tool.extension);
}

/** Whether the fault may pass by itself. It says nothing of whether the tool ran. */
export function isTransient(error: unknown): error is ToolyardError {
  return (
    error instanceof ToolyardError &&
    (error.code === 'UNAVAILABLE' || error.code === 'OUTCOME_UNKNOWN' || error.code === 'TIMEOUT')
  );
}

/** Whether the result is a declared error of the caller's class, 1xxx. */
export function isCallersError(result: ToolResult): boolean {
  const code = result._meta?.['toolyard/error']?.code;
  return code !== undefined && code >= 1000 && code < 2000;
}

/** Whether one caller lacked a credential or a free instance, which says nothing of the tool. */
export function isCallersOwn(error: unknown): boolean {
  const { missing, maxInstances } = (error instanceof ToolyardError && error.details) || {};
  return missing !== undefined || maxInstances !== undefined;
}

/** Whether the tool declares that the call may be made again after this result. */
export function isDeclaredRetryable(result: ToolResult, tool: ListedTool | undefined): boolean {
  const name = result._meta?.['toolyard/error']?.name;
  const retryable = tool?._meta?.['toolyard/retryable'];
  return (
    result.isError === true &&
    name !== undefined &&
    Array.isArray(retryable) &&
    retryable.includes(name) &&
    !isCallersError(result)
  );
}
