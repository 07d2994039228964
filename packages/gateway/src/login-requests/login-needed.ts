import type { JsonObject } from '@toolyard/core';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { failureResult, RpcError } from '../protocol/rpc-error.js';

/**
 * A request that cannot be served until its caller has logged in at a link. Each era has its own way
 * to send a user there. Where neither takes it up, it is an error with the link in its text.
 */
export class LoginNeeded extends RpcError {
  /** The parameters of the URL elicitation. */
  readonly elicitation: JsonObject;
  readonly #facts: JsonObject;

  /** `done` resolves with true once the caller has logged in, and with false if that is not seen. */
  constructor(
    readonly extension: string,
    url: string,
    readonly done: Promise<boolean>,
    /** False when the instance runs, and its server has refused only this request. */
    readonly isDown: boolean,
    /** The tenant whose callers will all use the login, if it is not the caller's alone. */
    sharedWith: string | undefined,
  ) {
    const facts = { code: 'AUTH_REQUIRED', extension, login: true, url };
    const shared = sharedWith ? ` Everybody in "${sharedWith}" will use that account.` : '';
    const message = `The user has to log in to "${extension}" first.${shared} Show the user this link, and try again once they have logged in: ${url}`;
    super(RPC_CODE.internalError, message, facts);
    this.#facts = facts;
    this.elicitation = {
      mode: 'url',
      url,
      message: `Log in to "${extension}" to use it.${shared}`,
    };
  }

  /** The link as text: a result for a call, which a model can read, and else this error. */
  asText(method: string): JsonObject {
    if (method !== 'tools/call') throw this;
    return failureResult(this.message, this.#facts);
  }
}
