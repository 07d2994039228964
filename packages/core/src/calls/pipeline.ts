import { errorFor } from '../caller-error.js';
import type { Route } from '../catalog/catalog.js';
import type { JsonObject, Next, ToolResult } from '../contract/index.js';
import type { Core } from '../core.js';
import { keepExactNumbers } from '../json/keep-exact-numbers.js';
import { isJsonObject } from '../json-object.js';
import { Audience } from '../lifecycle/audience.js';
import type { Connection } from '../lifecycle/connection.js';
import { downError, outageError } from '../lifecycle/down-errors.js';
import type { Instance } from '../lifecycle/instance.js';
import { isDown } from '../lifecycle/state.js';
import { Call, RoutedCall } from '../requests/call.js';
import type { Request } from '../requests/requests.js';
import { routeTo } from '../requests/route-to.js';
import { asToolyardError, ToolyardError } from '../toolyard-error.js';
import { attempt } from './attempt.js';
import { checkResult, trimResult } from './results.js';
import { findRoute, instanceOf, isFinal, lookUp, queryBehind } from './route.js';

type Asked = { name: string; args: unknown; meta: JsonObject | undefined; redirected: boolean };

/** A request that has found its route. */
interface Routed {
  readonly core: Core;
  readonly request: Request;
  readonly audience: Audience;
  readonly route: Route;
  /** The connection that was serving at that time. */
  readonly connection: Connection | undefined;
  /** True when middleware chose the name, which may then be that of a hidden tool. */
  readonly redirected: boolean;
  /** The instance that routing waited for. If its start failed, the first send does not try again. */
  awaited: Instance | undefined;
}

/** Takes a call from its name to its extension: route, guards, middleware from `position` on, send. */
export async function runPipeline(
  core: Core,
  request: Request,
  { name, args, meta, redirected }: Asked,
  position: number,
): Promise<ToolResult> {
  if (!isJsonObject(args))
    throw new ToolyardError('INVALID_ARGUMENTS', `The arguments of "${name}" must be an object.`);

  request.lifetime.throwIfAborted();
  const { caller, toolFilter, prepareArgs, headers } = request.options;
  const audience = new Audience(core.registry, request.options, request.conversation);
  request.conversation = audience.conversation;
  const { facade } = request.parts;
  const asked = { name, audience, redirected, toolFilter };
  const query = facade && !redirected ? queryBehind(facade, asked) : asked;
  let known = lookUp(query);
  const checking = known && instanceOf(audience, known)?.hooks?.beforeUse();
  if (checking) {
    await checking;
    known = lookUp(query);
  }
  const final = known && isFinal(audience, known) ? known : undefined;
  const route = final ?? (await findRoute(core, query));
  const instance = instanceOf(audience, route);
  const awaited = final ? undefined : instance;
  const { connection, services = core.services } = instance ?? {};
  const routed = { core, request, audience, route, redirected, connection, awaited };
  const { extension } = route.tool;
  if (headers && request.tool && request.tool.extension !== extension) {
    const message = `The call has headers for "${request.tool.extension}", so it is not sent to "${extension}".`;
    throw new ToolyardError('FORBIDDEN', message);
  }
  request.tool = route.tool;
  routeTo(request, extension, services);
  const prepared = redirected
    ? undefined
    : prepareArgs?.(args, facade?.show(route.tool) ?? route.tool);
  if (prepared) request.prepared = prepared;
  const call = new RoutedCall(request, route.tool, prepared ?? args, meta);

  // From here on the call is in flight, and a drain waits for it.
  if (routed.connection) request.lifetime.onEnd(routed.connection.hold());
  // Only what is not at hand is awaited, so that a caller can reuse its arguments for the next call.
  const { guards } = core.services.parts;
  if (guards.some((guard) => guard.list)) {
    const { views } = core;
    const view = views.made(route.siblings, caller) ?? (await views.view(route.siblings, caller));
    const hint = `This caller may not use "${name}". Ask the host's operator for access.`;
    if (!view.tools.has(call.name))
      throw new ToolyardError('FORBIDDEN', view.reasons.get(call.name) ?? hint);
  }
  try {
    for (const guard of guards) {
      const deciding = guard.call?.(call);
      if (deciding) await deciding;
    }
  } catch (thrown) {
    throw asToolyardError(thrown, 'FORBIDDEN', `A guard refused "${name}"`);
  }
  return await runMiddleware(routed, call, position);
}

function runMiddleware(routed: Routed, call: RoutedCall, position: number): Promise<ToolResult> {
  const { core, request, route } = routed;
  const { services } = request;
  const next: Next = (change) => {
    request.tool = route.tool;
    request.services = services;
    if (!change) return runMiddleware(routed, call, position + 1);
    const { name = call.name, args = call.args, meta = call.meta } = change;
    keepExactNumbers(call.args, args);
    keepExactNumbers(call.meta, meta);
    if (name !== call.name || args !== call.args)
      return runPipeline(core, request, { name, args, meta, redirected: true }, position + 1);
    return runMiddleware(routed, new RoutedCall(request, route.tool, args, meta), position + 1);
  };
  try {
    request.lifetime.throwIfAborted();
    const middleware = request.parts.middleware[position];
    return middleware ? middleware(call, next) : send(routed, call);
  } catch (thrown) {
    return Promise.reject(thrown);
  }
}

function send(routed: Routed, call: RoutedCall): Promise<ToolResult> {
  const { core, request, audience, route, redirected } = routed;
  const { name, tool, args, meta, caller } = call;
  const { extension } = tool;
  const { target } = route;
  if (typeof target !== 'string') {
    const context = new Call(request, request.lifetime, extension, meta);
    const answer = Promise.resolve(deliver(request, call, (sent) => target.call(sent, context)));
    return answer.then((result) => trimResult(result, call.fields));
  }

  // While guards and middleware had the call, its extension may have gone down or been added anew.
  const instance = instanceOf(audience, route);
  if (instance && !instance.connection && !(instance === routed.awaited && isDown(instance.state)))
    return sendWhenUp(routed, call, instance);
  routed.awaited = undefined;
  // If the tool has changed meanwhile, the guards have to see it as it is now.
  if (instance?.connection && lookUp({ name, audience, redirected })?.tool !== tool)
    return runPipeline(
      core,
      request,
      { name: redirected ? name : request.subject, args, meta, redirected },
      request.parts.middleware.length,
    );

  const draining = routed.connection?.signal.aborted ? undefined : routed.connection;
  const connection = instance?.connection ?? draining;
  if (!connection)
    throw errorFor(caller, downError(instance?.state, extension), request.services.events);
  const outage = tool._meta?.['toolyard/unavailable'];
  if (outage) throw errorFor(caller, outageError(tool, outage), request.services.events);
  if (connection !== routed.connection) routeTo(request, extension, connection.services);
  const accept = (result: ToolResult): ToolResult => {
    core.links.note(result?.content, extension, request.options);
    return trimResult(checkResult(result, extension), call.fields);
  };
  const { sendAsTask } = request;
  if (sendAsTask)
    return deliver(request, call, (sent) => sendAsTask(connection, call, sent)).then(accept);
  return attempt(
    connection,
    request,
    meta,
    (connected, context) =>
      deliver(request, call, (sent) => connected.callTool(tool.originalName, sent, context)),
    accept,
  );
}

/** Gives `work` the arguments that the tool is to get, which a facade may add to. */
function deliver<Result extends JsonObject>(
  { parts: { facade } }: Request,
  call: RoutedCall,
  work: (args: JsonObject) => Promise<Result>,
): Promise<Result> {
  return facade ? facade.send(call, work) : work(call.args);
}

async function sendWhenUp(
  routed: Routed,
  call: RoutedCall,
  instance: Instance,
): Promise<ToolResult> {
  await instance.startOnDemand();
  routed.request.lifetime.throwIfAborted();
  routed.awaited = instance;
  return send(routed, call);
}
