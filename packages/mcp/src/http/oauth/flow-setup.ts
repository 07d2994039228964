import { type ConnectContext, ToolyardError } from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';
import type { Fetch, OAuthOptions } from '../options.js';
import type { LoginAdvice } from './login-advice.js';
import type { Login } from './login-records.js';
import type { SavedLogin } from './saved-login.js';

/** What every OAuth flow for one server works with. */
export interface FlowSetup {
  endpoint: Endpoint;
  /** The entry's `uri` with its variables still in it, which is the same for all callers. */
  writtenUri: string;
  context: ConnectContext;
  fetch: Fetch;
  saved: SavedLogin;
  oauth: OAuthOptions | undefined;
  advice: LoginAdvice;
}

/** The client that the config names, with its secret. */
export async function configuredClient({ endpoint, context }: FlowSetup): Promise<Login['client']> {
  const { clientId, clientSecretKey: key } = endpoint;
  if (clientId === undefined) return undefined;
  if (key === undefined) return { client_id: clientId };
  const secret = context.env[key] ?? (await context.secret(key));
  if (!secret) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `client_secret_key names ${key}, which is not set. Export it, or save it as a secret.`,
    );
  }
  context.conceal(secret);
  return { client_id: clientId, client_secret: secret };
}
