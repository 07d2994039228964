import { messageOf, ToolyardError } from '@toolyard/core';
import { fixedRedirect } from '../endpoint.js';
import type { OAuthOptions } from '../options.js';
import { beginAuthorization, finishAuthorization } from './authorization.js';
import type { Challenge } from './challenge.js';
import type { FlowSetup } from './flow-setup.js';
import { clientToKeep, NO_OAUTH, planLogin } from './login-plan.js';
import type { Client } from './login-records.js';
import { loadMcpClient } from './mcp-client.js';
import { cannotLogIn, explain, REGISTRATION, Refusal } from './refusal.js';
import { newClient, serves } from './registration.js';

/** Has the user log in, and gives the access token. No lock is held while they do. */
export async function logIn(
  setup: FlowSetup,
  challenge: Challenge,
  oauth: OAuthOptions,
): Promise<string> {
  const { saved, context } = setup;
  const plan = await planLogin(setup, challenge);
  const { provider, resource, published, configured, needed } = plan;
  const redirectUrl = fixedRedirect(setup.endpoint) ?? oauth.redirectUrl;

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
      const kept = clientToKeep(setup, used, provider);
      await saved.replace({ client: kept, tokens, wanted_scope: plan.earlier.wanted_scope });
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

  return attempt(plan.scope, plan.earlier.client);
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
