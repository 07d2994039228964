import { Call, type Request } from '../calls/call.js';
import { type Place, Roster } from '../calls/roster.js';
import type { Scope } from '../calls/scope.js';
import type { Listing } from '../catalog/listing.js';
import { repairTools, selectTools } from '../catalog/repair-tools.js';
import { ToolCache } from '../catalog/tool-cache.js';
import type { Plan } from '../config/entry.js';
import { Variables } from '../config/variables.js';
import type { CallContext, LogEntry } from '../contract/call.js';
import type { Extension } from '../contract/extension.js';
import type { JsonObject } from '../contract/tool.js';
import type { Services } from '../services.js';
import { asToolyardError, messageOf, ToolyardError } from '../toolyard-error.js';
import { Pulse, settlesWithin, startTimer, untilAborted } from '../waiting.js';
import { Cleanups } from './cleanups.js';
import { connectContext } from './connect-context.js';

/** How long an aborted `connect` gets to wind up before closing goes on without it. */
const WIND_UP_MS = 1000;

/** What a connection tells its supervisor. */
export interface ConnectionReports {
  listed(): void;
  invalidated(): void;
  died(reason: Error): void;
  /** Nothing of it is left. */
  gone(): void;
}

/** One run of an extension, from `connect` to the last cleanup. It is never reopened. */
export class Connection {
  readonly plan: Plan;
  readonly variables: Variables;
  readonly tools: ToolCache<Listing>;
  /** Resolves when nothing of it is left. */
  readonly gone: Promise<void>;
  extension: Extension | undefined;
  listing: Listing | undefined;
  /** On the monotonic clock; kept only where there is an `idle_timeout`. */
  lastUsedAt = performance.now();
  readonly #services: Services;
  readonly #reports: ConnectionReports;
  readonly #lifetime = new AbortController();
  readonly #cleanups: Cleanups;
  readonly #inFlight = new Roster<Scope>();
  readonly #errands = new Set<AbortController>();
  readonly #quiet = new Pulse();
  readonly #end = new Pulse();
  readonly #warned = new Set<string>();
  #lastOutput: string[] = [];
  #connecting: Promise<unknown> | undefined;
  #closing = false;

  constructor(plan: Plan, services: Services, reports: ConnectionReports) {
    this.plan = plan;
    this.variables = new Variables(plan.config, services);
    this.#services = services;
    this.#reports = reports;
    this.gone = this.#end.next().then(reports.gone);
    this.#cleanups = new Cleanups((message) => this.#warn(message));
    this.signal.addEventListener('abort', () => {
      for (const errand of this.#errands) errand.abort(this.signal.reason);
    });
    this.tools = new ToolCache({
      fetch: () => this.#fetchListing(),
      stored: (listing) => {
        this.listing = listing;
        reports.listed();
      },
      failed: (error) =>
        this.#warn(`Its tools could not be listed, so its last list stands: ${messageOf(error)}`),
    });
  }

  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  get busy(): boolean {
    return !this.#inFlight.empty;
  }

  /** Connects and lists. The caller closes the connection if this rejects. */
  async open(): Promise<void> {
    const { config, startupTimeoutMs } = this.plan;
    const timer = startTimer(startupTimeoutMs, () => {
      const output =
        this.#lastOutput.length > 0 ? ` Its last output:\n${this.#lastOutput.join('\n')}` : '';
      const message = `Extension "${config.name}" did not start within ${startupTimeoutMs / 1000} s (timed out). Raise its startup_timeout if it needs longer.${output}`;
      this.#lifetime.abort(new ToolyardError('START_FAILED', message));
    });
    try {
      this.#connecting = this.#connect();
      await untilAborted(this.signal, this.#connecting);
      // One failed list may be a server that is still warming up.
      await this.tools.load().catch(() => this.tools.load());
    } catch (thrown) {
      throw this.signal.reason ?? thrown;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Makes one attempt at a request, under the extension's timeouts. */
  send<Result>(
    request: Request,
    meta: JsonObject | undefined,
    work: (extension: Extension, call: CallContext) => Promise<Result>,
    check?: (result: Result) => Result,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      const { extension, plan } = this;
      const { name } = plan.config;
      if (!extension)
        throw new ToolyardError('UNAVAILABLE', `Extension "${name}" is not connected.`);
      const { timeoutMs } = request.options;
      const scope = request.scope.child();
      if (timeoutMs === undefined) scope.limit(plan.timeoutMs, plan.maxTimeoutMs);
      else scope.limit(Number.POSITIVE_INFINITY, Math.max(plan.maxTimeoutMs, timeoutMs));
      const place = this.#inFlight.add(scope);
      const fail = (thrown: unknown): void => {
        this.#settled(place);
        const error = asToolyardError(thrown, 'PROTOCOL', `Extension "${name}" failed`);
        error.extension ??= name;
        reject(this.#services.redactor.error(error));
      };
      scope.run(
        () => work(extension, new Call(request, scope, name, meta)),
        (result) => {
          try {
            resolve(check ? check(result) : result);
            this.#settled(place);
          } catch (thrown) {
            fail(thrown);
          }
        },
        fail,
      );
    });
  }

  /** Lets the calls in flight finish, and then closes. */
  async drain(): Promise<void> {
    this.tools.stop();
    while (this.busy) await this.#quiet.next();
    await this.close('was stopped.');
  }

  /** `why` ends the sentence "Extension x …". Never rejects. */
  close(why: string): Promise<void> {
    if (!this.#closing) {
      this.#closing = true;
      void this.#close(`Extension "${this.plan.config.name}" ${why}`).then(() => this.#end.fire());
    }
    return this.gone;
  }

  async #close(sentence: string): Promise<void> {
    this.tools.stop();
    for (const scope of this.#inFlight.items()) {
      scope.abort(
        new ToolyardError(
          'OUTCOME_UNKNOWN',
          `The call was sent and may have taken effect. ${sentence}`,
        ),
      );
    }
    this.#lifetime.abort(new ToolyardError('CANCELLED', sentence));
    const { extension } = this;
    if (extension) await this.#cleanups.attempt(() => extension.close());
    await this.#cleanups.run();
    if (extension || !this.#connecting) return;
    await settlesWithin(WIND_UP_MS, this.#connecting);
    await this.#cleanups.run();
  }

  async #connect(): Promise<void> {
    await this.variables.resolve();
    this.signal.throwIfAborted();
    const context = connectContext(this.plan, this.variables, this.#services, {
      signal: this.signal,
      defer: (cleanup) => this.#cleanups.defer(cleanup),
      log: (entry) => this.#log(entry),
      toolsChanged: () => {
        this.tools.invalidate();
        this.#reports.invalidated();
      },
      closed: (reason) => {
        if (this.signal.aborted) return;
        this.#lifetime.abort(reason);
        this.tools.stop();
        this.#reports.died(reason);
        // The transport gets this tick to reject the calls of which it knows more.
        startTimer(0, () => void this.close(`lost its connection: ${messageOf(reason)}`));
      },
    });
    const extension = await this.plan.transport.connect(this.plan.parsed, context);
    if (this.#closing) this.#cleanups.defer(() => extension.close());
    else this.extension = extension;
  }

  async #fetchListing(): Promise<Listing> {
    const { extension, plan } = this;
    const listed: unknown =
      extension && (await this.bounded((signal) => extension.listTools({ signal })));
    if (!extension || !Array.isArray(listed))
      throw new ToolyardError('PROTOCOL', 'Its list of tools is not an array.');
    const warn = (message: string): void => this.#warn(message);
    const { info, resources, prompts } = extension;
    return {
      tools: selectTools(repairTools(listed, warn), plan.config, warn),
      unprefixed:
        plan.config.unprefixed ??
        info?.unprefixed ??
        plan.transport.unprefixed?.(plan.parsed) ??
        false,
      instructions: typeof info?.instructions === 'string' ? info.instructions : undefined,
      hasResources: resources !== undefined,
      hasPrompts: prompts !== undefined,
    };
  }

  /** Runs something that is not a call, such as a list, for at most the start-up timeout. */
  async bounded<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    this.signal.throwIfAborted();
    const controller = new AbortController();
    const seconds = this.plan.startupTimeoutMs / 1000;
    const timer = startTimer(this.plan.startupTimeoutMs, () =>
      controller.abort(new ToolyardError('TIMEOUT', `It gave no answer for ${seconds} s.`)),
    );
    this.#errands.add(controller);
    try {
      return await untilAborted(controller.signal, work(controller.signal));
    } finally {
      clearTimeout(timer);
      this.#errands.delete(controller);
    }
  }

  #settled(place: Place<Scope>): void {
    this.#inFlight.delete(place);
    if (this.plan.config.idle_timeout !== undefined) this.lastUsedAt = performance.now();
    if (this.#inFlight.empty) this.#quiet.fire();
  }

  #log(entry: LogEntry): void {
    const { events, redactor } = this.#services;
    if (!this.listing)
      this.#lastOutput = [...this.#lastOutput.slice(-4), redactor.text(entry.message).slice(-400)];
    events.log(entry, this.plan.config.name);
  }

  /** Each list would repeat the same warnings. */
  #warn(message: string): void {
    if (this.#warned.has(message)) return;
    if (this.#warned.size >= 1000) this.#warned.clear();
    this.#warned.add(message);
    const { name } = this.plan.config;
    this.#services.events.warn(`Extension "${name}": ${message}`, name);
  }
}
