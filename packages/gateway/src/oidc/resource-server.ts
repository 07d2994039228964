import type { Caller, JsonObject } from '@toolyard/core';
import { callersOf } from '../http/bearer-tokens.js';
import { HttpError } from '../http/http-error.js';
import type { PublicAddress } from '../http/public-address.js';
import type { Service } from '../service.js';
import { type OidcOptions, requestScopesOf } from './oidc-options.js';
import { PAUSE_MS, Provider } from './provider.js';
import { ProviderError } from './provider-requests.js';
import { TokenError } from './token-error.js';
import { verifyToken } from './verify-token.js';

const METADATA_PATH = '/.well-known/oauth-protected-resource';

/** The gateway as OAuth's resource server: it takes a provider's tokens, and says where to get one. */
export class ResourceServer {
  #provider: Provider | undefined;

  constructor(
    private readonly service: Service,
    private readonly address: PublicAddress,
  ) {}

  /** The keys that have been read outlast a reload that leaves the issuer as it was. */
  providerOf({ issuer }: OidcOptions): Provider {
    if (this.#provider?.issuer !== issuer)
      this.#provider = new Provider(issuer, this.service.onError);
    return this.#provider;
  }

  /** Whose a token is, and until when. Rejects with the `HttpError` to answer. */
  async verify(token: string, oidc: OidcOptions): Promise<{ caller: Caller; expiresAt: number }> {
    const verified = await verifyToken(token, oidc, this.providerOf(oidc)).catch((error) => {
      throw this.#answerTo(error, oidc);
    });
    const { id } = verified.caller;
    const { settings, localCaller } = this.service;
    // Whatever the tenants are, since access rules can name a caller by its id alone.
    if (id !== localCaller.id && !callersOf(settings.verify)?.has(id)) return verified;
    throw new HttpError(
      403,
      "This user has the same id as a caller in the gateway's config. Its operator can rename that caller, or set gateway.oidc.caller_prefix.",
    );
  }

  /** The value of `WWW-Authenticate`. */
  challenge(oidc: OidcOptions, error?: TokenError): string {
    const parameters = {
      error: error?.reason,
      error_description: error?.message,
      resource_metadata: `${this.address.base}${METADATA_PATH}/mcp`,
      scope: requestScopesOf(oidc).join(' '),
    };
    const given = Object.entries(parameters).filter(([, value]) => value);
    return `Bearer ${given.map(([name, value]) => `${name}="${value}"`).join(', ')}`;
  }

  /** Whether clients look for the metadata of RFC 9728 at this path. */
  hasMetadataAt(path: string): boolean {
    if (!path.startsWith(METADATA_PATH)) return false;
    const own = new URL(this.address.resource).pathname.replace(/\/$/, '');
    return ['', '/mcp', own].includes(path.slice(METADATA_PATH.length));
  }

  async metadata(oidc: OidcOptions): Promise<JsonObject> {
    const scopes = requestScopesOf(oidc);
    // Clients compare it letter by letter, so the provider's own spelling is better where it is known.
    const issuer = await this.providerOf(oidc)
      .current()
      .then(
        ({ metadata }) => metadata.issuer,
        () => oidc.issuer,
      );
    return {
      resource: this.address.resource,
      authorization_servers: [issuer],
      bearer_methods_supported: ['header'],
      ...(scopes.length > 0 && { scopes_supported: [...scopes] }),
    };
  }

  #answerTo(error: unknown, oidc: OidcOptions): unknown {
    if (error instanceof TokenError) {
      return new HttpError(error.reason === 'invalid_token' ? 401 : 403, error.message, {
        headers: { 'www-authenticate': this.challenge(oidc, error) },
      });
    }
    if (!(error instanceof ProviderError)) return error;
    // On a 401 clients would throw a good token away.
    return new HttpError(
      503,
      "The token cannot be checked now, because the provider's keys cannot be read. Try again.",
      { headers: { 'retry-after': `${PAUSE_MS / 1000}` } },
    );
  }
}
