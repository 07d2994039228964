import type { Route } from '../catalog/catalog.js';
import type { GuardedViews, View } from '../catalog/guarded-views.js';
import type { CallContext } from '../contract/call.js';
import type { Guard } from '../contract/guard.js';
import type { Middleware, Next } from '../contract/middleware.js';
import type { JsonObject, ToolResult } from '../contract/tool.js';
import { isJsonObject } from '../json-object.js';
import { Supervisor } from '../lifecycle/supervisor.js';
import type { Services } from '../services.js';
import { asToolyardError, ToolyardError } from '../toolyard-error.js';
import { Call, type Request, RoutedCall } from './call.js';
import type { Router } from './router.js';
import { trimResult } from './trim-result.js';

/**
 * Takes a call from its name to its extension: route, guards, middleware, send. Each step stays
 * synchronous unless it has something to wait for, which is what keeps a call cheap.
 */
export class Pipeline {
  readonly #router: Router;
  readonly #views: GuardedViews;
  readonly #guards: readonly Guard[];
  readonly #middleware: readonly Middleware[];

  constructor(router: Router, views: GuardedViews, { guards, options }: Services) {
    this.#router = router;
    this.#views = views;
    this.#guards = guards.filter((guard) => guard.call);
    this.#middleware = [...(options.middleware ?? [])];
  }

  /** `position` is the first middleware that the call has not passed yet. */
  enter(
    request: Request,
    name: string,
    args: unknown,
    meta: JsonObject | undefined,
    position = 0,
  ): Promise<ToolResult> {
    if (!isJsonObject(args)) {
      throw new ToolyardError('INVALID_ARGUMENTS', `The arguments of "${name}" must be an object.`);
    }
    const route = this.#router.route(name, request, position > 0);
    return route instanceof Promise
      ? route.then((found) => this.#admit(request, found, args, meta, position))
      : this.#admit(request, route, args, meta, position);
  }

  #admit(
    request: Request,
    route: Route,
    args: JsonObject,
    meta: JsonObject | undefined,
    position: number,
  ): Promise<ToolResult> {
    request.tool = route.tool;
    const call = new RoutedCall(request, route.tool, args, meta);
    const view = this.#views.filtering ? this.#views.view(route.section, call.caller) : undefined;
    const guarding =
      view instanceof Promise
        ? view.then((made) => this.#guard(call, made, 0))
        : this.#guard(call, view, 0);
    return guarding
      ? guarding.then(() => this.#wrap(request, route, call, position))
      : this.#wrap(request, route, call, position);
  }

  /** Gives a promise only if a guard does. */
  #guard(call: RoutedCall, view: View | undefined, from: number): Promise<void> | undefined {
    refuseUnlisted(call, view);
    for (let index = from; index < this.#guards.length; index++) {
      try {
        const deciding = this.#guards[index]?.call?.(call);
        if (!deciding) continue;
        return Promise.resolve(deciding).then(
          () => this.#guard(call, undefined, index + 1),
          (thrown) => Promise.reject(refusal(call, thrown)),
        );
      } catch (thrown) {
        throw refusal(call, thrown);
      }
    }
    return undefined;
  }

  #wrap(request: Request, route: Route, call: RoutedCall, position: number): Promise<ToolResult> {
    if (request.scope.reason) throw request.scope.reason;
    const middleware = this.#middleware[position];
    if (!middleware) {
      const { fields } = call;
      const sent = this.#send(request, route, call);
      return fields ? sent.then((result) => trimResult(result, fields)) : sent;
    }
    const next: Next = (change) => {
      try {
        request.tool = route.tool;
        if (!change) return this.#wrap(request, route, call, position + 1);
        const { name = call.name, args = call.args, meta = call.meta } = change;
        if (name !== call.name || args !== call.args)
          return this.enter(request, name, args, meta, position + 1);
        return this.#wrap(
          request,
          route,
          new RoutedCall(request, route.tool, args, meta),
          position + 1,
        );
      } catch (thrown) {
        return Promise.reject(thrown);
      }
    };
    return middleware(call, next);
  }

  #send(request: Request, route: Route, call: RoutedCall): Promise<ToolResult> {
    const { target, tool } = route;
    const { waited } = request;
    request.waited = false;
    if (!(target instanceof Supervisor)) {
      return target.call(call.args, new Call(request, request.scope, tool.extension, call.meta));
    }
    // Middleware may have held the call while its tool changed or its extension went down.
    const { connection } = target;
    if (!connection || this.#router.lookUp(call.name, undefined, true)?.tool !== tool) {
      return this.#sendWhenUp(request, target, call, waited);
    }
    const outage = tool._meta?.['toolyard/unavailable'];
    if (outage) {
      const { extension } = tool;
      return Promise.reject(new ToolyardError('UNAVAILABLE', String(outage), { extension }));
    }
    return connection.send(
      request,
      call.meta,
      (extension, context: CallContext) =>
        extension.callTool(tool.originalName, call.args, context),
      checkResult,
    );
  }

  async #sendWhenUp(
    request: Request,
    target: Supervisor,
    call: RoutedCall,
    waited: boolean,
  ): Promise<ToolResult> {
    if (!(waited && target.down)) await target.wake();
    if (request.scope.reason) throw request.scope.reason;
    if (!target.connection) {
      const successor = this.#router.successorOf(target);
      if (!successor) throw target.unavailable();
      return this.#sendWhenUp(request, successor, call, false);
    }
    const route = this.#router.lookUp(call.name, call.caller, true);
    if (!route) throw await this.#router.notFound(call.name, call.caller);
    if (route.tool === call.tool) return this.#send(request, route, call);
    return this.#admit(request, route, call.args, call.meta, this.#middleware.length);
  }
}

function refusal({ name }: RoutedCall, thrown: unknown): ToolyardError {
  return asToolyardError(thrown, 'FORBIDDEN', `A guard refused "${name}"`);
}

function refuseUnlisted({ name }: RoutedCall, view: View | undefined): void {
  if (!view || view.tools.has(name)) return;
  throw new ToolyardError(
    'FORBIDDEN',
    view.reasons.get(name) ??
      `This caller may not use "${name}". Ask the host's operator for access.`,
  );
}

function checkResult(result: ToolResult): ToolResult {
  const content = isJsonObject(result) && (result.content ?? []);
  if (!Array.isArray(content) || !content.every(isJsonObject)) {
    throw new ToolyardError(
      'PROTOCOL',
      'The extension answered with something that is not a tool result.',
    );
  }
  return result.content ? result : { ...result, content: [] };
}
