import type { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import { ToolyardError } from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';
import { loadMcpClient } from './mcp-client.js';

/** What a server's `WWW-Authenticate` header says. */
export type Challenge = ReturnType<typeof extractWWWAuthenticateParams>;

export async function challengeOf(response: Response): Promise<Challenge> {
  if (!response.headers.has('www-authenticate')) return {};
  return (await loadMcpClient()).extractWWWAuthenticateParams(response);
}

/** The error for a challenge that only the user can meet. */
export function loginNeeded(
  { name, headers }: Endpoint,
  { error, scope }: Challenge,
): ToolyardError {
  const need =
    error === 'insufficient_scope' ? `more access (${scope ?? 'no scope named'})` : 'a login';
  const or = Object.keys(headers).length > 0 ? ', or check the configured headers' : '';
  return new ToolyardError(
    'AUTH_REQUIRED',
    `The server needs ${need}. Run "${loginCommand(name)}"${or}.`,
  );
}

/** The command that logs in to an extension, as a shell would take it. */
export function loginCommand(name: string): string {
  return `toolyard login ${/^[\w./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`}`;
}
