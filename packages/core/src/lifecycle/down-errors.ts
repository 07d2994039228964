import { withhold } from '../caller-error.js';
import type { ListedTool } from '../contract/index.js';
import { ToolyardError } from '../toolyard-error.js';
import { downCode, isFull, needsAPerson, whatIsMissing } from './errors.js';
import type { State } from './state.js';

/** The error of a call that found its extension down, or gone. */
export function downError(state: State | undefined, extension: string): ToolyardError {
  const cause = state && 'error' in state ? state.error : undefined;
  // A start or a crash belongs to no one caller, and its error may quote the extension's output.
  if (cause && !needsAPerson(cause.code) && !isFull(cause)) withhold(cause, 'It failed to start.');
  const stopped = state?.name === 'stopped' ? 'is disabled. Enable it first.' : 'has been removed.';
  const message = `Extension "${extension}" ${cause ? `is down: ${cause.message}` : stopped}`;
  const facts = cause && (isFull(cause) ? cause.details : whatIsMissing(cause));
  const details = { ...facts, down: true };
  return new ToolyardError(downCode(cause), message, { extension, cause, details });
}

/** The error of a call to a tool that its extension lists as unavailable, and why. */
export function outageError({ name, extension }: ListedTool, reason: unknown): ToolyardError {
  const callerMessage = `"${name}" is out of service for now.`;
  return new ToolyardError('UNAVAILABLE', String(reason), { extension, callerMessage });
}
