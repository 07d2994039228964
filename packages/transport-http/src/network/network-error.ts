import { messageOf, ToolyardError } from '@toolyard/core';

const BEFORE_SENDING =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ConnectionRefused)$|CERT/;

/** The innermost message of an error, since `fetch` itself says only that it failed. */
export function reasonOf(error: unknown): string {
  const messages = causesOf(error).map(messageOf).filter(Boolean);
  return (messages.at(-1) ?? 'no reason given').replace(/\.$/, '');
}

/** What a failed exchange means for its request. In doubt, the request may have run. */
export function networkError(error: unknown): ToolyardError {
  if (error instanceof ToolyardError) return error;
  const neverSent = causesOf(error).some(
    (cause) => cause instanceof Error && 'code' in cause && BEFORE_SENDING.test(String(cause.code)),
  );
  const [code, lead] = neverSent
    ? (['UNAVAILABLE', 'Cannot reach the server'] as const)
    : (['OUTCOME_UNKNOWN', 'The connection failed before the server had answered'] as const);
  return new ToolyardError(code, `${lead}: ${reasonOf(error)}.`, { cause: error });
}

function causesOf(error: unknown): unknown[] {
  const chain: unknown[] = [];
  for (let next = error; next !== undefined && chain.length < 8; ) {
    chain.push(next);
    if (next instanceof AggregateError) next = next.errors[0];
    else next = next instanceof Error ? next.cause : undefined;
  }
  return chain;
}
