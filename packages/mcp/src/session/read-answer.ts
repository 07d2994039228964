import { isJsonObject, type JsonObject, type ToolyardError } from '@toolyard/core';
import { withoutNullMembers } from './absent-nulls.js';
import { fromRpcError, malformed } from './rpc-error.js';

/** For these, a result that holds nothing still says all. */
const MAY_BE_EMPTY =
  /^(ping|logging\/setLevel|resources\/(un)?subscribe|tasks\/(update|cancel)|.+\/list)$/;

/** The outcome of a request, from a response in any of the forms that servers give it. */
export function readAnswer(
  method: string,
  { result, error }: { result?: unknown; error?: unknown },
): { result: JsonObject } | { error: ToolyardError } {
  if (error && !(result && isBlank(error))) return { error: fromRpcError(method, error) };
  if (isJsonObject(result)) return { result: withoutNullMembers(result) };
  // PHP writes an empty object as `[]`.
  const isEmpty = result === null || (Array.isArray(result) && result.length === 0);
  if (isEmpty && MAY_BE_EMPTY.test(method)) return { result: {} };
  return { error: malformed(method, 'has no result') };
}

/** A struct that is always written stands beside a result as `{ code: 0, message: '' }`. */
function isBlank(error: unknown): boolean {
  return typeof error === 'object' && !Object.values(error ?? {}).some(Boolean);
}
