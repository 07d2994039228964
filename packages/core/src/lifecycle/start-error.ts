import { type ErrorCode, messageOf, ToolyardError } from '../toolyard-error.js';

/** Starting again cannot mend these: somebody has to act. */
export function needsAPerson(code: ErrorCode): boolean {
  return code === 'CONFIG_INVALID' || code === 'BLOCKED' || code === 'AUTH_REQUIRED';
}

/** Whatever ended a start, under one of the codes that a start can have. */
export function startError(thrown: unknown, extension: string): ToolyardError {
  if (thrown instanceof ToolyardError) {
    if (
      needsAPerson(thrown.code) ||
      thrown.code === 'START_FAILED' ||
      thrown.code === 'CANCELLED'
    ) {
      thrown.extension ??= extension;
      return thrown;
    }
  }
  return new ToolyardError(
    'START_FAILED',
    `Extension "${extension}" failed to start: ${messageOf(thrown)}`,
    { extension, cause: thrown },
  );
}
