import { createHash, randomBytes } from 'node:crypto';
import type { Caller, JsonObject } from '@toolyard/core';
import { HttpError } from '../http/http-error.js';
import type { ProviderMetadata } from '../oidc/discovery.js';
import {
  audiencesOf,
  isWebAddress,
  type OidcOptions,
  requestScopesOf,
} from '../oidc/oidc-options.js';
import { PAUSE_MS } from '../oidc/provider.js';
import { askProvider, ProviderError } from '../oidc/provider-requests.js';
import type { ResourceServer } from '../oidc/resource-server.js';
import type { BrowserSecret } from './browser.js';
import { type LoginLink, linkIn, queryOf } from './login-links.js';
import type { LoginStore } from './login-store.js';

/** One browser's way to the provider and back. */
interface Trip {
  oidc: OidcOptions;
  visit: BrowserSecret;
  redirectUri: string;
}

/**
 * Finds out who uses a browser by having them sign in at the gateway's provider. It asks for an access
 * token for the gateway and reads it like a client's, since an ID token may have another subject and
 * lacks the roles. State and verifier come from the browser's secret, so strangers cause no writes.
 */
export class ProviderSignIn {
  /** The latest registration. Until it has ended, `endedAt` is infinite. */
  #registration: { name: string; clientId: Promise<string>; endedAt: number } | undefined;

  constructor(
    private readonly resourceServer: ResourceServer,
    private readonly store: LoginStore,
  ) {}

  /** The provider's page. */
  async begin(trip: Trip, link: LoginLink): Promise<string> {
    const { oidc, visit, redirectUri } = trip;
    const { metadata } = await this.resourceServer.providerOf(oidc).current();
    const url = new URL(endpointOf(metadata, 'authorization_endpoint'));
    const salted = `${queryOf(link)}&salt=${randomBytes(12).toString('hex')}`;
    const carried = Buffer.from(salted).toString('base64url');
    const verifier = visit.derive(`verifier ${carried}`);
    const openid = metadata.scopes_supported?.includes('openid') ? ['openid'] : [];
    const parameters = {
      response_type: 'code',
      client_id: await this.#clientId(trip, metadata),
      redirect_uri: redirectUri,
      scope: [...new Set([...openid, ...requestScopesOf(oidc)])].join(' '),
      state: `${carried}.${visit.derive(`state ${carried}`)}`,
      code_challenge: createHash('sha256').update(verifier).digest('base64url'),
      code_challenge_method: 'S256',
      ...resourceOf(oidc),
      // Auth0's name for the resource. Other providers have to ignore it.
      audience: audiencesOf(oidc)[0],
    };
    for (const [name, value] of Object.entries(parameters))
      if (value) url.searchParams.set(name, value);
    return url.href;
  }

  /** Who came back with this query, or `undefined` if it is not the browser that left. */
  async finish(
    trip: Trip,
    query: URLSearchParams,
  ): Promise<{ caller: Caller; link: LoginLink } | undefined> {
    const { oidc, visit } = trip;
    const [carried = '', check] = (query.get('state') ?? '').split('.');
    const link = linkIn(new URLSearchParams(Buffer.from(carried, 'base64url').toString()));
    if (!link || !visit.derives(`state ${carried}`, check)) return undefined;
    const { metadata } = await this.resourceServer.providerOf(oidc).current();
    if ((query.get('iss') ?? metadata.issuer) !== metadata.issuer)
      throw new HttpError(400, "This answer is not from the gateway's provider.");
    const code = query.get('code');
    if (!code)
      throw new HttpError(403, `The provider did not sign you in (${codeOf(query.get('error'))}).`);
    const token = await this.#exchange(trip, metadata, code, visit.derive(`verifier ${carried}`));
    const { caller } = await this.resourceServer.verify(token, oidc).catch((error) => {
      if (!(error instanceof HttpError && error.status === 401)) throw error;
      throw new ProviderError(
        `The token that the provider gave the gateway's own client is refused. ${error.message} Let that client get access tokens for gateway.oidc.audience.`,
      );
    });
    return { caller, link };
  }

  async #exchange(
    trip: Trip,
    metadata: ProviderMetadata,
    code: string,
    verifier: string,
  ): Promise<string> {
    const { clientSecret } = trip.oidc;
    const clientId = await this.#clientId(trip, metadata);
    const form = new URLSearchParams({
      grant_type: 'authorization_code',
      code,
      code_verifier: verifier,
      redirect_uri: trip.redirectUri,
      ...resourceOf(trip.oidc),
    });
    const headers: Record<string, string> = { 'content-type': 'application/x-www-form-urlencoded' };
    const takesBasic =
      metadata.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    if (clientSecret && takesBasic) {
      headers.authorization = `Basic ${btoa([clientId, clientSecret].map(encodeURIComponent).join(':'))}`;
    } else {
      form.set('client_id', clientId);
      if (clientSecret) form.set('client_secret', clientSecret);
    }
    const { ok, status, body } = await askProvider(endpointOf(metadata, 'token_endpoint'), {
      method: 'POST',
      headers,
      body: `${form}`,
    });
    if (ok && typeof body?.access_token === 'string') return body.access_token;
    if (body?.error === 'invalid_grant')
      throw new HttpError(400, 'This sign-in has expired or has been used. Open the link again.');
    throw new ProviderError(
      `The provider gave the gateway's own client no token (${status}, ${codeOf(body?.error)}). Check gateway.oidc.client_id and client_secret_env.`,
    );
  }

  async #clientId({ oidc, redirectUri }: Trip, metadata: ProviderMetadata): Promise<string> {
    if (oidc.clientId) return oidc.clientId;
    const name = `${metadata.issuer} ${redirectUri}`;
    return this.store.clientId(name, () => {
      // Any stranger can press the button, and a provider may make a client that the gateway cannot use.
      const latest = this.#registration;
      if (latest?.name === name && performance.now() < latest.endedAt + PAUSE_MS)
        return latest.clientId;
      const clientId = register(metadata, redirectUri).finally(() => {
        registration.endedAt = performance.now();
      });
      const registration = { name, clientId, endedAt: Number.POSITIVE_INFINITY };
      this.#registration = registration;
      return clientId;
    });
  }
}

/** The client has no secret, so that there is none to store. PKCE protects its codes. */
async function register(metadata: ProviderMetadata, redirectUri: string): Promise<string> {
  const fix = `Register a client with the redirect URI ${redirectUri}, and set gateway.oidc.client_id.`;
  if (!metadata.registration_endpoint)
    throw new ProviderError(`The provider does not let the gateway register itself. ${fix}`);
  const client: JsonObject = {
    client_name: 'Toolyard gateway',
    redirect_uris: [redirectUri],
    grant_types: ['authorization_code'],
    response_types: ['code'],
    token_endpoint_auth_method: 'none',
    ...(metadata.subject_types_supported?.includes('public') && { subject_type: 'public' }),
  };
  const { ok, status, body } = await askProvider(metadata.registration_endpoint, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(client),
  });
  const needsSecret = (body?.token_endpoint_auth_method ?? 'none') !== 'none';
  if (ok && typeof body?.client_id === 'string' && !needsSecret) return body.client_id;
  throw new ProviderError(
    `The provider did not register the gateway as a client without a secret (${status}, ${codeOf(body?.error)}). ${fix}`,
  );
}

function resourceOf(oidc: OidcOptions): { resource?: string } {
  const resource = audiencesOf(oidc).find(isWebAddress);
  return resource === undefined ? {} : { resource };
}

function endpointOf(
  metadata: ProviderMetadata,
  name: 'authorization_endpoint' | 'token_endpoint',
): string {
  const url = metadata[name];
  if (url) return url;
  throw new ProviderError(`The provider names no ${name} with https, so no browser can sign in.`);
}

/** An OAuth error code, and no other text that somebody would like a page or a log to show. */
function codeOf(error: unknown): string {
  return typeof error === 'string' && /^\w{1,60}$/.test(error) ? error : 'no reason given';
}
