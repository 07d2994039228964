import type { Caller } from './contract/index.js';
import type { EventHub } from './event-hub.js';
import { ToolyardError } from './toolyard-error.js';

/** An error whose message is for the host alone. */
type Withheld = Error & { callerMessage: string; logReference?: string };

const DEEPEST_CAUSE = 16;

/** Has callers told `callerMessage` in place of this error's own, unless a cause already says what. */
export function withhold(error: unknown, callerMessage: string): void {
  if (error instanceof Error && !withheldIn(error))
    Reflect.defineProperty(error, 'callerMessage', { value: callerMessage, writable: true });
}

/**
 * The error as this caller may see it. What is withheld goes to the host as a warning, once however
 * many callers meet it, and as the `cause`. The caller gets the reference that the warning has.
 */
export function errorFor<Thrown>(
  caller: Caller | undefined,
  error: Thrown,
  events: EventHub,
): Thrown | ToolyardError {
  if (!caller || !(error instanceof ToolyardError)) return error;
  const source = withheldIn(error);
  if (!source) return error;
  const { code, extension, details } = error;
  const logReference = source.logReference ?? Math.random().toString(36).slice(2, 12);
  if (!source.logReference) {
    Reflect.defineProperty(source, 'logReference', { value: logReference });
    events.warn(`Reference ${logReference}: ${error.message}`, extension);
  }
  // A wrapper that has reworded the message may have kept any part of it.
  const quotes = source.message !== '' && error.message.includes(source.message);
  const told = quotes
    ? error.message.split(source.message).join(source.callerMessage)
    : source.callerMessage;
  const message = `${told} The host's log has the cause, under the reference ${logReference}.`;
  // A server's own error is withheld like its message, since a gateway would pass it on.
  const { rpcCode, rpcMessage, rpcData, ...facts } = details ?? {};
  return new ToolyardError(code, message, {
    extension,
    cause: error,
    details: { ...facts, logReference },
  });
}

function withheldIn(error: unknown, depth = 0): Withheld | undefined {
  if (!(error instanceof Error) || depth > DEEPEST_CAUSE) return undefined;
  // The cause of what a caller has been told is the host's, and that has been dealt with.
  if (error instanceof ToolyardError && error.details?.logReference) return undefined;
  return isWithheld(error) ? error : withheldIn(error.cause, depth + 1);
}

function isWithheld(error: Error): error is Withheld {
  return 'callerMessage' in error && typeof error.callerMessage === 'string';
}
