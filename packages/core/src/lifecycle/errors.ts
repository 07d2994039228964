import { withhold } from '../caller-error.js';
import type { ExtensionStatus } from '../contract/index.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { type ErrorCode, messageOf, ToolyardError } from '../toolyard-error.js';

type Missing = NonNullable<ExtensionStatus['error']>['details'];

/** Restarting cannot fix these: somebody has to act. */
export function needsAPerson(code: ErrorCode): boolean {
  return code === 'CONFIG_INVALID' || code === 'BLOCKED' || code === 'AUTH_REQUIRED';
}

/** True for the refusal of a start because all instances are busy. */
export function isFull(error: unknown): boolean {
  return error instanceof ToolyardError && error.details?.maxInstances !== undefined;
}

/** What an error says of the credentials or the login that it needs. A caller may know that much. */
export function whatIsMissing({ code, details }: ToolyardError): Missing | undefined {
  if (code !== 'AUTH_REQUIRED') return undefined;
  if (Array.isArray(details?.missing)) return { missing: details.missing.map(String) };
  if (Array.isArray(details?.refused)) return { refused: details.refused.map(String) };
  return details?.login === true ? { login: true } : undefined;
}

/** Whatever ended a start, under one of the codes that a start can have. */
export function startError(thrown: unknown, extension: string): ToolyardError {
  const code = thrown instanceof ToolyardError && thrown.code;
  if (
    code &&
    (needsAPerson(code) || code === 'START_FAILED' || code === 'CANCELLED' || isFull(thrown))
  ) {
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

export function noSuchExtension(name: string, known: readonly { name: string }[]): ToolyardError {
  const names = known.map((other) => other.name);
  const hint = didYouMean(nearNames(name, names));
  return new ToolyardError('NOT_FOUND', `There is no extension "${name}".${hint}`);
}

export function downCode(cause: unknown): ErrorCode {
  return cause instanceof ToolyardError && needsAPerson(cause.code) ? cause.code : 'UNAVAILABLE';
}
