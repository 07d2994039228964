import type { JsonObject } from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';
import { textOf, wordsOf } from './provider-client.js';
import { cannotLogIn, quote } from './refusal.js';

/** An OAuth provider, as far as a login needs to know it. */
export interface Provider {
  /** What its clients and tokens are saved under. They are never sent to a provider with another. */
  id: string;
  /** What `iss` may be when the user comes back. Empty if the provider has no metadata. */
  issuers: string[];
  sendsIss: boolean;
  authorizationUrl: string;
  tokenUrl: string;
  registrationUrl: string | undefined;
  takesUrlAsClientId: boolean;
  /** The ways in which a client may prove who it is. Empty if the provider does not say. */
  authMethods: string[];
  /** How a refresh token is asked for, if it has to be. */
  offlineAccess: 'scope and consent' | 'scope' | 'access_type' | undefined;
}

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const ENTRA = /^login\.(microsoftonline\.(com|us)|partner\.microsoftonline\.cn)$|\.ciamlogin\.com$/;

/** Reads the members of the metadata that a login uses. No other member can fail it. */
export function providerOf(
  endpoint: Endpoint,
  address: string,
  metadata: JsonObject | undefined,
): Provider {
  const urlOf = (member: string, guess: string) => {
    const text = metadata ? textOf(metadata[member]) : guess;
    const isUsable = text && /^(https?:\/)?\//i.test(text) && URL.canParse(text, address);
    return isUsable ? new URL(text, address) : undefined;
  };
  const token = urlOf('token_endpoint', '/token');
  // A client that logs in by itself needs no page, and nothing of the flow that has one.
  const authorization = endpoint.grant ? token : urlOf('authorization_endpoint', '/authorize');
  const codeFlow = endpoint.grant ? undefined : metadata;
  const identity = metadata ? identify(endpoint, address, metadata) : { id: address, issuers: [] };
  if (!authorization || !token) {
    const member = token ? 'authorization_endpoint' : 'token_endpoint';
    throw unfit(address, `gives no http or https URL as its ${member}`);
  }
  if (wordsOf(codeFlow?.response_types_supported)?.includes('code') === false) {
    throw unfit(address, 'does not offer the authorization code flow');
  }
  // Entra ID and Cognito take S256 without listing it. It is sent in any case.
  if (wordsOf(codeFlow?.code_challenge_methods_supported)?.includes('S256') === false) {
    throw unfit(address, 'does not offer PKCE with S256, without which a login is not safe');
  }
  return {
    ...identity,
    sendsIss: `${metadata?.authorization_response_iss_parameter_supported}` === 'true',
    authorizationUrl: authorization.href,
    tokenUrl: token.href,
    registrationUrl: urlOf('registration_endpoint', '/register')?.href,
    takesUrlAsClientId: metadata?.client_id_metadata_document_supported === true,
    authMethods: wordsOf(metadata?.token_endpoint_auth_methods_supported) ?? [],
    offlineAccess: offlineAccessAt(authorization, metadata ?? {}),
  };
}

/** Metadata must name as its issuer the address at which it was looked for (RFC 8414, 3.3). */
function identify(
  { issuer: accepted }: Endpoint,
  address: string,
  metadata: JsonObject,
): Pick<Provider, 'id' | 'issuers'> {
  const issuer = textOf(metadata.issuer);
  if (issuer === undefined) throw unfit(address, 'names no issuer in its metadata');
  const issuers = [issuer, address];
  if (isSameIssuer(issuer, address)) return { id: issuer, issuers };
  // Any address could claim this issuer, so what is saved is tied to the address.
  if (isSameIssuer(issuer, accepted)) return { id: address, issuers };
  throw cannotLogIn(
    `The OAuth provider at ${quote(address)} says that its issuer is "${quote(issuer)}", and the two must be the same. If you trust that issuer, set oauth_issuer to it.`,
  );
}

function offlineAccessAt(page: URL, metadata: JsonObject): Provider['offlineAccess'] {
  if (page.hostname === 'accounts.google.com') return 'access_type';
  // Asked for consent, Entra ID turns away users for whom an administrator has given it.
  if (ENTRA.test(page.hostname) || 'cloud_instance_name' in metadata) return 'scope';
  const isOffered = wordsOf(metadata.scopes_supported)?.includes('offline_access');
  return isOffered ? 'scope and consent' : undefined;
}

/** Throws unless codes, tokens and secrets can be sent to the provider unread. */
export function requireSecure({ tokenUrl }: Provider): void {
  const { protocol, hostname, origin } = new URL(tokenUrl);
  if (protocol === 'https:' || LOOPBACK.test(hostname)) return;
  throw cannotLogIn(
    `The OAuth provider takes tokens at ${origin}, where others could read them. It must use https unless it is on this machine.`,
  );
}

export function isSameIssuer(one: string, other: string | undefined): boolean {
  return other !== undefined && withoutSlash(one) === withoutSlash(other);
}

export function withoutSlash(text: string): string {
  return text.replace(/\/$/, '');
}

function unfit(address: string, fault: string) {
  return cannotLogIn(
    `The OAuth provider at ${quote(address)} ${fault}. Tell its operator, or set a token of your own as the Authorization header.`,
  );
}
