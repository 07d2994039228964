import { type ConnectContext, messageOf, ToolyardError } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import type { HttpResponse } from '@toolyard/sdk/http';
import type { Endpoint } from '../endpoint.js';
import { credentialsAmong } from '../header-rules.js';
import { discardBody } from '../network/read-body.js';
import type { ServerFetch, ServerRequest } from '../network/server-fetch.js';
import type { Challenge } from './challenge.js';
import { ClientAuthorizer } from './client-authorizer.js';
import { ClientTokens } from './client-tokens.js';
import type { FlowSetup } from './flow-setup.js';
import { logIn, wantScope } from './log-in.js';
import { forHostOnly, loginNeeded } from './login-advice.js';
import { type Refreshed, refresh } from './refresh.js';
import { callerKeysRefused, callHeadersRefused } from './refused-keys.js';
import { tokenChallengeOf } from './token-challenge.js';

/** How long closing waits for a refresh, whose rotated token would otherwise be lost. */
const REFRESH_GRACE_MS = 3000;

interface AuthorizerOptions {
  endpoint: Endpoint;
  context: ConnectContext;
  flows: FlowSetup;
  anonymous: ServerFetch;
}

/** Sends requests with an access token, and gets another when the server turns one away. */
export class Authorizer {
  #token: string | undefined;
  #challenged = 0;
  #refreshing: Promise<Refreshed> | undefined;
  #loggingIn: Promise<string> | undefined;
  /** Takes the place of a user's login, for `grant: client_credentials`. */
  readonly #client: ClientAuthorizer | undefined;

  constructor(private readonly options: AuthorizerOptions) {
    const { endpoint, flows, anonymous, context } = options;
    this.#client =
      endpoint.grant &&
      new ClientAuthorizer(new ClientTokens(flows, endpoint.grant), anonymous, context);
    options.context.defer(async () => {
      if (this.#refreshing) await settlesWithin(REFRESH_GRACE_MS, this.#refreshing);
    });
  }

  /** True while a token is being fetched, which is time that the server is not to blame for. */
  get busy(): boolean {
    return this.#client?.busy ?? this.#challenged > 0;
  }

  /** Takes up the saved token. A store that fails stops only a server that asks for a token. */
  async load(): Promise<void> {
    if (this.#client) return this.#client.load();
    const { endpoint, flows, context } = this.options;
    if (endpoint.headers.authorization !== undefined) return;
    try {
      this.#token = (await flows.saved.take()).tokens?.access_token;
    } catch (error) {
      context.log({ level: 'warning', message: `No saved login is used: ${messageOf(error)}` });
    }
  }

  /** A request that the server refuses for its token has not run, so it is safe to send again. */
  async fetch(request: ServerRequest, quiet: boolean): Promise<HttpResponse> {
    if (request.callHeaders?.authorization !== undefined) return this.#withOwnToken(request);
    if (this.#client) {
      return this.#client.fetch(request, (challenge) => this.#refusedKey(request, challenge));
    }
    const tried = new Set<Remedy>();
    for (;;) {
      if (this.options.flows.saved.isTakenBack()) this.#token = undefined;
      const token = this.#token;
      const response = await this.options.anonymous(request, token);
      const challenge = tokenChallengeOf(response);
      if (!challenge) return response;
      const refusedKey = token === undefined && this.#refusedKey(request, challenge);
      this.#challenged++;
      try {
        await discardBody(response);
        if (refusedKey && !(await this.#hasLogin())) throw refusedKey;
        await this.#remedy(token, challenge, tried, quiet);
      } catch (error) {
        if (error === refusedKey) throw error;
        const message = `Cannot get a token: ${messageOf(error)}`;
        throw forHostOnly(
          error instanceof ToolyardError
            ? error
            : new ToolyardError('UNAVAILABLE', message, { cause: error }),
          this.options,
        );
      } finally {
        this.#challenged--;
      }
    }
  }

  /** A call's own token says nothing about the connection's, which is neither sent nor renewed. */
  async #withOwnToken(request: ServerRequest): Promise<HttpResponse> {
    const response = await this.options.anonymous(request);
    const challenge = tokenChallengeOf(response);
    if (!challenge) return response;
    await discardBody(response);
    throw callHeadersRefused(['Authorization'], challenge);
  }

  /** The error for a request that had a key of the call's or of the caller's own. */
  #refusedKey({ callHeaders = {} }: ServerRequest, challenge: Challenge) {
    const ofCall = credentialsAmong(callHeaders);
    if (ofCall.length > 0) return callHeadersRefused(ofCall, challenge);
    const ofCaller = this.options.endpoint.callerKeys.server;
    return ofCaller.length > 0 ? callerKeysRefused(ofCaller, challenge) : undefined;
  }

  /** Whether the entry uses OAuth beside its keys, so that a challenge may be about that. */
  async #hasLogin(): Promise<boolean> {
    const { endpoint, flows } = this.options;
    if (endpoint.headers.authorization !== undefined) return false;
    return endpoint.clientId !== undefined || (await flows.saved.take()).client !== undefined;
  }

  /** Tries the cheapest way to another token that this request has not tried yet. */
  async #remedy(
    refused: string | undefined,
    challenge: Challenge,
    tried: Set<Remedy>,
    quiet: boolean,
  ): Promise<void> {
    const { endpoint, flows, context } = this.options;
    const needsScope = challenge.error === 'insufficient_scope';
    const attempt = (remedy: Remedy) => !tried.has(remedy) && Boolean(tried.add(remedy));
    if (endpoint.headers.authorization !== undefined) {
      throw new ToolyardError(
        needsScope ? 'FORBIDDEN' : 'AUTH_REQUIRED',
        'The server refused the configured Authorization header. Check its token and what that ' +
          'may do, or remove the header to log in with OAuth.',
      );
    }
    const newest = (await flows.saved.take()).tokens?.access_token;
    if (newest !== undefined && newest !== refused && attempt('saved')) {
      this.#token = newest;
      return;
    }
    let failure: string | undefined;
    if (!needsScope && refused !== undefined && attempt('refresh')) {
      this.#refreshing ??= refresh(flows, refused, challenge).finally(() => {
        this.#refreshing = undefined;
      });
      ({ token: this.#token, failure } = await this.#refreshing);
      if (this.#token !== undefined) return;
    }
    if (needsScope && !quiet) await wantScope(flows, challenge.scope);
    const { oauth } = flows;
    if (quiet || context.unattended || !oauth) throw loginNeeded(flows, challenge, failure);
    if (!attempt(needsScope ? 'step-up' : 'login')) {
      throw new ToolyardError(
        needsScope ? 'FORBIDDEN' : 'AUTH_REQUIRED',
        `The server refuses the token of a new login too${needsScope ? ', for its scope' : ''}. ` +
          `Check that the account has access, and ${needsScope ? 'scopes' : 'scopes and oauth_resource'}.`,
      );
    }
    this.#loggingIn ??= logIn(flows, challenge, oauth).finally(() => {
      this.#loggingIn = undefined;
    });
    this.#token = await this.#loggingIn;
  }
}

type Remedy = 'saved' | 'refresh' | 'login' | 'step-up';
