import type { Route } from '../catalog/catalog.js';
import type { GuardedViews } from '../catalog/guarded-views.js';
import type { Middleware } from '../contract/middleware.js';
import type { JsonObject, ToolResult } from '../contract/tool.js';
import { isJsonObject } from '../json-object.js';
import type { Connection } from '../lifecycle/connection.js';
import { downError } from '../lifecycle/errors.js';
import type { Registry } from '../lifecycle/registry.js';
import { isDown } from '../lifecycle/state.js';
import { Call, RoutedCall } from '../requests/call.js';
import type { Request } from '../requests/requests.js';
import { asToolyardError, ToolyardError } from '../toolyard-error.js';
import { checkResult, trimResult } from './results.js';
import { Router } from './router.js';
import { send } from './send.js';

/** What is asked for. `redirected` is true when it comes from middleware, not from the caller. */
interface Asked {
  readonly name: string;
  readonly args: unknown;
  readonly meta: JsonObject | undefined;
  readonly redirected: boolean;
}

/** A request that has found its route. */
interface Routed {
  readonly request: Request;
  readonly route: Route;
  /** The connection that was serving at that time. */
  readonly connection: Connection | undefined;
  /** True when it has just waited for its extension, so that a failed start is not tried twice. */
  waited: boolean;
}

/** Takes a call from its name to its extension: route, guards, middleware, send. */
export class Pipeline {
  readonly #views: GuardedViews;
  readonly #router: Router;

  constructor(registry: Registry, views: GuardedViews) {
    this.#views = views;
    this.#router = new Router(registry, views);
  }

  /** `middleware` is what the call has yet to pass. */
  async run(
    request: Request,
    asked: Asked,
    middleware: readonly Middleware[],
  ): Promise<ToolResult> {
    const { name, args, meta, redirected } = asked;
    if (!isJsonObject(args))
      throw new ToolyardError('INVALID_ARGUMENTS', `The arguments of "${name}" must be an object.`);

    const query = { name, caller: request.options.caller, redirected };
    const known = this.#router.finalRoute(query);
    const route = known ?? (await this.#router.find(query));
    const connection = this.#router.owner(route)?.connection;
    const routed = { request, route, connection, waited: !known };
    const call = new RoutedCall(request, route.tool, args, meta);
    request.tool = route.tool;

    // From here on the call is in flight, and a drain waits for it.
    const release = connection?.hold();
    if (release) request.lifetime.onAbort(release);
    try {
      if (request.services.parts.guards.length > 0) await this.#guard(routed, call);
      return await this.#runMiddleware(routed, call, middleware);
    } finally {
      release?.();
    }
  }

  async #guard({ request, route }: Routed, call: RoutedCall): Promise<void> {
    const { name } = call;
    const { guards } = request.services.parts;
    if (guards.some((guard) => guard.list)) {
      const { tools, reasons } = await this.#views.view(route.section, call.caller);
      const hint = `This caller may not use "${name}". Ask the host's operator for access.`;
      if (!tools.has(name)) throw new ToolyardError('FORBIDDEN', reasons.get(name) ?? hint);
    }
    try {
      for (const guard of guards) if (guard.call) await guard.call(call);
    } catch (thrown) {
      throw asToolyardError(thrown, 'FORBIDDEN', `A guard refused "${name}"`);
    }
  }

  async #runMiddleware(
    routed: Routed,
    call: RoutedCall,
    middleware: readonly Middleware[],
  ): Promise<ToolResult> {
    const { request, route } = routed;
    request.lifetime.throwIfAborted();
    const [first] = middleware;
    if (!first) return trimResult(await this.#send(routed, call), call.fields);
    const rest = middleware.slice(1);
    return await first(call, (change) => {
      const { name = call.name, args = call.args, meta = call.meta } = change ?? {};
      request.tool = route.tool;
      if (name !== call.name || args !== call.args)
        return this.run(request, { name, args, meta, redirected: true }, rest);
      const next = meta === call.meta ? call : new RoutedCall(request, route.tool, args, meta);
      return this.#runMiddleware(routed, next, rest);
    });
  }

  async #send(routed: Routed, call: RoutedCall): Promise<ToolResult> {
    const { request, route, waited } = routed;
    const { target, tool } = route;
    const { name, args, meta, caller } = call;
    const { extension } = tool;
    routed.waited = false;
    if (typeof target !== 'string')
      return target.call(args, new Call(request, request.lifetime, extension, meta));

    // While guards and middleware had the call, its extension may have gone down or changed the tool.
    const owner = this.#router.owner(route);
    if (owner && !owner.connection && !(waited && isDown(owner.state))) {
      await owner.startOnDemand();
      request.lifetime.throwIfAborted();
      routed.waited = owner === this.#router.owner(route);
      return this.#send(routed, call);
    }
    if (owner?.connection && this.#router.lookUp({ name, caller, redirected: true })?.tool !== tool)
      return this.run(request, { name, args, meta, redirected: true }, []);

    const draining = routed.connection?.signal.aborted ? undefined : routed.connection;
    const connection = owner?.connection ?? draining;
    if (!connection) throw downError(owner?.state, extension);
    const outage = tool._meta?.['toolyard/unavailable'];
    if (outage) throw new ToolyardError('UNAVAILABLE', String(outage), { extension });
    const result = await send(connection, request, meta, (connected, context) =>
      connected.callTool(tool.originalName, args, context),
    );
    return checkResult(result, extension);
  }
}
