import type { CallOptions } from '../contract/call.js';
import type { Services } from '../services.js';
import { asToolyardError, ToolyardError } from '../toolyard-error.js';
import type { Request } from './call.js';
import { Deadlines } from './deadlines.js';
import { Scope } from './scope.js';

/** Gives each request its id and its scope, tied to the caller's signal and timeout. */
export class Requests {
  readonly #services: Services;
  readonly #callTool: Request['callTool'];
  readonly #deadlines = new Deadlines();
  /** One listener for each signal, however many calls share it: Node warns past ten. */
  readonly #followers = new WeakMap<AbortSignal, { scopes: Set<Scope>; abort(): void }>();
  readonly #idPrefix = `${Math.random().toString(36).slice(2, 10)}-`;
  #count = 0;
  #closed = false;

  constructor(services: Services, callTool: Request['callTool']) {
    this.#services = services;
    this.#callTool = callTool;
  }

  open(subject: string, options: CallOptions, parent?: Scope): Request {
    const scope = new Scope(this.#deadlines, subject, parent);
    const { timeoutMs } = options;
    if (typeof timeoutMs === 'number' && !Number.isNaN(timeoutMs))
      scope.limit(timeoutMs, Number.POSITIVE_INFINITY);
    else if (timeoutMs !== undefined) scope.abort(badTimeout(timeoutMs));
    if (this.#closed) scope.abort(new ToolyardError('UNAVAILABLE', 'The manager is closed.'));
    if (options.signal) this.#follow(options.signal, scope, subject);
    const id = this.#idPrefix + ++this.#count;
    return {
      id,
      options,
      scope,
      nested: parent !== undefined,
      services: this.#services,
      callTool: this.#callTool,
      tool: undefined,
      waited: false,
    };
  }

  /** To be called once for each request, when it has settled. */
  release({ options: { signal }, scope }: Request): void {
    const followers = signal && this.#followers.get(signal);
    if (!followers?.scopes.delete(scope) || followers.scopes.size > 0) return;
    signal?.removeEventListener('abort', followers.abort);
    if (signal) this.#followers.delete(signal);
  }

  /** Runs a request that is not a tool call. */
  run<Value>(
    subject: string,
    options: CallOptions,
    work: (request: Request) => Promise<Value>,
  ): Promise<Value> {
    const request = this.open(subject, options);
    return new Promise<Value>((resolve, reject) => {
      request.scope.run(
        () => work(request),
        resolve,
        (thrown) => reject(this.explain(thrown, subject)),
      );
    }).finally(() => this.release(request));
  }

  /** Whatever was thrown, as a `ToolyardError` that is safe to show. */
  explain(thrown: unknown, subject: string, extension?: string): ToolyardError {
    const error = asToolyardError(thrown, 'PROTOCOL', `"${subject}" failed`);
    error.extension ??= extension;
    return this.#services.redactor.error(error);
  }

  refuseNew(): void {
    this.#closed = true;
  }

  cancelAll(): void {
    this.#deadlines.abortAll(
      () => new ToolyardError('CANCELLED', 'The manager was closed during the call.'),
    );
  }

  #follow(signal: AbortSignal, scope: Scope, subject: string): void {
    if (typeof signal.addEventListener !== 'function') {
      const message = 'signal is not an AbortSignal. Of an AbortController, pass its "signal".';
      scope.abort(new ToolyardError('INVALID_ARGUMENTS', message));
      return;
    }
    if (signal.aborted) {
      scope.abort(cancelled(signal, `"${subject}" was cancelled before it began.`));
      return;
    }
    let followers = this.#followers.get(signal);
    if (!followers) {
      const scopes = new Set<Scope>();
      const abort = (): void => {
        for (const each of scopes) each.abort(cancelled(signal, 'The caller cancelled the call.'));
      };
      followers = { scopes, abort };
      this.#followers.set(signal, followers);
      signal.addEventListener('abort', abort);
    }
    followers.scopes.add(scope);
  }
}

function badTimeout(given: unknown): ToolyardError {
  const shown = typeof given === 'string' ? 'a string' : String(given);
  const message = `timeoutMs is ${shown}. Give a number of milliseconds, or leave it out.`;
  return new ToolyardError('INVALID_ARGUMENTS', message);
}

function cancelled(signal: AbortSignal, message: string): ToolyardError {
  return new ToolyardError('CANCELLED', message, { cause: signal.reason });
}
