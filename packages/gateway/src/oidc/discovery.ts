import * as z from 'zod';
import { isProtected, withoutEndSlash } from './oidc-options.js';
import { askProvider, ProviderError } from './provider-requests.js';

const endpoint = z.string().refine(isProtected);
/** Tokens can be verified without these, so a bad one counts as absent. */
const optionalEndpoint = endpoint.optional().catch(undefined);
const names = z.array(z.string()).optional().catch(undefined);

const metadata = z.object({
  issuer: z.string(),
  jwks_uri: endpoint,
  authorization_endpoint: optionalEndpoint,
  token_endpoint: optionalEndpoint,
  registration_endpoint: optionalEndpoint,
  scopes_supported: names,
  subject_types_supported: names,
  token_endpoint_auth_methods_supported: names,
});

export type ProviderMetadata = z.output<typeof metadata>;

/** Reads the provider's metadata from where OpenID Connect or RFC 8414 puts it. */
export async function discover(issuer: string): Promise<ProviderMetadata> {
  const { origin, pathname } = new URL(issuer);
  const path = withoutEndSlash(pathname);
  const places = new Set([
    `${origin}${path}/.well-known/openid-configuration`,
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
  ]);
  const faults: string[] = [];
  for (const place of places) {
    const { ok, status, body } = await askProvider(place);
    const { data } = metadata.safeParse(body);
    if (!ok) faults.push(`${place} answered ${status}`);
    else if (!data) faults.push(`${place} names no issuer, or no jwks_uri with https`);
    else if (withoutEndSlash(data.issuer) === withoutEndSlash(issuer)) return data;
    else faults.push(`${place} is of the issuer ${JSON.stringify(data.issuer.slice(0, 200))}`);
  }
  throw new ProviderError(
    `The provider's metadata cannot be read: ${faults.join('; ')}. Check gateway.oidc.issuer, and that the provider is up.`,
  );
}
