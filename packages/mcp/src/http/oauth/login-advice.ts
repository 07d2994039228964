import { ToolyardError } from '@toolyard/core';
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

/** The error for a challenge that only the user can meet. `why` tells of a refresh that failed. */
export function loginNeeded(
  { endpoint, advice }: { endpoint: Endpoint; advice: LoginAdvice },
  { error, scope }: Challenge,
  why?: string,
): ToolyardError {
  const need =
    error === 'insufficient_scope' ? `more access (${scope ?? 'no scope named'})` : 'a login';
  const or = Object.keys(endpoint.headers).length > 0 ? ', or check the configured headers' : '';
  const sentences = [
    `The server needs ${need}.`,
    why,
    `To log in, ${advice.logIn(endpoint.name)}${or}.`,
  ];
  return new ToolyardError('AUTH_REQUIRED', sentences.filter(Boolean).join(' '));
}

/** The same error, of which a caller hears neither the provider's words nor the host's remedies. */
export function forHostOnly({ code, message, cause, details }: ToolyardError): ToolyardError {
  const callerMessage =
    code === 'UNAVAILABLE'
      ? 'The host cannot get a token for the server at the moment. Try again later.'
      : 'The host has no login that the server accepts for this. Ask whoever runs the host to log in.';
  return new ToolyardError(code, message, { ...(cause ? { cause } : {}), details, callerMessage });
}
