import type {
  CallOptions,
  JsonObject,
  ListedTool,
  ToolCall,
  ToolResult,
} from '../contract/index.js';
import type { Conversation } from '../conversation.js';
import { InFlight } from '../in-flight.js';
import { isPlainObject, isStrings } from '../json-object.js';
import type { Parts } from '../parts.js';
import type { Services } from '../services.js';
import { asToolyardError, ToolyardError } from '../toolyard-error.js';
import { AbortListeners } from './abort-listeners.js';
import { CallTimers } from './call-timers.js';
import { Lifetime } from './lifetime.js';

/** One call or read: what stays the same across its retries and redirects. */
export interface Request {
  readonly id: string;
  /** The tool, prompt or URI that was asked for. */
  readonly subject: string;
  readonly options: CallOptions;
  /** The parts that were in use when it began. */
  parts: Parts;
  readonly lifetime: Lifetime;
  /** True when a tool made it. */
  readonly nested: boolean;
  /** Those of the instance to which it was last routed, which know its secrets. */
  services: Services;
  readonly callTool: CallTool;
  /** The tool to which it was last routed. */
  tool: ListedTool | undefined;
  /** The scope in which it began. That limits its redirects and nested calls, also once it is closed. */
  conversation: Conversation | undefined;
  /** What the option `prepareArgs` made of the arguments. */
  prepared?: JsonObject;
  /** True when it comes back to a task that an earlier request started. */
  resumed?: boolean;
  /** Set for a task that runs in the background. It sends the call in place of a plain attempt. */
  sendAsTask?(connection: unknown, call: ToolCall, args: JsonObject): Promise<ToolResult>;
}

type CallTool = (
  name: string,
  args: JsonObject | undefined,
  options: CallOptions,
  parent: Lifetime,
  adopt: (nested: Request) => void,
) => Promise<ToolResult>;

/** The requests under way. Each is tied to its caller's signal and timeout, and to the manager's end. */
export class Requests {
  readonly #running = new InFlight<Request>();
  readonly #signals = new AbortListeners();
  readonly #timers = new CallTimers();
  readonly #idPrefix = `${Math.random().toString(36).slice(2, 10)}-`;
  #count = 0;

  constructor(
    private readonly services: Services,
    private readonly callTool: CallTool,
  ) {}

  create(subject: string, given: CallOptions, parent?: Lifetime): Request {
    // A copy, since a caller may change its options for its next call while this one waits.
    const options = isPlainObject(given) ? { ...given } : given;
    if (options !== given && isPlainObject(given.headers)) options.headers = { ...given.headers };
    return {
      id: this.#idPrefix + ++this.#count,
      subject,
      options,
      parts: this.services.parts,
      lifetime: new Lifetime(subject, this.#timers, parent),
      nested: parent !== undefined,
      services: this.services,
      callTool: this.callTool,
      tool: undefined,
      conversation: undefined,
    };
  }

  /** Whatever `work` throws becomes a `ToolyardError` that is safe to show. */
  run<Value>(
    request: Request,
    work: (request: Request) => Promise<Value>,
    accept?: (value: Value) => Value,
  ): Promise<Value> {
    const { subject, lifetime, options } = request;
    const begin = (): Promise<Value> => {
      const { signal, timeoutMs } = options;
      checkOptions(options);
      if (this.services.closed) throw new ToolyardError('UNAVAILABLE', 'The manager is closed.');
      if (signal?.aborted) throw cancelled(signal, `"${subject}" was cancelled before it began.`);
      if (signal) {
        const cancel = () => lifetime.abort(cancelled(signal, 'The caller cancelled the call.'));
        lifetime.onEnd(this.#signals.add(signal, cancel));
      }
      if (timeoutMs !== undefined) lifetime.limit(timeoutMs, Number.POSITIVE_INFINITY);
      lifetime.onEnd(this.#running.add(request));
      return work(request);
    };
    const explain = (thrown: unknown): Error => {
      const error = asToolyardError(thrown, 'PROTOCOL', `"${subject}" failed`);
      error.extension ??= request.tool?.extension;
      return request.services.redactor.error(error);
    };
    return lifetime.run(begin, explain, accept);
  }

  /** Resolves when no request that is under way passes the test. */
  async untilNone(test: (request: Request) => boolean): Promise<void> {
    const running = this.#running.list().filter(test);
    await Promise.all(
      running.map(({ lifetime }) => new Promise<void>((end) => lifetime.onEnd(end))),
    );
    if (running.length > 0) await this.untilNone(test);
  }

  /** Cancels the requests that pass the test, because their manager or scope has been closed. */
  cancel(closed: 'manager' | 'scope', test: (request: Request) => boolean = () => true): void {
    for (const { lifetime } of this.#running.list().filter(test))
      lifetime.abort(new ToolyardError('CANCELLED', `The ${closed} was closed during the call.`));
  }
}

function checkOptions({ timeoutMs, signal, headers, fields }: CallOptions): void {
  if (fields && !isStrings(fields)) {
    const message = 'fields must be a list of strings, such as ["id", "owner.name"].';
    throw new ToolyardError('INVALID_ARGUMENTS', message);
  }
  if (headers && !(isPlainObject(headers) && isStrings(Object.values(headers)))) {
    const message = 'headers must be a plain object of strings, such as { "X-Request-Id": "42" }.';
    throw new ToolyardError('INVALID_ARGUMENTS', message);
  }
  if (timeoutMs !== undefined && (typeof timeoutMs !== 'number' || Number.isNaN(timeoutMs))) {
    const shown = typeof timeoutMs === 'string' ? 'a string' : String(timeoutMs);
    const message = `timeoutMs is ${shown}. Give a number of milliseconds, or leave it out.`;
    throw new ToolyardError('INVALID_ARGUMENTS', message);
  }
  if (signal && typeof signal.addEventListener !== 'function') {
    const message = 'signal is not an AbortSignal. Of an AbortController, pass its "signal".';
    throw new ToolyardError('INVALID_ARGUMENTS', message);
  }
}

function cancelled(signal: AbortSignal, message: string): ToolyardError {
  return new ToolyardError('CANCELLED', message, { cause: signal.reason });
}
