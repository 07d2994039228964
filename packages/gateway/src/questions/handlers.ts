import type { Handler, Handlers, JsonObject } from '@toolyard/core';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { type ClientCapability, declarationOf } from './capabilities.js';
import { type Asked, fitQuestion, lackedFor } from './fit-question.js';
import { type Question, refusal } from './question.js';

/** Options of `gatewayHandlers`. */
export interface GatewayHandlersOptions {
  /** What extensions are told at their start that clients can answer. Default: forms, sampling, roots and apps. */
  capabilities?: readonly ClientCapability[] | undefined;
}

/**
 * The `handlers` of a manager that a gateway serves to several clients. They tell extensions that
 * they may ask, and refuse whatever cannot be traced to one client's request.
 */
export function gatewayHandlers(options: GatewayHandlersOptions = {}): Handlers {
  const { capabilities = ['elicitation', 'sampling', 'roots', 'apps'] } = options;
  return {
    ...handlersThat(({ method }) => {
      throw refusal(
        method === 'roots/list'
          ? "roots/list is refused, because it cannot be put to one client, or that client's roots would hold for others too. Give the extension its folders in the config."
          : `${method} is refused, because the gateway cannot tell which client's request caused it. Try again when no other call to this extension is under way.`,
      );
    }),
    // A request's own handler is used only in place of one of these.
    elicitationComplete: () => undefined,
    capabilities: declarationOf(capabilities),
  };
}

/** Handlers that put to a client what it has said it can answer, in the form that its revision has. */
export function handlersOf(
  client: Asked,
  ask: (question: Question) => Promise<JsonObject>,
): Handlers {
  return handlersThat((question) => put(question, client, ask));
}

/** Resolves with a client's answer to one question. */
export async function put(
  question: Question,
  client: Asked,
  ask: (question: Question) => Promise<JsonObject>,
): Promise<JsonObject> {
  checkDeclared(question, client.capabilities);
  const { readAnswer, ...fitted } = fitQuestion(question, client);
  const answer = await ask(fitted);
  return readAnswer ? readAnswer(answer) : answer;
}

/** Refuses a question that needs more than these capabilities. */
export function checkDeclared(question: Question, capabilities: JsonObject): void {
  const lacking = lackedFor(question, capabilities);
  if (!lacking) return;
  throw refusal(
    `${question.method} is refused, because the client has not declared the capability "${lacking}".`,
    RPC_CODE.methodNotFound,
  );
}

/** Handlers that all hand their question to one function. */
export function handlersThat(
  answer: (question: Question, extension: string) => Promise<JsonObject>,
): Handlers {
  const asking =
    (method: string): Handler =>
    (params, { extension }) =>
      answer({ method, params }, extension);
  return {
    elicitation: asking('elicitation/create'),
    sampling: asking('sampling/createMessage'),
    roots: asking('roots/list'),
  };
}
