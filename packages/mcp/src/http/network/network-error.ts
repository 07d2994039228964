import { messageOf, ToolyardError } from '@toolyard/core';
import { rootCause } from '@toolyard/sdk/http';

const BEFORE_SENDING =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ConnectionRefused)$|CERT/;

/** The innermost message of an error, since `fetch` itself says only that it failed. */
export function reasonOf(error: unknown): string {
  return (messageOf(rootCause(error)) || 'no reason given').replace(/\.$/, '');
}

/** What a failed exchange means for its request. In doubt, the request may have run. */
export function networkError(error: unknown): ToolyardError {
  if (error instanceof ToolyardError) return error;
  const cause = rootCause(error);
  const neverSent =
    cause instanceof Error && 'code' in cause && BEFORE_SENDING.test(String(cause.code));
  const [code, lead] = neverSent
    ? (['UNAVAILABLE', 'Cannot reach the server'] as const)
    : (['OUTCOME_UNKNOWN', 'The connection failed before the server had answered'] as const);
  return new ToolyardError(code, `${lead}: ${reasonOf(error)}.`, { cause: error });
}
