import type { CallNotification, CallOptions, DispatchedCall } from '../contract/call.js';
import type { CallEvent } from '../contract/events.js';
import type { JsonObject, ToolResult } from '../contract/tool.js';
import type { Services } from '../services.js';
import { ToolyardError } from '../toolyard-error.js';
import type { Request } from './call.js';
import { NotificationQueue } from './notification-queue.js';
import type { Pipeline } from './pipeline.js';
import { Requests } from './requests.js';
import type { Scope } from './scope.js';

/** The outside of a tool call: its request, its notifications, its result and its event. */
export class Dispatcher {
  readonly requests: Requests;
  readonly #pipeline: Pipeline;
  readonly #services: Services;

  constructor(pipeline: Pipeline, services: Services) {
    this.#pipeline = pipeline;
    this.#services = services;
    this.requests = new Requests(services, (name, args, options, parent) =>
      this.call(name, args, options, parent),
    );
  }

  call(
    name: string,
    given: JsonObject | undefined,
    options: CallOptions,
    parent?: Scope,
  ): Promise<ToolResult> {
    return new Promise((resolve, reject) => {
      const args = given ?? {};
      const request = this.requests.open(name, options, parent);
      const began = this.#services.events.hasListeners('call') ? performance.now() : undefined;
      const settle = (outcome: ToolResult | ToolyardError): void => {
        this.requests.release(request);
        if (began !== undefined) this.#report(request, name, args, began, outcome);
      };
      request.scope.run(
        () => this.#pipeline.enter(request, String(name), args, options.meta),
        (result) => {
          resolve(result);
          settle(result);
        },
        (thrown) => {
          const error = this.requests.explain(thrown, name, request.tool?.extension);
          reject(error);
          settle(error);
        },
      );
    });
  }

  dispatch(name: string, args: JsonObject | undefined, options: CallOptions): DispatchedCall {
    const notifications = new NotificationQueue<CallNotification>();
    const result = this.call(name, args, {
      ...options,
      onProgress(progress) {
        notifications.push({ type: 'progress', ...progress });
        return options.onProgress?.(progress);
      },
      onLog(entry) {
        notifications.push({ type: 'log', ...entry });
        return options.onLog?.(entry);
      },
    });
    // This also keeps a rejection from counting as unhandled while the caller is still iterating.
    const end = (): void => notifications.end();
    result.then(end, end);
    return { result, notifications };
  }

  #report(
    request: Request,
    name: string,
    args: JsonObject,
    began: number,
    outcome: ToolResult | ToolyardError,
  ): void {
    const { events, redactor } = this.#services;
    const { id, tool, options } = request;
    const durationMs = performance.now() - began;
    const failed = outcome instanceof ToolyardError;
    const event: CallEvent = {
      id,
      tool: name,
      extension: tool?.extension,
      redirectedTo: tool?.name === name ? undefined : tool?.name,
      caller: options.caller,
      session: options.session,
      startedAt: Math.round(Date.now() - durationMs),
      durationMs,
      outcome: failed ? outcome.code : outcome?.isError ? 'tool_error' : 'ok',
      message: failed ? outcome.message : undefined,
      // Masking copies the data, which most listeners never look at.
      get args() {
        return redactor.value(args);
      },
      get result() {
        return failed ? undefined : redactor.value(outcome);
      },
    };
    events.emit('call', event);
  }
}
