import type { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import { type ConnectContext, messageOf, ToolyardError } from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';
import type { Fetch, OAuthOptions } from '../options.js';
import { type Flow, flowProvider } from './flow-provider.js';
import { providerFetch } from './provider-fetch.js';
import { type Login, loginCommand, type SavedLogin } from './saved-login.js';

/** What a server's `WWW-Authenticate` header says. */
export type Challenge = ReturnType<typeof extractWWWAuthenticateParams>;

export async function challengeOf(response: Response): Promise<Challenge> {
  if (!response.headers.has('www-authenticate')) return {};
  return (await mcpClient()).extractWWWAuthenticateParams(response);
}

/** It is slow to load, and servers without OAuth never need it. */
function mcpClient() {
  return import('@modelcontextprotocol/client');
}

interface FlowOptions {
  endpoint: Endpoint;
  context: ConnectContext;
  fetch: Fetch;
  saved: SavedLogin;
  oauth: OAuthOptions | undefined;
}

/** The ways to an access token for one server, each of which saves what it gets. */
export class OAuthFlows {
  constructor(private readonly options: FlowOptions) {}

  async savedToken(): Promise<string | undefined> {
    return (await this.options.saved.read()).tokens?.access_token;
  }

  /** Whether a server that has sent no challenge has an OAuth provider all the same. */
  async isOffered(): Promise<boolean> {
    const { endpoint } = this.options;
    const { fetch } = providerFetch(endpoint, this.options.fetch);
    const { discoverOAuthServerInfo } = await mcpClient();
    const found = await discoverOAuthServerInfo(endpoint.url, { fetchFn: fetch });
    return Boolean(found.resourceMetadata ?? found.authorizationServerMetadata);
  }

  /** Refreshes the `stale` token unless someone else has. Gives nothing if it takes a login. */
  async refresh(stale: string, challenge: Challenge): Promise<string | undefined> {
    const { auth, AuthorizationServerMismatchError } = await mcpClient();
    const { saved, endpoint, context } = this.options;
    return saved.withLock(async () => {
      const login = await saved.read();
      if (login.tokens?.access_token !== stale) return login.tokens?.access_token;
      if (!login.tokens.refresh_token || !login.client) return undefined;
      const flow: Flow = {
        client: { ...login.client, ...(await this.#configuredClient()) },
        tokens: login.tokens,
        mayRegister: false,
        // Without one the client would try a grant for machines. Nobody is sent there.
        redirectUrl: 'http://127.0.0.1/callback',
      };
      const { fetch, outage } = providerFetch(endpoint, this.options.fetch);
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
      else if (flow.rejected === 'client') await this.#forgetClient(login);
      else if (
        run.status === 'rejected' &&
        !(run.reason instanceof AuthorizationServerMismatchError)
      ) {
        context.log({ level: 'warning', message: `The refresh failed: ${messageOf(run.reason)}` });
      }
      return undefined;
    });
  }

  /** Notes that the server wants more scope, so that the next login asks for it, wherever that is. */
  async want(scope: string | undefined): Promise<void> {
    const { computeScopeUnion } = await mcpClient();
    const { saved } = this.options;
    return saved.withLock(async () => {
      const login = await saved.read();
      const wanted = computeScopeUnion(login.wanted_scope, login.tokens?.scope, scope);
      if (wanted !== login.wanted_scope) await saved.write({ ...login, wanted_scope: wanted });
    });
  }

  get canLogIn(): boolean {
    return this.options.oauth !== undefined;
  }

  /** Has the user log in. No lock is held while they do. */
  async logIn(challenge: Challenge): Promise<string> {
    const { saved, endpoint, context, oauth } = this.options;
    if (!oauth) throw this.loginNeeded(challenge);
    const { auth, computeScopeUnion } = await mcpClient();
    const { redirectUrl, clientMetadataUrl } = oauth;
    const { client: registered, wanted_scope } = await saved.read();
    const configured = await this.#configuredClient();
    const client =
      configured ?? (registered?.redirect_uris?.includes(redirectUrl) ? registered : undefined);
    const flow: Flow = { client, mayRegister: !configured, redirectUrl, clientMetadataUrl };
    const provider = flowProvider(flow, context);
    const { fetch, outage } = providerFetch(endpoint, this.options.fetch);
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
      await saved.withLock(() => saved.write({ client: kept, tokens, wanted_scope }));
      return tokens.access_token;
    } catch (error) {
      if (error instanceof ToolyardError) throw error;
      const advice = flow.client ? '' : ' If the provider gave you a client, set client_id.';
      const message = `The login failed: ${messageOf(error).replace(/\.$/, '')}.${advice}`;
      throw (!flow.client && outage()) || new ToolyardError('AUTH_REQUIRED', message);
    }
  }

  loginNeeded({ error, scope }: Challenge): ToolyardError {
    const { name, headers } = this.options.endpoint;
    const need =
      error === 'insufficient_scope' ? `more access (${scope ?? 'no scope named'})` : 'a login';
    const or = Object.keys(headers).length > 0 ? ', or check the configured headers' : '';
    return new ToolyardError(
      'AUTH_REQUIRED',
      `The server needs ${need}. Run "${loginCommand(name)}"${or}.`,
    );
  }

  async #configuredClient(): Promise<Login['client']> {
    const { endpoint, context } = this.options;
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

  async #forgetClient({ wanted_scope }: Login): Promise<void> {
    const { saved, endpoint } = this.options;
    if (endpoint.clientId === undefined) return saved.write({ wanted_scope });
    // The tokens are good again once the config is mended.
    throw new ToolyardError(
      'AUTH_REQUIRED',
      'The OAuth provider refused the client. Check client_id and client_secret_key.',
    );
  }
}

/** The code that the user came back with, if it is this flow's and from this provider. */
async function grantOf(
  answer: URLSearchParams,
  flow: Flow,
): Promise<{ authorizationCode: string; iss?: string }> {
  const { validateAuthorizationResponseIssuer } = await mcpClient();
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
