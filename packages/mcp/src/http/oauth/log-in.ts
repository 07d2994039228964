import { messageOf, ToolyardError } from '@toolyard/core';
import type { OAuthOptions } from '../options.js';
import { beginAuthorization, finishAuthorization } from './authorization.js';
import type { Challenge } from './challenge.js';
import { discover } from './discovery.js';
import { configuredClient, type FlowSetup } from './flow-setup.js';
import type { Client } from './login-records.js';
import { loadMcpClient } from './mcp-client.js';
import { isSameIssuer, type Provider, requireSecure } from './provider.js';
import { cannotLogIn, explain, quote, REGISTRATION, Refusal } from './refusal.js';
import { newClient, serves } from './registration.js';

const NO_OAUTH =
  'The server asks for a token, but publishes nothing about OAuth and registers no client. If it takes an API key, set that under headers. If it has given you an OAuth client, set client_id.';

/** Has the user log in, and gives the access token. No lock is held while they do. */
export async function logIn(
  setup: FlowSetup,
  challenge: Challenge,
  oauth: OAuthOptions,
): Promise<string> {
  const { saved, endpoint, context } = setup;
  const { computeScopeUnion } = await loadMcpClient();
  const { client: registered, wanted_scope } = await saved.read();
  const configured = await configuredClient(setup);
  const { provider, resource, scope: named, published, outage } = await discover(setup, challenge);
  requireSecure(provider);
  const boundTo = configured?.client_secret ? registered?.issuer : undefined;
  if (boundTo && !isSameIssuer(provider.id, boundTo)) {
    throw outage ?? secretWithheld(setup, boundTo, provider);
  }
  const redirectUrl = redirectFor(setup, oauth);
  const needed = computeScopeUnion(endpoint.scope ?? challenge.scope, wanted_scope) ?? named;

  async function attempt(scope: string | undefined, earlier?: Client): Promise<string> {
    const need = { redirectUrl, scope, clientMetadataUrl: oauth.clientMetadataUrl };
    const reused = !configured && earlier && serves(earlier, provider, need) ? earlier : undefined;
    try {
      if (reused) await retire(setup, reused);
      const client = configured ?? reused ?? (await newClient(setup, provider, need));
      const begun = await beginAuthorization(setup, {
        provider,
        client,
        redirectUrl,
        scope,
        resource,
      });
      const back = await askUser(setup, oauth, new URL(begun.url));
      const { tokens, client: used } = await finishAuthorization(setup, begun, back);
      const kept = {
        ...used,
        ...(configured && { client_secret: undefined }),
        issuer: provider.id,
      };
      await saved.replace({ client: kept, tokens, wanted_scope });
      return tokens.access_token;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!published && error.step === REGISTRATION) throw cannotLogIn(NO_OAUTH);
      const reason = explain(error, setup, { resource, redirectUrl, scope });
      const isOfflineRefused = error.about === 'scope' && scope !== needed;
      if (!isOfflineRefused && !(reused && error.about === 'client')) throw cannotLogIn(reason);
      const change = isOfflineRefused ? 'without offline_access' : 'with a new client';
      context.log({ level: 'warning', message: `${reason} The login is tried again ${change}.` });
      return attempt(isOfflineRefused ? needed : scope);
    }
  }

  // With no scope the provider gives its default ones, which offline_access alone would replace.
  const addsOffline = needed && provider.offlineAccess?.startsWith('scope');
  const scope = addsOffline ? computeScopeUnion(needed, 'offline_access') : needed;
  return attempt(scope, registered);
}

/** A server that could send a login to any provider could have the client's secret sent to itself. */
function secretWithheld({ endpoint, advice }: FlowSetup, boundTo: string, { id }: Provider) {
  return cannotLogIn(
    `The client's secret belongs to the OAuth provider at ${quote(boundTo)}, but the server now names ${quote(id)}, so it was not sent. If the client is registered there too, ${advice.logOut(endpoint.name)}, and log in again.`,
  );
}

/** The port 0 stands for whichever is listened on, and only the host knows that. */
function redirectFor({ endpoint: { redirectUri } }: FlowSetup, { redirectUrl }: OAuthOptions) {
  return redirectUri && new URL(redirectUri).port !== '0' ? redirectUri : redirectUrl;
}

async function askUser({ endpoint, context }: FlowSetup, oauth: OAuthOptions, url: URL) {
  try {
    return await oauth.authorize(url, { extension: endpoint.name, signal: context.signal });
  } catch (error) {
    if (error instanceof ToolyardError) throw error;
    throw cannotLogIn(`The login failed: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}

/**
 * Until a login with this client is finished, it serves refreshes only. A provider that has deleted
 * it says so on a page that never leads back here, and the next login must not end there too.
 */
function retire({ saved }: FlowSetup, { client_id }: Client): Promise<void> {
  return saved.withLock(async () => {
    const { client, ...rest } = await saved.read();
    if (client?.client_id !== client_id) return;
    await saved.write({ ...rest, client: { ...client, redirect_uris: undefined } });
  });
}

/** Notes that the server wants more scope, so that the next login asks for it, wherever that is. */
export async function wantScope({ saved }: FlowSetup, scope: string | undefined): Promise<void> {
  const { computeScopeUnion } = await loadMcpClient();
  return saved.withLock(async () => {
    const login = await saved.read();
    const wanted = computeScopeUnion(login.wanted_scope, login.tokens?.scope, scope);
    if (wanted !== login.wanted_scope) await saved.write({ ...login, wanted_scope: wanted });
  });
}
