import type { Challenge } from './challenge.js';
import { type Discovered, discover } from './discovery.js';
import { configuredClient, type FlowSetup } from './flow-setup.js';
import { isCallers } from './login-advice.js';
import type { Client, Login } from './login-records.js';
import { loadMcpClient } from './mcp-client.js';
import { isSameIssuer, type Provider, requireSecure } from './provider.js';
import { cannotLogIn, quote } from './refusal.js';

export const NO_OAUTH =
  'The server asks for a token, but publishes nothing about OAuth and registers no client. If it takes an API key, set that under headers. If it has given you an OAuth client, set client_id.';

/** Where a login is to be made, and what it asks for. */
export interface LoginPlan extends Discovered {
  /** What was saved before. */
  earlier: Login;
  /** The client that the config names. */
  configured: Client | undefined;
  /** The scope that the server needs. */
  needed: string | undefined;
  /** The same, with `offline_access` if that is how the provider is asked for a refresh token. */
  scope: string | undefined;
}

/** Finds the provider and the scope, and makes sure that secrets may be sent there. */
export async function planLogin(setup: FlowSetup, challenge: Challenge): Promise<LoginPlan> {
  const { saved, endpoint, context } = setup;
  const { computeScopeUnion } = await loadMcpClient();
  const earlier = await saved.read();
  const configured = await configuredClient(setup);
  const found = await discover(setup, challenge);
  const { provider } = found;
  requireSecure(provider);
  // For callers who use the host's secret, the first login of any of them counts. See `SharedClient`.
  const isBound =
    configured?.client_secret && (!isCallers(context) || endpoint.callerKeys.ownsSecret);
  const boundTo = isBound ? earlier.client?.issuer : undefined;
  if (boundTo && !isSameIssuer(provider.id, boundTo)) {
    const remedy = `${setup.advice.logOut(endpoint.name)}, and log in again`;
    throw found.outage ?? secretWithheld(boundTo, provider, remedy);
  }
  const needed =
    computeScopeUnion(endpoint.scope ?? challenge.scope, earlier.wanted_scope) ?? found.scope;
  // With no scope the provider gives its default ones, which offline_access alone would replace.
  const addsOffline = needed && provider.offlineAccess?.startsWith('scope');
  const scope = addsOffline ? computeScopeUnion(needed, 'offline_access') : needed;
  return { ...found, earlier, configured, needed, scope };
}

/** A server that could send a login to any provider could have the client's secret sent to itself. */
export function secretWithheld(boundTo: string, { id }: Provider, remedy: string) {
  return cannotLogIn(
    `The client's secret belongs to the OAuth provider at ${quote(boundTo)}, but the server now names ${quote(id)}, so it was not sent. If the client is registered there too, ${remedy}.`,
  );
}

/** A client as it is saved: tied to its provider, and without a secret that the config has. */
export function clientToKeep({ endpoint }: FlowSetup, client: Client, { id }: Provider): Client {
  const isConfigured = endpoint.clientId !== undefined;
  return { ...client, ...(isConfigured && { client_secret: undefined }), issuer: id };
}
