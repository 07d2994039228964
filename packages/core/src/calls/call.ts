import type {
  CallContext,
  Caller,
  CallNotification,
  CallOptions,
  Handlers,
  Relay,
} from '../contract/call.js';
import type { ToolCall } from '../contract/middleware.js';
import type { JsonObject, ListedTool, ToolResult } from '../contract/tool.js';
import type { Services } from '../services.js';
import type { ToolyardError } from '../toolyard-error.js';
import type { Scope } from './scope.js';

/** What stays the same across the retries and redirects of one request. */
export interface Request {
  readonly id: string;
  readonly options: CallOptions;
  readonly scope: Scope;
  readonly nested: boolean;
  readonly services: Services;
  readonly callTool: (
    name: string,
    args: JsonObject | undefined,
    options: CallOptions,
    parent: Scope,
  ) => Promise<ToolResult>;
  /** The tool to which it was last routed. */
  tool: ListedTool | undefined;
  /** True when it has just waited for its extension, so that a failed start is not tried twice. */
  waited: boolean;
}

/** A request as guards, middleware and extensions see it. */
export class Call implements CallContext {
  readonly id: string;
  readonly caller: Caller | undefined;
  readonly session: string | undefined;
  readonly meta: JsonObject | undefined;
  readonly #request: Request;
  readonly #scope: Scope;
  readonly #extension: string;

  constructor(request: Request, scope: Scope, extension: string, meta: JsonObject | undefined) {
    this.id = request.id;
    this.caller = request.options.caller;
    this.session = request.options.session;
    this.meta = meta;
    this.#request = request;
    this.#scope = scope;
    this.#extension = extension;
  }

  /** Asks the handlers that came with the call, if any. Its timeout rests while they answer. */
  static async whileAsking(
    call: CallContext | undefined,
    ask: (own: Handlers | undefined) => Promise<JsonObject>,
  ): Promise<JsonObject> {
    if (!call || !(#scope in call)) return ask(undefined);
    call.#scope.renew(1);
    try {
      return await ask(call.#request.options.handlers);
    } finally {
      call.#scope.renew(-1);
    }
  }

  get relay(): Relay | undefined {
    return this.#request.options.relay;
  }

  get deadline(): number {
    return this.#scope.deadline;
  }

  get signal(): AbortSignal {
    return this.#scope.signal;
  }

  // These three are getters so that they keep working when a tool destructures its context.
  get onAbort(): CallContext['onAbort'] {
    return (listener: (reason: ToolyardError) => void) => this.#scope.onAbort(listener);
  }

  get notify(): CallContext['notify'] {
    return (notification) => this.#notify(notification);
  }

  get callTool(): CallContext['callTool'] {
    const { caller, session, handlers } = this.#request.options;
    return (name, args, { fields, onProgress, onLog } = {}) =>
      this.#request.callTool(
        name,
        args,
        { fields, onProgress, onLog, caller, session, handlers },
        this.#scope,
      );
  }

  #notify(notification: CallNotification): void {
    const { options, services } = this.#request;
    const { events, redactor } = services;
    const live = !this.#scope.ended;
    if (notification.type === 'log') {
      const { type, ...entry } = notification;
      events.log(entry, this.#extension, this.id);
      if (live && options.onLog) events.deliver('onLog', options.onLog, redactor.report(entry));
    } else if (live) {
      const { type, ...progress } = notification;
      this.#scope.renew();
      if (options.onProgress)
        events.deliver('onProgress', options.onProgress, redactor.report(progress));
    }
  }
}

/** A call that has been routed to a tool. */
export class RoutedCall extends Call implements ToolCall {
  readonly name: string;
  readonly tool: ListedTool;
  readonly args: JsonObject;
  readonly nested: boolean;
  readonly fields: readonly string[] | undefined;

  constructor(request: Request, tool: ListedTool, args: JsonObject, meta: JsonObject | undefined) {
    super(request, request.scope, tool.extension, meta);
    this.name = tool.name;
    this.tool = tool;
    this.args = args;
    this.nested = request.nested;
    this.fields = request.options.fields;
  }
}
