import { messageOf } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import type { ClientGrant } from '../endpoint.js';
import { type Discovered, isOfIssuer } from './discovery.js';
import type { FlowSetup } from './flow-setup.js';
import type { Client } from './login-records.js';
import { isSameIssuer, type Provider } from './provider.js';
import { cannotLogIn, quote } from './refusal.js';
import { SharedClient } from './shared-client.js';

/**
 * The one provider that may see a client's credentials: that of `oauth_issuer`, or else the first that
 * accepted them. It is saved as a login without tokens.
 */
export class OwnProvider {
  #id: string | undefined;
  /** Only a client that has a secret is tied to a provider, and a private key counts as one. */
  readonly #client: Client;

  constructor(
    private readonly setup: FlowSetup,
    private readonly grant: ClientGrant,
  ) {
    this.#client = { client_id: grant.id, client_secret: MASK };
  }

  /** Throws unless the provider that the server names is this one. */
  async require({ provider, published, outage }: Discovered): Promise<void> {
    const { endpoint, advice, saved } = this.setup;
    const { issuer } = endpoint;
    if (isSameIssuer(provider.id, issuer)) return;
    if (outage) throw outage;
    if (!published) {
      throw cannotLogIn(
        "The server asks for a token, but names no OAuth provider. Set oauth_issuer to the provider's address.",
      );
    }
    const withheld = (own: string, remedy: string) =>
      cannotLogIn(
        `The client's credentials belong to the OAuth provider at ${quote(own)}, but the server names ${quote(provider.id)}, so they were not sent. If the client is registered there too, ${remedy}.`,
      );
    const pin = 'set oauth_issuer to that address';
    if (issuer && !(await isOfIssuer(this.setup, provider))) throw withheld(issuer, pin);
    // The host's client must not go to another provider just because a caller is new.
    await new SharedClient(this.setup, provider).checkSecret(this.#client);
    const first = (await saved.read()).client?.issuer ?? this.#id;
    if (first && !isSameIssuer(provider.id, first)) {
      throw withheld(first, issuer ? advice.logOut(endpoint.name) : pin);
    }
  }

  /** Takes note of the provider that has accepted the credentials. */
  async remember(provider: Provider): Promise<void> {
    const { endpoint, context, saved } = this.setup;
    const { id } = provider;
    if (this.#id === id || isSameIssuer(id, endpoint.issuer)) return;
    this.#id = id;
    try {
      await new SharedClient(this.setup, provider).bindSecret(this.#client);
      if ((await saved.read()).client?.issuer !== undefined) return;
      await saved.replace({ client: { client_id: this.grant.id, issuer: id } });
    } catch (error) {
      context.warn(
        `The client's OAuth provider could not be saved, so set oauth_issuer to ${quote(id)}. ${messageOf(error)}`,
      );
    }
  }
}
