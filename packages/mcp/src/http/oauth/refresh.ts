import type { Challenge } from './challenge.js';
import { discover } from './discovery.js';
import { configuredClient, type FlowSetup } from './flow-setup.js';
import type { Client, Login } from './login-records.js';
import { isSameIssuer, type Provider } from './provider.js';
import { cannotLogIn, explain, Refusal, type Sent } from './refusal.js';
import { SharedClient } from './shared-client.js';
import { requestTokens, type TokenRequest } from './token-request.js';

/** A new token. Without one it takes a login, and `failure` may say why. */
export interface Refreshed {
  token?: string;
  failure?: string;
}

/** `gone` is a registered client that the provider no longer knows. */
type Outcome = Refreshed & { gone?: { provider: Provider; client: Client } };

/** Refreshes the `stale` token unless someone else has. */
export async function refresh(
  setup: FlowSetup,
  stale: string,
  challenge: Challenge,
): Promise<Refreshed> {
  const { saved } = setup;
  const { gone, ...refreshed } = await saved.withLock(async (): Promise<Outcome> => {
    const login = await saved.read();
    if (login.tokens?.access_token !== stale) return { token: login.tokens?.access_token };
    const { refresh_token, scope } = login.tokens;
    if (!refresh_token || !login.client) return {};
    const configured = await configuredClient(setup);
    const { provider, resource, outage } = await discover(setup, challenge);
    const issuers = [login.client.issuer, login.tokens.issuer];
    if (issuers.some((issuer) => issuer !== undefined && !isSameIssuer(provider.id, issuer))) {
      if (outage) throw outage;
      return {
        failure: 'The saved login is from another provider than the one that the server now names.',
      };
    }
    try {
      const { tokens, client } = await withScopeIfTaken(setup, {
        provider,
        client: { ...login.client, ...configured },
        form: { grant_type: 'refresh_token', refresh_token, resource },
        scope,
        step: 'to refresh the saved login',
      });
      await saved.write({
        ...login,
        client: { ...client, client_secret: login.client.client_secret },
        tokens: { ...tokens, refresh_token: tokens.refresh_token ?? refresh_token },
      });
      return { token: tokens.access_token };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return refused(setup, provider, login, error, { resource, scope });
    }
  });
  // It takes another lock, and a host's store may have only one for all keys.
  if (gone) await new SharedClient(setup, gone.provider).drop(gone.client);
  return refreshed;
}

/** Entra ID needs the granted scope to be named again, and Salesforce refuses a request that does. */
async function withScopeIfTaken(setup: FlowSetup, request: TokenRequest) {
  const scope = request.scope && askableScope(request.scope);
  try {
    return await requestTokens(setup, { ...request, form: { ...request.form, scope } });
  } catch (error) {
    const mayBeScope =
      error instanceof Refusal &&
      (['scope', 'other'].includes(error.about) || /scope/i.test(error.description));
    if (!scope || !mayBeScope) throw error;
    return requestTokens(setup, request);
  }
}

/** Entra ID grants `.default` together with what it stands for, and refuses to be asked for both. */
function askableScope(granted: string): string {
  const words = granted.split(' ');
  const isDefault = (word: string) => word.endsWith('/.default');
  if (!words.some(isDefault)) return granted;
  return words.filter((word) => isDefault(word) || !word.includes('/')).join(' ');
}

/** Erases only what the provider has said that it no longer knows. */
async function refused(
  setup: FlowSetup,
  provider: Provider,
  login: Login,
  refusal: Refusal,
  sent: Sent,
): Promise<Outcome> {
  const { saved, endpoint, context } = setup;
  const failure = explain(refusal, setup, sent);
  if (refusal.about === 'grant') await saved.write({ ...login, tokens: undefined });
  else if (refusal.about !== 'client') context.log({ level: 'warning', message: failure });
  // The tokens are good again once the config is mended, and a new login would fail in the same way.
  else if (endpoint.clientId !== undefined) throw cannotLogIn(failure);
  else if (/^(invalid|unauthorized)_client/.test(refusal.code)) {
    await saved.write({ wanted_scope: login.wanted_scope });
    return { failure, gone: login.client && { provider, client: login.client } };
  }
  return { failure };
}
