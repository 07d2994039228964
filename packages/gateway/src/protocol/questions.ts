import { type Handlers, isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { RPC_CODE } from '@toolyard/mcp/protocol';

/** Something that an extension asks of the client whose request it is serving. */
export interface Question {
  method: string;
  params: JsonObject;
}

/**
 * The `handlers` of a manager that a gateway serves. They tell extensions that they may ask, and
 * refuse whatever cannot be traced to one client's request.
 */
export function gatewayHandlers(): Handlers {
  const refuse = (method: string) => () => {
    throw refusal(
      `${method} is refused, because the gateway cannot tell which client's request caused it. Try again when no other call to this extension is under way.`,
    );
  };
  return {
    elicitation: refuse('elicitation/create'),
    sampling: refuse('sampling/createMessage'),
    roots: () => {
      throw refusal(
        "roots/list is refused, because it cannot be put to one client, or that client's roots would hold for others too. Give the extension its folders in the config.",
      );
    },
  };
}

/** Handlers for one request, which put to its client what that client has said it can answer. */
export function handlersOf(
  capabilities: JsonObject,
  ask: (question: Question) => Promise<JsonObject>,
): Handlers {
  function put(method: string, params: JsonObject, ability: string, part?: string | false) {
    const declared = capabilities[ability];
    if (isJsonObject(declared) && (!part || part in declared)) return ask({ method, params });
    const lacking = part ? `${ability}.${part}` : ability;
    throw refusal(
      `${method} is refused, because the client has not declared the capability "${lacking}".`,
      RPC_CODE.methodNotFound,
    );
  }
  return {
    elicitation: (params) =>
      put('elicitation/create', params, 'elicitation', params.mode === 'url' && 'url'),
    sampling: (params) =>
      put('sampling/createMessage', params, 'sampling', params.tools !== undefined && 'tools'),
    roots: (params) => put('roots/list', params, 'roots'),
  };
}

/** Why a question gets no answer. The extension gets it as a JSON-RPC error. */
export function refusal(message: string, rpcCode?: number): ToolyardError {
  return new ToolyardError('FORBIDDEN', message, { details: { rpcCode } });
}

const MAX_OPEN_QUESTIONS = 1000;

/** Refuses a question to a client that has yet to answer too many. */
export function checkRoomForQuestion(open: number): void {
  if (open >= MAX_OPEN_QUESTIONS)
    throw refusal(`The client has ${MAX_OPEN_QUESTIONS} questions to answer. Ask again later.`);
}
