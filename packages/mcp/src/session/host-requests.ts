import {
  type CallContext,
  type ConnectContext,
  isJsonObject,
  type JsonObject,
  ToolyardError,
} from '@toolyard/core';
import { copyExactNumber, keepExactNumbers } from '@toolyard/core/json';
import { RPC_CODE } from '../protocol/error-codes.js';

type HostHandlers = ConnectContext['handlers'];

/** The client capabilities: one for each handler that the host gave. */
export function capabilitiesOf(handlers: HostHandlers): JsonObject {
  // A bare `elicitation` means forms in every revision, and strict old servers refuse more.
  return {
    ...(handlers.elicitation && { elicitation: {} }),
    ...(handlers.sampling && { sampling: {} }),
    ...(handlers.roots && { roots: {} }),
  };
}

/** Answers a server's request, whether it came as a message or inside an `input_required`. */
export async function askHost(
  handlers: HostHandlers,
  { method, params }: { method?: unknown; params?: unknown },
  call: CallContext | undefined,
): Promise<JsonObject> {
  const request = isJsonObject(params) ? params : {};
  if (method === 'ping') return {};
  if (method === 'roots/list' && handlers.roots) return handlers.roots(request, call);
  if (method === 'sampling/createMessage' && handlers.sampling) {
    return handlers.sampling(request, call);
  }
  if (method === 'elicitation/create' && handlers.elicitation) {
    return withDefaults(await handlers.elicitation(request, call), request.requestedSchema);
  }
  throw new ToolyardError(
    'PROTOCOL',
    `The server asked for ${method}, for which the host has no handler. Give the manager one in \`handlers\`.`,
    { details: { rpcCode: RPC_CODE.methodNotFound } },
  );
}

/** Fills the fields of an accepted form that were left out and have a default. */
function withDefaults(answer: JsonObject, schema: unknown): JsonObject {
  if (answer.action !== 'accept' || !isJsonObject(schema) || !isJsonObject(schema.properties)) {
    return answer;
  }
  const defaults = Object.entries(schema.properties).flatMap(([name, field]) =>
    isJsonObject(field) && field.default !== undefined ? [[name, field.default] as const] : [],
  );
  if (defaults.length === 0) return answer;
  const given = isJsonObject(answer.content) ? answer.content : {};
  const content = { ...Object.fromEntries(defaults), ...given };
  for (const [name] of defaults)
    if (!(name in given)) copyExactNumber(schema.properties[name], 'default', content, name);
  return keepExactNumbers(answer, { ...answer, content });
}
