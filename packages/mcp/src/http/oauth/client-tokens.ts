import { messageOf, ToolyardError } from '@toolyard/core';
import type { ClientGrant } from '../endpoint.js';
import type { Challenge } from './challenge.js';
import { assertionSigner } from './client-assertion.js';
import { discover } from './discovery.js';
import type { FlowSetup } from './flow-setup.js';
import { withCallerMessage } from './login-advice.js';
import { OwnProvider } from './own-provider.js';
import { textOf, wordsOf } from './provider-client.js';
import { cannotLogIn, explain, quote, Refusal } from './refusal.js';
import { requestTokens, type TokenRequest } from './token-request.js';

/** An access token of the client's own. */
export interface Issued {
  value: string;
  /** Absent if the provider does not say. */
  lifetimeMs: number | undefined;
  /** The scopes that were asked for. */
  scopes: string[];
}

/** Gets tokens by the grant `client_credentials`. Its errors are worded for whoever owns the client. */
export class ClientTokens {
  readonly #provider: OwnProvider;
  #method: string | undefined;

  constructor(
    private readonly setup: FlowSetup,
    private readonly grant: ClientGrant,
  ) {
    this.#provider = new OwnProvider(setup, grant);
  }

  /** Throws if the secret or key is missing or unfit. It sends nothing. */
  async check(): Promise<void> {
    await this.#credentials();
  }

  /** Asks for the `wider` scopes if there are any, and else for those of the entry or the server. */
  async request(challenge: Challenge, wider: string | undefined): Promise<Issued> {
    const credentials = await this.#credentials();
    try {
      const discovered = await discover(this.setup, challenge);
      await this.#provider.require(discovered);
      const { provider, resource } = discovered;
      const chosen = wider ?? this.setup.endpoint.scope;
      const attempt = async (scope: string | undefined): Promise<Issued> => {
        try {
          const form = { grant_type: 'client_credentials', scope, resource };
          const request = { ...credentials, provider, form, scope, step: 'to give a token' };
          const { tokens, client, lifetimeMs } = await requestTokens(this.setup, request);
          this.#method = textOf(client.token_endpoint_auth_method);
          await this.#provider.remember(provider);
          return { value: tokens.access_token, lifetimeMs, scopes: wordsOf(scope) ?? [] };
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          // A server lists all its scopes, of which a client may have only some by default.
          if (error.about === 'scope' && scope && !chosen) return attempt(undefined);
          throw this.#refused(error, { resource, scope });
        }
      };
      return await attempt(chosen ?? challenge.scope ?? discovered.scope);
    } catch (error) {
      if (error instanceof ToolyardError) throw error.details?.refused ? error : forHost(error);
      const message = `Cannot get a token: ${messageOf(error)}`;
      throw forHost(new ToolyardError('UNAVAILABLE', message, { cause: error }));
    }
  }

  /** The error for a server that turns away a token which the provider has just given. */
  notAccepted(): ToolyardError {
    const lead =
      'The server refuses a new token of the client too. Check that the client has access';
    return (
      this.#callersOwn(`${lead}.`) ??
      forHost(cannotLogIn(`${lead}, and scopes and oauth_resource.`))
    );
  }

  /** They are read for each token, so that a rotated secret is used. */
  async #credentials(): Promise<Pick<TokenRequest, 'client' | 'sign'>> {
    const { id, field, name } = this.grant;
    const saved = (await this.setup.context.secret(name))?.trim();
    const client = { client_id: id, token_endpoint_auth_method: this.#method };
    if (saved && field === 'client_secret_key') {
      this.setup.context.conceal(saved);
      return { client: { ...client, client_secret: saved } };
    }
    const sign = saved
      ? await assertionSigner(saved, this.grant)
      : 'is not set. Export it, or save it as a secret.';
    if (typeof sign !== 'string') return { client, sign };
    throw (
      (saved && this.#callersOwn(`The private key ${sign}`)) ||
      forHost(new ToolyardError('CONFIG_INVALID', `${field} names ${name}, which ${sign}`))
    );
  }

  #refused(refusal: Refusal, sent: { resource?: string; scope?: string }): ToolyardError {
    const { about, code, description } = refusal;
    const isGrant = /^(unauthorized_client|unsupported_grant_type)$/.test(code);
    if (!isGrant && about !== 'client' && about !== 'user' && about !== 'grant') {
      const error = cannotLogIn(explain(refusal, this.setup, sent));
      return about === 'scope' ? new ToolyardError('FORBIDDEN', error.message) : error;
    }
    const said = quote([code, description].filter(Boolean).join(': '));
    const allow = isGrant ? ' It must allow the client the grant client_credentials.' : '';
    const lead = `The OAuth provider refused the client (${said}).${allow}`;
    const fields =
      this.grant.field === 'client_secret_key'
        ? 'client_id and client_secret_key'
        : "client_id, private_key_key, private_key_id and this machine's clock";
    return this.#callersOwn(lead) ?? cannotLogIn(`${lead} Check ${fields}.`);
  }

  #callersOwn(lead: string): ToolyardError | undefined {
    const refused = this.setup.endpoint.callerKeys.client;
    if (refused.length === 0) return undefined;
    const message = `${lead} Check your credential ${refused.join(' and ')}.`;
    return new ToolyardError('AUTH_REQUIRED', message, { details: { refused } });
  }
}

/** The same error, of which a caller hears neither the provider's words nor the host's remedies. */
export function forHost(error: ToolyardError): ToolyardError {
  const advice = error.code === 'UNAVAILABLE' ? 'Try again later.' : 'Tell whoever runs the host.';
  const callerMessage = `The host cannot get a token that the server accepts for this. ${advice}`;
  return withCallerMessage(error, callerMessage);
}
