import { ToolyardError } from '@toolyard/core';

/** The OAuth or OpenID provider whose access tokens let callers in. */
export interface OidcOptions {
  /** The provider's address, as in its tokens' `iss`. It needs https, except on loopback. */
  issuer: string;
  /** What `aud` must hold, normally the URL at which clients reach `/mcp`. Of a list, any one. */
  audience: string | readonly string[];
  /** The claims that make the caller, each a name or a path such as `realm_access.roles`. */
  claims?: {
    /** Default `sub`. */
    id?: string;
    /** Those of several claims are added up. Default: no roles. */
    roles?: string | readonly string[];
    /** Default: no tenant. */
    tenant?: string;
  };
  /** The scopes that every token must have. Default none. */
  scopes?: readonly string[];
  /** The scopes that clients are told to ask for. Default: `scopes`. */
  requestScopes?: readonly string[];
  /** Goes before each id. Needed beside a `verify` other than `bearerTokens`. Default none. */
  callerPrefix?: string;
  /** The gateway's own client, with which it finds out who opened a login link. Default: it registers one. */
  clientId?: string;
  /** That client's secret, if it has one. */
  clientSecret?: string;
}

/** What RFC 6749 allows in a scope, which also makes it safe in a header. */
export const SCOPE = /^[!#-[\]-~]+$/;

export const WRITE_AN_ISSUER =
  'write the address of the provider, such as https://id.example.com, with https unless it is on loopback';
export const WRITE_A_PUBLIC_URL =
  'write the address at which browsers reach the gateway, such as https://tools.example.com';

/** Whether this is an http or https URL to which a path can be added. */
export function isWebAddress(text: string): boolean {
  return /^https?:\/\/[^\s/?#@"\\]+(\/[^\s?#"\\]*)?$/i.test(text) && URL.canParse(text);
}

/** Whether nobody on the network can change what comes from this URL. */
export function isProtected(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname } = new URL(text);
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  return protocol === 'https:' || (protocol === 'http:' && isLoopback);
}

export function isIssuer(text: string): boolean {
  return isWebAddress(text) && isProtected(text) && !text.includes('/.well-known/');
}

export function audiencesOf({ audience }: OidcOptions): string[] {
  return [audience].flat();
}

export function requestScopesOf({ requestScopes, scopes }: OidcOptions): readonly string[] {
  return requestScopes ?? scopes ?? [];
}

export function withoutEndSlash(address: string): string {
  return address.replace(/\/$/, '');
}

/** Throws `CONFIG_INVALID`. An unset variable in the host's code must not switch a check off. */
export function checkOidcOptions(oidc: OidcOptions): void {
  const audiences = audiencesOf(oidc);
  const scopes = [...(oidc.scopes ?? []), ...requestScopesOf(oidc)];
  const fault =
    (!isIssuer(oidc.issuer) && `oidc.issuer: ${WRITE_AN_ISSUER}`) ||
    ((audiences.length === 0 || !audiences.every((one) => one && typeof one === 'string')) &&
      'oidc.audience: write what tokens for the gateway have in "aud", such as https://tools.example.com/mcp') ||
    (!scopes.every((scope) => SCOPE.test(scope)) &&
      'oidc.scopes: write a list of scopes, with no spaces or quotes in any') ||
    (oidc.clientSecret && !oidc.clientId && 'oidc.clientSecret: also give its clientId');
  if (fault) throw new ToolyardError('CONFIG_INVALID', `${fault}.`);
}
