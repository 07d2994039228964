import { type ConnectContext, ToolyardError } from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';
import type { Challenge } from './challenge.js';

/** How the reader of an error logs in, or deletes a login: by a command, or else from code. */
export function loginAdvice(type: string, command: string | undefined) {
  const from = type === 'streamable_http' ? '@toolyard/transport-http/node' : '@toolyard/mcp/login';
  const commandFor = (name: string) =>
    `${command} ${/^[\w./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`}`;
  return {
    logIn: (name: string) =>
      command ? `run "${commandFor(name)}"` : `call login() from "${from}" for "${name}"`,
    logOut: (name: string) =>
      command ? `run "${commandFor(name)} --forget"` : `call logout() from "${from}" for "${name}"`,
  };
}

export type LoginAdvice = ReturnType<typeof loginAdvice>;

/** A caller has neither the host's command nor its code. */
export const CALLER_ADVICE: LoginAdvice = {
  logIn: (name) => `log in to "${name}"`,
  logOut: (name) => `log out of "${name}"`,
};

/** Whether the login is a caller's or a tenant's own, and not the host's. */
export function isCallers({ owner }: Pick<ConnectContext, 'owner'>): boolean {
  return (owner?.id ?? owner?.tenant) !== undefined;
}

/** The error that a new login puts an end to. */
export function logInAgain(message: string): ToolyardError {
  return new ToolyardError('AUTH_REQUIRED', message, { details: { login: true } });
}

type Setup = { endpoint: Endpoint; context: ConnectContext };

/** The error for a challenge that only the user can meet. `why` tells of a refresh that failed. */
export function loginNeeded(
  { endpoint, context, advice }: Setup & { advice: LoginAdvice },
  { error, scope }: Challenge,
  why?: string,
): ToolyardError {
  const need =
    error === 'insufficient_scope' ? `more access (${scope ?? 'no scope named'})` : 'a login';
  if (isCallers(context)) {
    // The provider's words and their remedies are about the host's config.
    if (why) context.log({ level: 'info', message: why });
    const how = why ? 'Your earlier one has ended. Log in again' : 'Log in';
    return logInAgain(`The server needs ${need}. ${how} to "${endpoint.name}" with your account.`);
  }
  const or = Object.keys(endpoint.headers).length > 0 ? ', or check the configured headers' : '';
  const sentences = [
    `The server needs ${need}.`,
    why,
    `To log in, ${advice.logIn(endpoint.name)}${or}.`,
  ];
  return logInAgain(sentences.filter(Boolean).join(' '));
}

/**
 * The same error, of which a caller hears neither the provider's words nor the host's remedies. One
 * that asks a caller for its own login is written for that caller, and stays as it is.
 */
export function forHostOnly(error: ToolyardError, setup: Setup): ToolyardError {
  if (isCallers(setup.context) && error.details?.login === true) return error;
  return withCallerMessage(error, error.callerMessage ?? toldToCaller(error, setup));
}

export function withCallerMessage(
  { code, message, cause, details }: ToolyardError,
  callerMessage: string,
): ToolyardError {
  return new ToolyardError(code, message, { ...(cause ? { cause } : {}), details, callerMessage });
}

function toldToCaller({ code }: ToolyardError, { endpoint, context }: Setup): string {
  if (code === 'UNAVAILABLE') {
    return 'The host cannot get a token for the server at the moment. Try again later.';
  }
  if (!isCallers(context)) {
    return 'The host has no login that the server accepts for this. Ask whoever runs the host to log in.';
  }
  return endpoint.headers.authorization === undefined
    ? 'No login to the server can be made for you as things are set up. Tell whoever runs the host.'
    : 'The server takes a key in place of a login, and has not accepted one for you. Check the key.';
}
