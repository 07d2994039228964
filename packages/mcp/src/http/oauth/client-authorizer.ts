import { type ConnectContext, messageOf, ToolyardError } from '@toolyard/core';
import { askedWaitMs } from '@toolyard/core/timing';
import type { HttpResponse } from '@toolyard/sdk/http';
import { discardBody } from '../network/read-body.js';
import type { ServerFetch, ServerRequest } from '../network/server-fetch.js';
import type { Challenge } from './challenge.js';
import { type ClientTokens, forHost, type Issued } from './client-tokens.js';
import { wordsOf } from './provider-client.js';
import { tokenChallengeOf } from './token-challenge.js';

/** A token is renewed in the last fifth of its life, and at most this long before its end. */
const EARLIEST_RENEWAL_MS = 60_000;
/** How long a failure is repeated without asking the provider, unless that names a time. */
const PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;

/** The error for a key that went with the token, if there was one, and is the likelier to be wrong. */
type RefusedKey = (challenge: Challenge) => ToolyardError | undefined;

interface Token extends Issued {
  issuedAt: number;
  /** Counted from when it was asked for, since its answer may have been long on the way. */
  expiresAt: number;
  wasAccepted: boolean;
}

/** Sends requests with a token of the client's own, which it keeps in memory and renews. */
export class ClientAuthorizer {
  #token: Token | undefined;
  /** The latest challenge for a token, which says where the provider is. */
  #challenge: Challenge = {};
  /** The scopes to ask for, once the server has wanted more than the first token had. */
  #wider: string | undefined;
  #fetching: { wider: string | undefined; token: Promise<Token> } | undefined;
  #failure: { wider: string | undefined; error: unknown; until: number } | undefined;

  constructor(
    private readonly tokens: ClientTokens,
    private readonly anonymous: ServerFetch,
    private readonly context: ConnectContext,
  ) {}

  get busy(): boolean {
    return this.#fetching !== undefined;
  }

  load(): Promise<void> {
    return this.tokens.check();
  }

  /** A refused request has not run. It is sent again once for a new token, and once for more scope. */
  async fetch(request: ServerRequest, refusedKey: RefusedKey): Promise<HttpResponse> {
    const tried = new Set<boolean>();
    for (let token = await this.#current(); ; ) {
      const response = await this.anonymous(request, token?.value);
      const challenge = tokenChallengeOf(response);
      if (!challenge) {
        if (token) token.wasAccepted = true;
        return response;
      }
      await discardBody(response);
      const needsScope = token !== undefined && challenge.error === 'insufficient_scope';
      if (needsScope && tried.has(needsScope)) throw tooNarrow(challenge);
      if (!needsScope && (tried.has(needsScope) || this.#isUntried(token))) {
        throw refusedKey(challenge) ?? this.tokens.notAccepted();
      }
      tried.add(needsScope);
      token = await (token && needsScope
        ? this.#widen(token, challenge)
        : this.#replace(token, challenge));
    }
  }

  /** Requests go on with a token that is about to expire while its successor is fetched. */
  async #current(): Promise<Token | undefined> {
    const token = this.#token;
    if (!token?.lifetimeMs) return token;
    const leftMs = token.expiresAt - Date.now();
    if (leftMs <= 0) {
      const next = await this.#obtain(this.#wider);
      return next.expiresAt > Date.now() ? next : this.#obtain(this.#wider);
    }
    const isDue = leftMs < Math.min(token.lifetimeMs / 5, EARLIEST_RENEWAL_MS);
    if (isDue && !this.#fetching && !this.#isPaused(this.#wider)) {
      this.#obtain(this.#wider).catch((error) => {
        const message = `The token could not be renewed yet. ${messageOf(error)}`;
        this.context.log({ level: 'warning', message });
      });
    }
    return token;
  }

  /** Another token would fare no better than one that has only just been given. */
  #isUntried(token: Token | undefined): boolean {
    if (!token || token !== this.#token) return false;
    return !token.wasAccepted && Date.now() - token.issuedAt < PAUSE_MS;
  }

  async #replace(refused: Token | undefined, challenge: Challenge): Promise<Token> {
    if (this.#token && this.#token !== refused) return this.#token;
    this.#challenge = challenge;
    return this.#obtain(this.#wider);
  }

  async #widen(refused: Token, challenge: Challenge): Promise<Token> {
    refused.wasAccepted = true;
    const newest = this.#token ?? refused;
    const scopes = new Set([...newest.scopes, ...(wordsOf(challenge.scope) ?? [])]);
    if (scopes.size > newest.scopes.length) return this.#obtain([...scopes].join(' '));
    if (newest === refused) throw tooNarrow(challenge);
    return newest;
  }

  /** One token is fetched at a time, for all who need it. */
  async #obtain(wider: string | undefined): Promise<Token> {
    while (this.#fetching && this.#fetching.wider !== wider) {
      await Promise.allSettled([this.#fetching.token]);
    }
    if (this.#isPaused(wider)) throw this.#failure?.error;
    this.#fetching ??= { wider, token: this.#request(wider) };
    return this.#fetching.token;
  }

  async #request(wider: string | undefined): Promise<Token> {
    try {
      const askedAt = Date.now();
      const issued = await this.tokens.request(this.#challenge, wider);
      const expiresAt = askedAt + (issued.lifetimeMs ?? Infinity);
      this.#token = { ...issued, issuedAt: Date.now(), expiresAt, wasAccepted: false };
      this.#wider = wider;
      return this.#token;
    } catch (error) {
      // A little less than was asked, so that whoever waits just that long is not turned away.
      const pauseMs = Math.min((askedWaitMs(error) ?? PAUSE_MS) - 20, LONGEST_PAUSE_MS);
      this.#failure = { wider, error, until: Date.now() + pauseMs };
      throw error;
    } finally {
      this.#fetching = undefined;
    }
  }

  #isPaused(wider: string | undefined): boolean {
    const failure = this.#failure;
    return failure !== undefined && failure.wider === wider && Date.now() < failure.until;
  }
}

function tooNarrow({ scope }: Challenge): ToolyardError {
  const message = `The server needs more access (${scope ?? 'no scope named'}) than the provider gives the client. Allow it that scope there.`;
  return forHost(new ToolyardError('FORBIDDEN', message));
}
