import { isJsonObject, type JsonObject, type Relay, type RequestOptions } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { APPS, META, MODERN_REVISION, RPC_CODE, TASKS_EXTENSION } from '@toolyard/mcp/protocol';
import { CAPABILITIES, type ClientRequest } from '../protocol/messages.js';
import { metaToPassOn } from '../protocol/params.js';
import { reportLog, reportProgress } from '../protocol/reports.js';
import { RpcError } from '../protocol/rpc-error.js';
import { capabilitiesToPassOn } from '../questions/capabilities.js';
import type { Asked } from '../questions/fit-question.js';
import { handlersOf } from '../questions/handlers.js';
import type { Service } from '../service.js';
import { fitInputRequests } from './input-requests.js';
import { listen } from './listen.js';
import { withLoginRounds } from './login-rounds.js';
import { MultiRoundCall } from './multi-round-call.js';
import { isOwnState, unescapeState } from './request-state.js';

const MAY_NEED_INPUT = ['tools/call', 'prompts/get', 'resources/read'];
const CACHEABLE = [
  'server/discover',
  'tools/list',
  'prompts/list',
  'resources/list',
  'resources/templates/list',
  'resources/read',
];

/** Serves a request of MCP 2026-07-28, which says all about itself. */
export async function serveModern(service: Service, request: ClientRequest): Promise<JsonObject> {
  const client = {
    capabilities: capabilitiesOf(request),
    revision: MODERN_REVISION,
    repairs: service.repairs,
  };
  const result = await route(service, request, client);
  const own = service.resultMeta;
  const _meta = isJsonObject(result._meta) ? { ...result._meta, ...own } : own;
  const { resultType, requestState } = result;
  if (resultType === 'input_required') {
    const inputRequests = fitInputRequests(result.inputRequests, client);
    return { resultType, inputRequests, requestState, _meta };
  }
  if (resultType === 'task') return { ...result, _meta };
  const complete = { ...result, resultType: 'complete', _meta };
  // What a caller may see depends on who it is.
  return keepExactNumbers(
    result,
    CACHEABLE.includes(request.method)
      ? { ttlMs: 0, ...complete, cacheScope: 'private' }
      : complete,
  );
}

function capabilitiesOf({ meta }: ClientRequest): JsonObject {
  const requested = meta?.[META.protocolVersion];
  const declared = meta?.[META.clientCapabilities];
  if (typeof requested !== 'string' || !isJsonObject(declared)) {
    throw new RpcError(
      RPC_CODE.invalidParams,
      `The request's _meta needs "${META.protocolVersion}" and "${META.clientCapabilities}".`,
    );
  }
  if (requested !== MODERN_REVISION) {
    const message = `Unsupported protocol version. Use ${MODERN_REVISION}, or begin with initialize for an earlier one.`;
    throw new RpcError(RPC_CODE.unsupportedVersion, message, {
      supported: [MODERN_REVISION],
      requested,
    });
  }
  return capabilitiesToPassOn(declared, MODERN_REVISION);
}

function route(service: Service, request: ClientRequest, client: Asked): Promise<JsonObject> {
  const { method } = request;
  if (method === 'server/discover') return discover(service, request);
  if (method === 'subscriptions/listen') return listen(service, request);
  if (!MAY_NEED_INPUT.includes(method)) {
    const aboutTask = service.taskStarts.areOffered && service.modernTasks.serve(request);
    return aboutTask || service.methods.run(request, optionsOf(request));
  }
  const { capabilities } = client;
  return withLoginRounds(service, request, { capabilities, given: roundOf(request) }, (round) =>
    runRound(service, request, client, round),
  );
}

function optionsOf({ caller, session, controller, meta }: ClientRequest): RequestOptions {
  return { caller, session, signal: controller.signal, meta: metaToPassOn(meta) };
}

function runRound(
  service: Service,
  request: ClientRequest,
  client: Asked,
  round: NonNullable<Relay['round']>,
): Promise<JsonObject> {
  if (round.requestState !== undefined && isOwnState(round.requestState)) {
    return service.held.resume(round.requestState, request, round.inputResponses ?? {});
  }
  round.requestState &&= unescapeState(round.requestState);
  const call = new MultiRoundCall(request, (waiting) => service.held.hold(waiting));
  // One literal: V8 keeps a function that is assigned to a member, and so the request, until a full collection.
  const options: RequestOptions = {
    caller: request.caller,
    session: request.session,
    signal: request.controller.signal,
    meta: metaToPassOn(request.meta),
    relay: { capabilities: client.capabilities, round, shared: request.shared },
    handlers: handlersOf(client, (question) => call.ask(question)),
    onProgress: (progress) => call.request && reportProgress(call.request, progress),
    onLog: (entry) =>
      call.request && reportLog(call.request.send, entry, call.request.meta?.[META.logLevel]),
  };
  return call.begin(() => service.methods.run(request, options));
}

function roundOf({
  params: { inputResponses, requestState },
}: ClientRequest): NonNullable<Relay['round']> {
  const hasAnswers =
    isJsonObject(inputResponses) && Object.values(inputResponses).every(isJsonObject);
  if (
    (hasAnswers || inputResponses === undefined) &&
    (typeof requestState === 'string' || requestState === undefined)
  ) {
    return {
      ...(hasAnswers && { inputResponses }),
      ...(requestState !== undefined && { requestState }),
    };
  }
  throw new RpcError(
    RPC_CODE.invalidParams,
    '"inputResponses" must be an object of objects, and "requestState" the string that was given.',
  );
}

async function discover(service: Service, request: ClientRequest): Promise<JsonObject> {
  const tasks = service.taskStarts.areOffered && { [TASKS_EXTENSION]: {} };
  return {
    supportedVersions: [MODERN_REVISION],
    capabilities: { ...CAPABILITIES, extensions: { [APPS.id]: {}, ...tasks } },
    instructions: await service.instructions(request),
  };
}
