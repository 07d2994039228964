import type { JsonObject } from '@toolyard/core';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { failureResult, RpcError } from '../protocol/rpc-error.js';

/**
 * A request that cannot be served until its caller has logged in at a link. Each era has its own way
 * to send a user there. Where neither takes it up, it is an error with the link in its text.
 */
export class LoginNeeded extends RpcError {
  readonly #facts: JsonObject;

  /** `done` resolves with true once the caller has logged in, and with false if that is not seen. */
  constructor(
    readonly extension: string,
    readonly url: string,
    readonly done: Promise<boolean>,
    /** False when the instance runs, and its server has refused only this request. */
    readonly isDown: boolean,
  ) {
    const facts = { code: 'AUTH_REQUIRED', extension, login: true, url };
    const message = `The user has to log in to "${extension}" first. Show the user this link, and try again once they have logged in: ${url}`;
    super(RPC_CODE.internalError, message, facts);
    this.#facts = facts;
  }

  /** The parameters of the URL elicitation. */
  get elicitation(): JsonObject {
    return { mode: 'url', url: this.url, message: `Log in to "${this.extension}" to use it.` };
  }

  /** The link as text: a result for a call, which a model can read, and else this error. */
  asText(method: string): JsonObject {
    if (method !== 'tools/call') throw this;
    return failureResult(this.message, this.#facts);
  }
}
