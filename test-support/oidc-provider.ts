import { generateKeyPairSync, randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider, { type ClientMetadata, type Configuration, errors } from 'oidc-provider';
import { serveOnLoopback } from './osv-server.js';

const HOUR = 3600;

/** What a test may choose about its provider. */
export interface OidcOptions {
  /** The clients that are registered in advance. Others register themselves. */
  clients?: ClientMetadata[];
  /** Whether tokens may be issued for this resource. Default: for any. */
  knowsResource?(resource: string): boolean;
  /** Default `opaque`. Only those can be looked up with `tokenOf`. */
  tokenFormat?: 'opaque' | 'jwt';
  /** Added to the provider's features, such as `clientCredentials`. */
  features?: Configuration['features'];
  /** Any other settings of the provider, such as `subjectTypes`. */
  settings?: Configuration;
}

/**
 * Runs the real `oidc-provider` on loopback until the test ends. It has the scopes `read` and
 * `write`, and takes any user name. Its pages are our own, since the stock ones load a web font.
 */
export async function startOidcProvider(options: OidcOptions = {}) {
  const issuer = await serveOnLoopback((request, response) =>
    request.url?.startsWith('/interaction/')
      ? interact(provider, request, response).catch((error) => response.destroy(error))
      : handle(request, response),
  );
  const provider: Provider = new Provider(issuer, configuration(options));
  const handle = provider.callback();
  /** The parameters of each token request that succeeded. */
  const grants: Record<string, unknown>[] = [];
  const registrations: string[] = [];
  const issued: string[] = [];
  provider.on('grant.success', ({ oidc }) => grants.push({ ...oidc.params }));
  provider.on('registration_create.success', (_, client) => registrations.push(client.clientId));
  provider.on('access_token.saved', ({ jti }) => issued.push(jti));
  return {
    issuer,
    provider,
    grants,
    registrations,
    /** The live access token in an `Authorization` header. */
    tokenOf: (header = '') => provider.AccessToken.find(header.replace(/^Bearer /, '')),
    async expireAccessTokens() {
      for (const id of issued.splice(0)) await (await provider.AccessToken.find(id))?.destroy();
    },
  };
}

function configuration(options: OidcOptions): Configuration {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return {
    clients: options.clients,
    clientDefaults: { id_token_signed_response_alg: 'ES256' },
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: [randomUUID()] },
    scopes: ['openid', 'offline_access', 'read', 'write'],
    ttl: { AccessToken: HOUR, Grant: HOUR, Interaction: HOUR, RefreshToken: HOUR, Session: HOUR },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    renderError(context, { error, error_description }) {
      context.body = `${error}: ${error_description}`;
    },
    ...options.settings,
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo(_, resource) {
          if (options.knowsResource?.(resource) === false) throw new errors.InvalidTarget();
          const accessTokenFormat = options.tokenFormat ?? 'opaque';
          return { scope: 'read write', accessTokenFormat, jwt: { sign: { alg: 'ES256' } } };
        },
      },
      ...options.features,
    },
  };
}

const PAGES = {
  login: '<label>User <input name="user"></label><button>Sign in</button>',
  consent: '<button>Allow</button><button name="deny" value="yes">Deny</button>',
};

async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  const { prompt, params, session } = await provider.interactionDetails(request, response);
  if (request.method === 'GET') {
    const page = prompt.name === 'login' ? PAGES.login : PAGES.consent;
    response.setHeader('content-type', 'text/html').end(`<form method="post">${page}</form>`);
    return;
  }
  const form = new URLSearchParams(await text(request));
  const finish = (result: Record<string, unknown>) =>
    provider.interactionFinished(request, response, result);
  if (prompt.name === 'login') return finish({ login: { accountId: form.get('user') } });
  if (form.has('deny')) return finish({ error: 'access_denied' });
  const clientId = String(params.client_id);
  const grant = new provider.Grant({ accountId: session?.accountId, clientId });
  grant.addOIDCScope(String(params.scope));
  if (params.resource) grant.addResourceScope(String(params.resource), String(params.scope));
  return finish({ consent: { grantId: await grant.save() } });
}

/**
 * Goes through the provider's pages as a user would, without a browser. It resolves with the address
 * to which the provider then sends them, which it does not visit, or rejects with an error page.
 */
export async function signIn(start: URL, form: Record<string, string> = { user: 'ada' }) {
  const cookies = new Map<string, string>();
  let [url, isFilledIn] = [start, false];
  while (url.origin === start.origin) {
    const response = await fetch(url, {
      ...(isFilledIn && { method: 'POST', body: new URLSearchParams(form) }),
      headers: { accept: 'text/html', cookie: [...cookies.values()].join('; ') },
      redirect: 'manual',
    });
    for (const cookie of response.headers.getSetCookie()) {
      cookies.set(cookie.replace(/=.*/, ''), cookie.replace(/;.*/, ''));
    }
    const page = await response.text();
    if (response.status >= 400) throw new Error(`The provider's page says ${page}`);
    isFilledIn = response.ok;
    url = new URL(response.headers.get('location') ?? url, url);
  }
  return url;
}
