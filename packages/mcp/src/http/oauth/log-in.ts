import { messageOf, ToolyardError } from '@toolyard/core';
import { type Challenge, loginNeeded } from './challenge.js';
import { type Flow, flowProvider } from './flow-provider.js';
import { configuredClient, type FlowSetup } from './flow-setup.js';
import { loadMcpClient } from './mcp-client.js';
import { providerFetch } from './provider-fetch.js';

/** Has the user log in. No lock is held while they do. */
export async function logIn(flows: FlowSetup, challenge: Challenge): Promise<string> {
  const { saved, endpoint, context, oauth } = flows;
  if (!oauth) throw loginNeeded(endpoint, challenge);
  const { auth, computeScopeUnion } = await loadMcpClient();
  const { redirectUrl, clientMetadataUrl } = oauth;
  const { client: registered, wanted_scope } = await saved.read();
  const configured = await configuredClient(flows);
  const client =
    configured ?? (registered?.redirect_uris?.includes(redirectUrl) ? registered : undefined);
  const flow: Flow = { client, mayRegister: !configured, redirectUrl, clientMetadataUrl };
  const provider = flowProvider(flow, context);
  const { fetch, outage } = providerFetch(endpoint, flows.fetch);
  const request = {
    serverUrl: endpoint.url,
    resourceMetadataUrl: challenge.resourceMetadataUrl,
    scope: computeScopeUnion(endpoint.scope ?? challenge.scope, wanted_scope),
    fetchFn: fetch,
  };
  try {
    await auth(provider, request);
    const url = flow.authorizationUrl;
    if (!url || !/^https?:$/.test(url.protocol)) {
      throw new Error("the provider's login page is not an http or https URL");
    }
    const back = await oauth.authorize(url, { extension: endpoint.name, signal: context.signal });
    const grant = await grantOf(new URL(back, redirectUrl).searchParams, flow);
    context.conceal(grant.authorizationCode);
    await auth(provider, { ...request, ...grant });
    if (!flow.tokens || !flow.client) throw new Error('the provider gave no token');
    const tokens = { scope: url.searchParams.get('scope') ?? undefined, ...flow.tokens };
    const kept = configured ? { ...flow.client, client_secret: undefined } : flow.client;
    await saved.replace({ client: kept, tokens, wanted_scope });
    return tokens.access_token;
  } catch (error) {
    if (error instanceof ToolyardError) throw error;
    const advice = flow.client ? '' : ' If the provider gave you a client, set client_id.';
    const message = `The login failed: ${messageOf(error).replace(/\.$/, '')}.${advice}`;
    throw (!flow.client && outage()) || new ToolyardError('AUTH_REQUIRED', message);
  }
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

/** The code that the user came back with, if it is this flow's and from this provider. */
async function grantOf(
  answer: URLSearchParams,
  flow: Flow,
): Promise<{ authorizationCode: string; iss?: string }> {
  const { validateAuthorizationResponseIssuer } = await loadMcpClient();
  if (answer.get('state') !== flow.state) throw new Error('the answer belongs to another login');
  const metadata = flow.discovery?.authorizationServerMetadata;
  const iss = answer.get('iss') ?? undefined;
  validateAuthorizationResponseIssuer({
    iss,
    expectedIssuer: metadata?.issuer,
    issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
  });
  const authorizationCode = answer.get('code');
  if (authorizationCode) return { authorizationCode, iss };
  const said = [answer.get('error'), answer.get('error_description')].filter(Boolean).join(': ');
  throw new Error(said || 'the provider gave no code');
}
