import type { Claims } from './claims.js';
import { isWebAddress } from './oidc-options.js';

const NAMES_OF_THE_CLIENT = ['client_id', 'cid', 'appid', 'azpacr'];

/**
 * Tells an access token from the other things that a provider signs with the same key, above all ID
 * tokens. Few providers mark it as RFC 9068 says, so their own marks count too.
 */
export function isAccessToken(type: unknown, claims: Claims, audience: string): boolean {
  const mediaType = `${type ?? 'jwt'}`.toLowerCase().replace(/^application\//, '');
  if (mediaType === 'at+jwt') return true;
  if (mediaType !== 'jwt') return false;
  // Cognito's mark, and Keycloak's.
  if (claims.token_use !== undefined) return claims.token_use === 'access';
  if (claims.typ !== undefined) return /^bearer$/i.test(`${claims.typ}`);
  const hasAny = (...names: string[]): boolean => names.some((name) => name in claims);
  if (hasAny('at_hash', 'c_hash', 'events')) return false;
  if (hasAny('scope', 'scp')) return true;
  if (hasAny('nonce')) return false;
  // An ID token's audience is its client's id. Where ours could be one, the token must show more.
  const isForAnother = claims.azp !== undefined && claims.azp !== audience;
  return isWebAddress(audience) || isForAnother || hasAny(...NAMES_OF_THE_CLIENT);
}
