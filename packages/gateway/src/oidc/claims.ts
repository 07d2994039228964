import { type Caller, isJsonObject } from '@toolyard/core';
import type { OidcOptions } from './oidc-options.js';
import { TokenError } from './token-error.js';

export type Claims = Readonly<Record<string, unknown>>;

/** The caller that a verified token stands for. */
export function callerOf(claims: Claims, oidc: OidcOptions): Caller {
  const { id: idClaim = 'sub', roles: roleClaims, tenant: tenantClaim } = oidc.claims ?? {};
  const id = nameOf(claimAt(claims, idClaim));
  if (id === undefined)
    throw new TokenError('The token names no caller. See gateway.oidc.claims.id.');
  const { email_verified: verified = true } = claims;
  if (idClaim === 'email' && verified !== true && verified !== 'true')
    throw new TokenError("The token's email address is not verified.");
  const [tenant, another] = tenantClaim === undefined ? [] : namesAt(claims, tenantClaim);
  if (another !== undefined) throw new TokenError('The token names more than one tenant.');
  const roles = [roleClaims ?? []].flat().flatMap((path) => namesAt(claims, path));
  return {
    id: `${oidc.callerPrefix ?? ''}${id}`,
    ...(roleClaims !== undefined && { roles: [...new Set(roles)] }),
    ...(tenant !== undefined && { tenant }),
  };
}

export function scopesOf(claims: Claims): string[] {
  return [...namesAt(claims, 'scope'), ...namesAt(claims, 'scp')];
}

/** Reads a list, a single value, or the keys of a map. */
function namesAt(claims: Claims, path: string): string[] {
  const value = claimAt(claims, path);
  // Only scopes are split, or the one group "Former Admins" would give the role "Admins".
  const isSpaced = typeof value === 'string' && (path === 'scope' || path === 'scp');
  const values = isSpaced ? value.split(' ') : isJsonObject(value) ? keysOf(value) : [value];
  return values.flat().flatMap((one) => nameOf(one) ?? []);
}

/** `{ admin: false }` says that the user is no admin. */
function keysOf(map: Claims): string[] {
  return Object.keys(map).filter((key) => map[key]);
}

/** A larger number has been rounded, and could be somebody else's. */
function nameOf(value: unknown): string | undefined {
  if (Number.isSafeInteger(value)) return `${value}`;
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** Any dot may part two names or belong to one, as in `https://example.com/app.roles`. */
function claimAt(holder: unknown, path: string): unknown {
  if (!isJsonObject(holder)) return undefined;
  if (Object.hasOwn(holder, path)) return holder[path];
  return Object.entries(holder)
    .filter(([name]) => path.startsWith(`${name}.`))
    .map(([name, inner]) => claimAt(inner, path.slice(name.length + 1)))
    .find((found) => found !== undefined);
}
