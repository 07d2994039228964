import type { CallContext, Caller, CallNotification, Handlers, Relay } from '../contract/call.js';
import type { JsonObject, ListedTool, Owner, ToolCall } from '../contract/index.js';
import type { Services } from '../services.js';
import type { Lifetime } from './lifetime.js';
import type { Request } from './requests.js';

/** A request as guards, middleware and extensions see it. */
export class Call implements CallContext {
  readonly id: string;
  readonly caller: Caller | undefined;
  readonly session: string | undefined;
  readonly #request: Request;
  readonly #lifetime: Lifetime;
  readonly #extension: string;

  constructor(
    request: Request,
    lifetime: Lifetime,
    extension: string,
    readonly meta: JsonObject | undefined,
  ) {
    this.id = request.id;
    this.caller = request.options.caller;
    this.session = request.options.session;
    this.#request = request;
    this.#lifetime = lifetime;
    this.#extension = extension;
  }

  /** Asks the handlers that came with the call, if any. Its timeout rests while they answer. */
  static async whileAsking<Answer>(
    call: CallContext | undefined,
    ask: (own: Handlers | undefined) => Promise<Answer>,
  ): Promise<Answer> {
    if (!call || !(#lifetime in call)) return ask(undefined);
    return call.#lifetime.pauseDuring(() => ask(call.#request.options.handlers));
  }

  /** Those that know the secrets of the call's own headers too. */
  static servicesOf(call: CallContext | undefined): Services | undefined {
    return call && #request in call ? call.#request.services : undefined;
  }

  get relay(): Relay | undefined {
    return this.#request.options.relay;
  }

  get headers(): CallContext['headers'] {
    return this.#request.options.headers;
  }

  get deadline(): number {
    return this.#lifetime.deadline;
  }

  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  // These three are getters so that they keep working when a tool destructures its context.
  get onAbort(): CallContext['onAbort'] {
    return (listener) => this.#lifetime.onAbort(listener);
  }

  get notify(): CallContext['notify'] {
    return (notification) => this.#notify(notification);
  }

  keepAlive(): void {
    this.#lifetime.restartTimer();
  }

  get callTool(): CallContext['callTool'] {
    const { caller, session, handlers } = this.#request.options;
    return (name, args, { fields, onProgress, onLog } = {}) => {
      const options = { fields, onProgress, onLog, caller, session, handlers };
      return this.#request.callTool(name, args, options, this.#lifetime, (nested) => {
        nested.conversation = this.#request.conversation;
      });
    };
  }

  #notify(notification: CallNotification): void {
    const { options, services } = this.#request;
    const { events } = services;
    const redactor = services.redactor.of(this.#extension);
    const live = !this.#lifetime.ended;
    if (notification.type === 'log') {
      const { type, ...entry } = notification;
      events.log(entry, this.#extension, this.id);
      if (live && options.onLog) events.deliver('onLog', options.onLog, redactor.report(entry));
    } else if (live) {
      const { type, ...progress } = notification;
      this.#lifetime.renew();
      if (options.onProgress)
        events.deliver('onProgress', options.onProgress, redactor.report(progress));
    }
  }
}

/** A call that has been routed to a tool. */
export class RoutedCall extends Call implements ToolCall {
  readonly name: string;
  readonly tool: ListedTool;
  readonly asked: string;
  readonly shown: ListedTool | undefined;
  readonly owner: Owner | undefined;
  readonly args: JsonObject;
  readonly nested: boolean;
  readonly whole: boolean | undefined;
  readonly resumed: boolean | undefined;
  readonly fields: readonly string[] | undefined;

  constructor(request: Request, tool: ListedTool, args: JsonObject, meta: JsonObject | undefined) {
    super(request, request.lifetime, tool.extension, meta);
    this.name = tool.name;
    this.tool = tool;
    this.asked = request.subject;
    this.shown = request.parts.facade?.show(tool);
    this.owner = request.services.owner;
    this.args = args;
    this.nested = request.nested;
    this.whole = request.options.whole;
    this.resumed = request.resumed;
    this.fields = request.options.fields;
  }
}
