import type { CallNotification, CallOptions, DispatchedCall } from '../contract/call.js';
import type { JsonObject, ToolResult } from '../contract/tool.js';
import type { Lifetime } from '../requests/lifetime.js';
import { type Request, Requests } from '../requests/requests.js';
import type { Services } from '../services.js';
import { ToolyardError } from '../toolyard-error.js';
import { NotificationQueue } from './notification-queue.js';
import type { Pipeline } from './pipeline.js';

/** The outside of a tool call: its request, its notifications and its `call` event. */
export class Dispatcher {
  readonly requests: Requests;
  readonly #pipeline: Pipeline;
  readonly #services: Services;

  constructor(pipeline: Pipeline, services: Services) {
    this.#pipeline = pipeline;
    this.#services = services;
    this.requests = new Requests(services, (...call) => this.call(...call));
  }

  async call(
    name: string,
    given: JsonObject | undefined,
    options: CallOptions,
    parent?: Lifetime,
  ): Promise<ToolResult> {
    const { events, parts } = this.#services;
    const args = given ?? {};
    const request = this.requests.create(name, options, parent);
    const call = { name: String(name), args, meta: options.meta, redirected: false };
    const began = performance.now();
    const running = this.requests.run(request, () =>
      this.#pipeline.run(request, call, parts.middleware),
    );
    if (events.hasListeners('call')) {
      const report = (outcome: ToolResult | ToolyardError): void =>
        this.#report(request, args, performance.now() - began, outcome);
      running.then(report, report);
    }
    return await running;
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
    { id, subject, tool, options }: Request,
    args: JsonObject,
    durationMs: number,
    outcome: ToolResult | ToolyardError,
  ): void {
    const { events, redactor } = this.#services;
    const failed = outcome instanceof ToolyardError;
    events.emit('call', {
      id,
      tool: subject,
      extension: tool?.extension,
      redirectedTo: tool?.name === subject ? undefined : tool?.name,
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
    });
  }
}
