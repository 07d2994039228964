import { ToolyardError } from '@toolyard/core';
import type { FlowSetup } from './flow-setup.js';
import type { Client } from './login-records.js';
import { loadMcpClient } from './mcp-client.js';
import { isSameIssuer, type Provider } from './provider.js';
import { ask, textOf, wordsOf } from './provider-client.js';
import { cannotLogIn, quote, REGISTRATION, type Refusal, refusalIn } from './refusal.js';

/** What a client is needed for. */
export interface Need {
  redirectUrl: string;
  scope: string | undefined;
  clientMetadataUrl: string | undefined;
}

/** Whether a client that was registered earlier can serve this login too. */
export function serves(client: Client, provider: Provider, { redirectUrl, scope }: Need): boolean {
  const expiry = Number(client.client_secret_expires_at ?? 0) * 1000;
  const allowed = wordsOf(client.scope);
  return (
    isSameIssuer(provider.id, client.issuer) &&
    client.redirect_uris?.includes(redirectUrl) === true &&
    !(expiry > 0 && expiry <= Date.now()) &&
    (!allowed || (wordsOf(scope) ?? []).every((word) => allowed.includes(word)))
  );
}

/** A client for a config that names none: the host's metadata document, or a new registration. */
export async function newClient(setup: FlowSetup, provider: Provider, need: Need): Promise<Client> {
  const { isHttpsUrl, resolveClientMetadata } = await loadMcpClient();
  const { redirectUrl, scope, clientMetadataUrl } = need;
  if (clientMetadataUrl && !isHttpsUrl(clientMetadataUrl)) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'clientMetadataUrl must be an https URL with a path.',
    );
  }
  if (clientMetadataUrl && provider.takesUrlAsClientId) return { client_id: clientMetadataUrl };
  if (!provider.registrationUrl) {
    throw cannotLogIn(
      `The OAuth provider at ${quote(provider.id)} does not let clients register themselves. Register one there, and set client_id and redirect_uri, and client_secret_key if it has a secret.`,
    );
  }
  const offered = provider.authMethods.length > 0 ? provider.authMethods : ['none'];
  const clientMetadata = {
    client_name: 'Toolyard',
    redirect_uris: [redirectUrl],
    response_types: ['code'],
    scope,
    token_endpoint_auth_method: ['none', 'client_secret_basic', 'client_secret_post'].find(
      (method) => offered.includes(method),
    ),
  };
  const wishes = resolveClientMetadata({ clientMetadata, redirectUrl });
  return register(setup, new URL(provider.registrationUrl), wishes);
}

interface Wishes {
  redirect_uris: string[];
  scope?: string;
  grant_types?: string[];
  token_endpoint_auth_method?: string;
}

async function register(setup: FlowSetup, url: URL, wishes: Wishes): Promise<Client> {
  const headers = { 'content-type': 'application/json' };
  const answer = await ask(setup, url, { headers, body: JSON.stringify(wishes) });
  const given = answer.members ?? {};
  const [client_id, client_secret] = [textOf(given.client_id), textOf(given.client_secret)];
  if (client_secret) setup.context.conceal(client_secret);
  if (!answer.ok || !client_id) {
    const refusal = refusalIn(answer, REGISTRATION);
    const fewer = without(refusal, wishes);
    if (!fewer) throw refusal;
    return register(setup, url, fewer);
  }
  const asked = wishes.token_endpoint_auth_method;
  return {
    client_id,
    client_secret,
    client_secret_expires_at: Number(given.client_secret_expires_at) || undefined,
    token_endpoint_auth_method:
      textOf(given.token_endpoint_auth_method) ?? (asked === 'none' ? undefined : asked),
    redirect_uris: wordsOf(given.redirect_uris) ?? wishes.redirect_uris,
    scope: wordsOf(given.scope)?.join(' '),
  };
}

/** The wishes without the one that was refused, if a login can do without it. */
function without({ code, description }: Refusal, wishes: Wishes): Wishes | undefined {
  const said = `${code} ${description}`;
  if (wishes.scope && /scope/i.test(said)) return { ...wishes, scope: undefined };
  if (wishes.token_endpoint_auth_method && /auth(entication)?.method/i.test(said)) {
    return { ...wishes, token_endpoint_auth_method: undefined };
  }
  if (wishes.grant_types?.includes('refresh_token') && /grant.type|refresh.token/i.test(said)) {
    return { ...wishes, grant_types: ['authorization_code'] };
  }
  return undefined;
}
