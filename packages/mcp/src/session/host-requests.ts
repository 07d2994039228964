import {
  type CallContext,
  type ConnectContext,
  isJsonObject,
  type JsonObject,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { RPC_CODE } from '../protocol/error-codes.js';
import { withoutNullMembers } from './absent-nulls.js';
import { fitElicited, fitSampled } from './fit-answer.js';

const ABILITIES = ['elicitation', 'sampling', 'roots'] as const;
/** Each keeps its call alive. The notice is optional, so clients do without those that are lost. */
const MAX_OPEN_VISITS = 100;

/** What one server may ask of the host, whether in a message or inside an `input_required`. */
export class HostRequests {
  /** The client capabilities: what the host declares of the handlers that it gave. */
  readonly capabilities: JsonObject;
  /** Whether the server's latest request for roots was given any, if it has made one. */
  gotRoots: Promise<boolean> | undefined;
  /** The call of each URL elicitation whose end has not been reported, by its id. */
  readonly #visits = new Map<unknown, CallContext | undefined>();

  constructor(
    private readonly context: ConnectContext,
    private readonly revision: () => string,
  ) {
    const { handlers, clientCapabilities: declared } = context;
    const offered = ABILITIES.filter((name) => handlers[name] && (!declared || declared[name]));
    this.capabilities = Object.fromEntries(offered.map((name) => [name, declared?.[name] ?? {}]));
    // Extensions of the protocol, such as MCP Apps, need no handler.
    if (isJsonObject(declared?.extensions)) this.capabilities.extensions = declared.extensions;
  }

  /** Resolves with the host's answer, in the form that the server's revision has for it. */
  async ask(
    { method, params }: { method?: unknown; params?: unknown },
    call: CallContext | undefined,
  ): Promise<JsonObject> {
    const { roots, sampling, elicitation } = this.context.handlers;
    const request = readQuestion(params);
    if (method === 'ping') return {};
    if (method === 'roots/list' && roots) {
      const answer = roots(request, call);
      this.gotRoots = answer.then(
        (given) => isJsonObject(given) && Array.isArray(given.roots) && given.roots.length > 0,
        () => false,
      );
      return { roots: [], ...withoutNullMembers(await answer) };
    }
    if (method === 'sampling/createMessage' && sampling)
      return fitSampled(await sampling(request, call), request, this.revision());
    if (method === 'elicitation/create' && elicitation) {
      if (request.mode === 'url') this.expectVisit(request.elicitationId, call);
      return fitElicited(await elicitation(request, call), request);
    }
    throw new ToolyardError(
      'PROTOCOL',
      `The server asked for ${method}, for which the host has no handler. Give the manager one in \`handlers\`.`,
      { details: { rpcCode: RPC_CODE.methodNotFound } },
    );
  }

  /** Notes for whom a URL is meant, since its end is reported later and must reach no one else. */
  expectVisit(elicitationId: unknown, call: CallContext | undefined): void {
    if (typeof elicitationId !== 'string') return;
    this.#visits.set(elicitationId, call);
    const [oldest] = this.#visits.keys();
    if (this.#visits.size > MAX_OPEN_VISITS) this.#visits.delete(oldest);
  }

  /** Tells whoever was sent to a URL that the work there is done. */
  endVisit(elicitationId: unknown): void {
    const { context } = this;
    const call = this.#visits.get(elicitationId);
    if (!this.#visits.delete(elicitationId)) return;
    context.handlers
      .elicitationComplete?.({ elicitationId }, call)
      .catch((error) => context.warn(`The elicitationComplete handler threw: ${messageOf(error)}`));
  }
}

/** A question's parameters, with null taken for absent. The schemas of a form's fields are data. */
export function readQuestion(params: unknown): JsonObject {
  const request = isJsonObject(params) ? withoutNullMembers(params) : {};
  const { requestedSchema: form } = request;
  // Without a mode it would be taken for an empty form, and accepted by a user who never saw the URL.
  if (form === undefined && typeof request.url === 'string') return { mode: 'url', ...request };
  if (!isJsonObject(form)) return request;
  return keepExactNumbers(request, { ...request, requestedSchema: withoutNullMembers(form) });
}
