import { withhold } from '../caller-error.js';
import type { ListedTool } from '../contract/index.js';
import { type ErrorCode, messageOf, ToolyardError } from '../toolyard-error.js';
import type { State } from './state.js';

/** Restarting cannot fix these: somebody has to act. */
export function needsAPerson(code: ErrorCode): boolean {
  return code === 'CONFIG_INVALID' || code === 'BLOCKED' || code === 'AUTH_REQUIRED';
}

/** Whatever ended a start, under one of the codes that a start can have. */
export function startError(thrown: unknown, extension: string): ToolyardError {
  const code = thrown instanceof ToolyardError && thrown.code;
  if (code && (needsAPerson(code) || code === 'START_FAILED' || code === 'CANCELLED')) {
    thrown.extension ??= extension;
    return thrown;
  }
  const message = `Extension "${extension}" failed to start: ${messageOf(thrown)}`;
  return new ToolyardError('START_FAILED', message, { extension, cause: thrown });
}

/** The reason may quote other callers' requests. Calls in flight fail with it, so it is marked at once. */
export function withholdCrash(reason: Error): void {
  if (downCode(reason) === 'UNAVAILABLE') withhold(reason, 'It ended unexpectedly.');
}

export function crashError(reason: Error, extension: string): ToolyardError {
  return new ToolyardError(downCode(reason), messageOf(reason), { extension, cause: reason });
}

/** The error of a start that was overtaken by disabling or removing. */
export function stoppedError(how: 'disabled' | 'removed', extension: string): ToolyardError {
  const message = `Extension "${extension}" was ${how} before it had started.`;
  return new ToolyardError('CANCELLED', message, { extension });
}

/** The error of a call that found its extension down, or gone. */
export function downError(state: State | undefined, extension: string): ToolyardError {
  const cause = state && 'error' in state ? state.error : undefined;
  // A start or a crash belongs to no one caller, and its error may quote the extension's output.
  if (cause && !needsAPerson(cause.code)) withhold(cause, 'It failed to start.');
  const stopped = state?.name === 'stopped' ? 'is disabled. Enable it first.' : 'has been removed.';
  const message = `Extension "${extension}" ${cause ? `is down: ${cause.message}` : stopped}`;
  return new ToolyardError(downCode(cause), message, { extension, cause, details: { down: true } });
}

/** The error of a call to a tool that its extension lists as unavailable, and why. */
export function outageError({ name, extension }: ListedTool, reason: unknown): ToolyardError {
  const callerMessage = `"${name}" is out of service for now.`;
  return new ToolyardError('UNAVAILABLE', String(reason), { extension, callerMessage });
}

function downCode(cause: unknown): ErrorCode {
  return cause instanceof ToolyardError && needsAPerson(cause.code) ? cause.code : 'UNAVAILABLE';
}
