import type { Caller } from '@toolyard/core';
import { compactVerify, decodeJwt, decodeProtectedHeader, errors } from 'jose';
import { type Claims, callerOf, scopesOf } from './claims.js';
import { audiencesOf, isWebAddress, type OidcOptions, withoutEndSlash } from './oidc-options.js';
import type { Provider, Published } from './provider.js';
import { TokenError } from './token-error.js';
import { isAccessToken } from './token-kind.js';

/** With a shared secret, whoever can verify a token can also make one. */
const ALGORITHMS = ['RS', 'PS', 'ES']
  .flatMap((family) => [`${family}256`, `${family}384`, `${family}512`])
  .concat('EdDSA', 'Ed25519');
/** A provider whose clock is ahead issues tokens that seem not to be valid yet. */
const CLOCK_AHEAD_MS = 60_000;

/** Whose a token is, and until when. Rejects with a `TokenError`, or else it is the provider's fault. */
export async function verifyToken(
  token: string,
  oidc: OidcOptions,
  provider: Provider,
): Promise<{ caller: Caller; expiresAt: number }> {
  const { header, claims } = decode(token);
  // What is wrong whoever signed it is refused first, so the provider is not asked about it.
  if (!ALGORITHMS.includes(`${header.alg}`) || header.b64 !== undefined)
    throw new TokenError('The token is not signed with a key pair.');
  if (
    typeof claims.iss !== 'string' ||
    withoutEndSlash(claims.iss) !== withoutEndSlash(oidc.issuer)
  )
    throw new TokenError('The token is from another issuer.');
  const expiresAt = expiryOf(claims);
  const audience = audiencesOf(oidc).find((one) => isFor(one, claims));
  if (audience === undefined) throw new TokenError('The token is for another audience.');
  if (!isAccessToken(header.typ, claims, audience))
    throw new TokenError('The token is not an access token. An ID token is not taken for one.');
  if (claims.cnf !== undefined)
    throw new TokenError('The token is bound to a key. Ask the provider for a bearer token.');

  const known = await provider.current();
  if (!(await isSignedBy(known, token))) {
    const newer = await provider.newerThan(known);
    if (!newer || !(await isSignedBy(newer, token)))
      throw new TokenError("The token is not signed with any of the provider's keys.");
  }
  const granted = scopesOf(claims);
  const lacking = oidc.scopes?.filter((scope) => !granted.includes(scope)) ?? [];
  if (lacking.length > 0)
    throw new TokenError(`The token lacks the scope ${lacking.join(' ')}.`, 'insufficient_scope');
  return { caller: callerOf(claims, oidc), expiresAt };
}

function decode(token: string) {
  try {
    const header = decodeProtectedHeader(token);
    const claims: Claims = decodeJwt(token);
    if ([header.alg, header.typ ?? '', claims.typ ?? ''].every((one) => typeof one === 'string'))
      return { header, claims };
  } catch {
    // It gets the same answer as one of the wrong shape.
  }
  throw new TokenError('The token is not valid here: it is no signed JWT.');
}

function expiryOf({ exp, nbf = 0 }: Claims): number {
  if (typeof exp !== 'number' || !Number.isFinite(exp))
    throw new TokenError('The token has no expiry.');
  if (exp * 1000 <= Date.now()) throw new TokenError('The token has expired.');
  if (typeof nbf !== 'number' || nbf * 1000 > Date.now() + CLOCK_AHEAD_MS)
    throw new TokenError('The token is not valid yet.');
  return exp * 1000;
}

function isFor(audience: string, { aud, token_use, client_id }: Claims): boolean {
  // Unless a resource was asked for, Cognito names only the client.
  if (aud === undefined) return token_use === 'access' && client_id === audience;
  // Clients that parse the resource as a URL may add a slash to it.
  const spellings: unknown[] = isWebAddress(audience)
    ? [withoutEndSlash(audience), `${withoutEndSlash(audience)}/`]
    : [audience];
  return [aud].flat().some((one) => spellings.includes(one));
}

async function isSignedBy({ keys }: Published, token: string): Promise<boolean> {
  const options = { algorithms: ALGORITHMS };
  try {
    await compactVerify(token, keys, options);
    return true;
  } catch (error) {
    // Several keys fit a token that has no key id. Any other failure means that none verifies it.
    if (!(error instanceof errors.JWKSMultipleMatchingKeys)) return false;
    const tries = [];
    for await (const key of error) tries.push(compactVerify(token, key, options).catch(() => {}));
    return (await Promise.all(tries)).some(Boolean);
  }
}
