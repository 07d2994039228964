import { createLocalJWKSet } from 'jose';
import * as z from 'zod';
import { discover, type ProviderMetadata } from './discovery.js';
import { askProvider, ProviderError } from './provider-requests.js';

/** So a key that the provider has withdrawn is good for this long. */
const FRESH_MS = 10 * 60_000;
/** How long old keys serve while the provider is down. */
const USABLE_MS = 60 * 60_000;
/** Neither made-up tokens nor an outage make the gateway ask more often than this. */
export const PAUSE_MS = 5000;

const keySet = z.object({ keys: z.array(z.looseObject({ kty: z.string() })).min(1) });

/** What a provider had published at one time. */
export interface Published {
  readonly metadata: ProviderMetadata;
  readonly keys: ReturnType<typeof createLocalJWKSet>;
  readonly readAt: number;
}

/** Keeps a provider's metadata and keys up to date. What cannot be had is a `ProviderError`. */
export class Provider {
  #published: Published | undefined;
  #reading: Promise<Published> | undefined;
  #failure: { error: unknown; at: number } | undefined;
  #missedAt = Number.NEGATIVE_INFINITY;

  constructor(
    readonly issuer: string,
    private readonly onError: (error: unknown) => void,
  ) {}

  async current(): Promise<Published> {
    const known = this.#published;
    if (!known || since(known.readAt) >= USABLE_MS) return this.#read();
    if (since(known.readAt) < FRESH_MS) return known;
    const wasDown = this.#failure !== undefined;
    // The failure has been reported, and the old keys serve meanwhile.
    const reading = this.#read().catch(() => known);
    return wasDown ? known : reading;
  }

  /** For a token that no known key has signed. Gives `undefined` if the provider was just asked. */
  async newerThan(tried: Published): Promise<Published | undefined> {
    if (this.#published !== tried) return this.#published;
    if (!this.#reading && !this.#failure && since(this.#missedAt) < PAUSE_MS) return undefined;
    this.#missedAt = performance.now();
    return this.#read();
  }

  #read(): Promise<Published> {
    if (this.#failure && since(this.#failure.at) < PAUSE_MS)
      return Promise.reject(this.#failure.error);
    this.#reading ??= this.#fetch().finally(() => {
      this.#reading = undefined;
    });
    return this.#reading;
  }

  async #fetch(): Promise<Published> {
    try {
      const metadata = await discover(this.issuer);
      const { ok, status, body } = await askProvider(metadata.jwks_uri);
      const { data } = keySet.safeParse(body);
      if (!ok || !data) {
        throw new ProviderError(
          `The provider of gateway.oidc gave no keys at ${metadata.jwks_uri} (status ${status}). It has to sign tokens with a key pair.`,
        );
      }
      this.#failure = undefined;
      this.#published = { metadata, keys: createLocalJWKSet(data), readAt: performance.now() };
      return this.#published;
    } catch (error) {
      // One line for an outage, and not one for each try.
      if (!this.#failure) this.onError(error);
      this.#failure = { error, at: performance.now() };
      throw error;
    }
  }
}

function since(time: number): number {
  return performance.now() - time;
}
