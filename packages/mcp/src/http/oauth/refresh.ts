import { messageOf, ToolyardError } from '@toolyard/core';
import type { Challenge } from './challenge.js';
import { type Flow, flowProvider } from './flow-provider.js';
import { configuredClient, type FlowSetup } from './flow-setup.js';
import type { Login } from './login-records.js';
import { loadMcpClient } from './mcp-client.js';
import { providerFetch } from './provider-fetch.js';

/** Refreshes the `stale` token unless someone else has. Gives nothing if it takes a login. */
export async function refresh(
  flows: FlowSetup,
  stale: string,
  challenge: Challenge,
): Promise<string | undefined> {
  const { auth, AuthorizationServerMismatchError } = await loadMcpClient();
  const { saved, endpoint, context } = flows;
  return saved.withLock(async () => {
    const login = await saved.read();
    if (login.tokens?.access_token !== stale) return login.tokens?.access_token;
    if (!login.tokens.refresh_token || !login.client) return undefined;
    const flow: Flow = {
      client: { ...login.client, ...(await configuredClient(flows)) },
      tokens: login.tokens,
      mayRegister: false,
      // Without one the client would try a grant for machines. Nobody is sent there.
      redirectUrl: 'http://127.0.0.1/callback',
    };
    const { fetch, outage } = providerFetch(endpoint, flows.fetch);
    const [run] = await Promise.allSettled([
      auth(flowProvider(flow, context), {
        serverUrl: endpoint.url,
        resourceMetadataUrl: challenge.resourceMetadataUrl,
        fetchFn: fetch,
      }),
    ]);
    if (run.status === 'fulfilled' && run.value === 'AUTHORIZED' && flow.tokens) {
      await saved.write({ ...login, tokens: { scope: login.tokens.scope, ...flow.tokens } });
      return flow.tokens.access_token;
    }
    const down = outage();
    if (down && !flow.rejected) throw down;
    if (flow.rejected === 'tokens') await saved.write({ ...login, tokens: undefined });
    else if (flow.rejected === 'client') await forgetClient(flows, login);
    else if (
      run.status === 'rejected' &&
      !(run.reason instanceof AuthorizationServerMismatchError)
    ) {
      context.log({ level: 'warning', message: `The refresh failed: ${messageOf(run.reason)}` });
    }
    return undefined;
  });
}

async function forgetClient(
  { saved, endpoint }: FlowSetup,
  { wanted_scope }: Login,
): Promise<void> {
  if (endpoint.clientId === undefined) return saved.write({ wanted_scope });
  // The tokens are good again once the config is mended.
  throw new ToolyardError(
    'AUTH_REQUIRED',
    'The OAuth provider refused the client. Check client_id and client_secret_key.',
  );
}
