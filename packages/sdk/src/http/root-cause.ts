const MAX_DEPTH = 8;

/** The innermost cause of an error that has a message, since `fetch` says only that it failed. */
export function rootCause(error: unknown): unknown {
  let root = error;
  let next = error;
  for (let depth = 0; next instanceof Error && depth < MAX_DEPTH; depth++) {
    if (next.message) root = next;
    next = next instanceof AggregateError ? next.errors[0] : next.cause;
  }
  return root;
}
