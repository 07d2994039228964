import type { FlowSetup } from './flow-setup.js';
import { logInAgain } from './login-advice.js';
import type { Client, Tokens } from './login-records.js';
import { loadMcpClient } from './mcp-client.js';
import type { Provider } from './provider.js';
import { cannotLogIn, quote, Refusal } from './refusal.js';
import { requestTokens } from './token-request.js';

/** What the user is asked to allow. */
export interface AuthorizationRequest {
  provider: Provider;
  client: Client;
  redirectUrl: string;
  scope: string | undefined;
  resource: string | undefined;
}

/** All that has to be kept while the user is at the provider. It is plain data. */
export interface Authorization extends AuthorizationRequest {
  url: string;
  state: string;
  verifier: string;
}

/** The first half of the authorization code flow, which sends nothing. */
export async function beginAuthorization(
  { context }: FlowSetup,
  request: AuthorizationRequest,
  state: string = crypto.randomUUID(),
): Promise<Authorization> {
  const { startAuthorization } = await loadMcpClient();
  const { provider, client, redirectUrl, scope, resource } = request;
  const { authorizationUrl: url, codeVerifier } = await startAuthorization(provider.id, {
    metadata: {
      issuer: provider.id,
      authorization_endpoint: provider.authorizationUrl,
      token_endpoint: provider.tokenUrl,
      response_types_supported: ['code'],
    },
    clientInformation: client,
    skipOfflineAccessConsentPrompt: provider.offlineAccess === 'scope',
    redirectUrl,
    scope,
    resource,
    state,
  });
  context.conceal(codeVerifier);
  if (provider.offlineAccess === 'access_type') {
    // Without the prompt, Google gives a refresh token only at a user's first login.
    url.searchParams.set('access_type', 'offline');
    url.searchParams.set('prompt', 'consent');
  }
  return { ...request, url: url.href, state, verifier: codeVerifier };
}

/** The second half: checks the address at which the user came back, and redeems its code. */
export function finishAuthorization(
  setup: FlowSetup,
  authorization: Omit<Authorization, 'url'>,
  back: string | URL,
): Promise<{ tokens: Tokens; client: Client }> {
  const { provider, client, redirectUrl, scope, resource, verifier } = authorization;
  const answer = URL.canParse(back, redirectUrl)
    ? new URL(back, redirectUrl).searchParams
    : undefined;
  if (answer?.get('state') !== authorization.state) {
    throw cannotLogIn(
      'The address at which the browser came back belongs to another login, or is not whole. Log in again.',
    );
  }
  // Not even an error is believed before it is known who sent it.
  checkIssuer(answer.get('iss'), provider);
  const code = answer.get('code');
  if (!code) {
    const said = answer.get('error_description') ?? undefined;
    throw new Refusal('the login', answer.get('error') || 'it gave no code', said);
  }
  setup.context.conceal(code);
  const form = {
    grant_type: 'authorization_code',
    code,
    code_verifier: verifier,
    redirect_uri: redirectUrl,
    resource,
  };
  return requestTokens(setup, { provider, client, form, scope, step: 'to give a token' });
}

/** RFC 9207, which allows no difference at all, not even a closing slash. */
function checkIssuer(iss: string | null, { issuers, sendsIss }: Provider): void {
  const [expected] = issuers;
  if (expected === undefined || (iss ? issuers.includes(iss) : !sendsIss)) return;
  const from = iss ? `the issuer "${quote(iss)}"` : 'no issuer';
  throw logInAgain(
    `The answer to the login names ${from} in place of "${quote(expected)}", so it may be from another provider and was not used. If this happens again, tell the provider's operator.`,
  );
}
