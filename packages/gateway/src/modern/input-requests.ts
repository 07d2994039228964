import { isJsonObject, type JsonObject } from '@toolyard/core';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { RpcError } from '../protocol/rpc-error.js';
import { declarationOf } from '../questions/capabilities.js';
import { type Asked, fitQuestion, lackedFor } from '../questions/fit-question.js';

/** The questions of a result that needs input, which an extension may have written itself. */
export function fitInputRequests(given: unknown, client: Asked): JsonObject | undefined {
  if (!isJsonObject(given)) return undefined;
  const fitted = Object.entries(given).map(([key, request]) => {
    const { method, params }: JsonObject = isJsonObject(request) ? request : {};
    const question = { method: String(method), params: isJsonObject(params) ? params : {} };
    const lacking = lackedFor(question, client.capabilities);
    if (lacking) {
      throw new RpcError(
        RPC_CODE.missingCapability,
        `The extension needs ${question.method}, but the client has not declared the capability "${lacking}".`,
        { requiredCapabilities: declarationOf([lacking]) },
      );
    }
    return [key, { ...question, params: fitQuestion(question, client).params }];
  });
  return Object.fromEntries(fitted);
}
