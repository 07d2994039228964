import { Cleanups } from '../cleanups.js';
import type { CheckedEntry } from '../config/entry.js';
import { Variables } from '../config/variables.js';
import type { ConnectContext, Extension, LogEntry } from '../contract/index.js';
import { InFlight } from '../in-flight.js';
import { type Listing, readListing } from '../lists/listing.js';
import { ToolCache } from '../lists/tool-cache.js';
import { AbortListeners } from '../requests/abort-listeners.js';
import type { Services } from '../services.js';
import { askedWaitMs } from '../timing/asked-wait.js';
import { startTimer } from '../timing/timers.js';
import { settlesWithin, sleep, untilAborted, withTimeout } from '../timing/waits.js';
import { messageOf, ToolyardError } from '../toolyard-error.js';
import { Condition } from '../waiting.js';
import { connectContext } from './connect-context.js';
import { withholdCrash } from './errors.js';

/** How long an aborted `connect` gets to wind up before closing goes on without it. */
const WIND_UP_MS = 1000;
/** The part of the start-up time for which a start waits if its first list is refused as busy. */
const BUSY_SHARE = 0.1;

type OnLost = (sentence: string, cause: unknown) => void;

/** What a connection tells its instance. */
export interface ConnectionEvents {
  listed?(): void;
  listStale?(): void;
  crashed?(reason: Error): void;
  isUnattended?(): boolean;
  /** Nothing is using it any more. */
  released?(): void;
  /** Gives the listing to keep in place of one that it has read. */
  share?(listing: Listing): Listing;
}

/** One run of an extension, from `connect` to the last cleanup. It is never reopened. */
export class Connection {
  readonly entry: CheckedEntry;
  readonly variables: Variables;
  readonly tools: ToolCache;
  /** Resolves when nothing of it is left. */
  readonly gone: Promise<void>;
  listing: Listing | undefined;
  /** Which of the lists that reads are routed by have outlived the time that the extension gave. */
  readonly expiredLists = new Set<'resources' | 'prompts'>();
  /** When the last hold was released, on the monotonic clock. */
  lastUsedAt = performance.now();
  #extension: Extension | undefined;
  #phase: 'open' | 'closing' | 'gone' = 'open';
  #draining = false;
  #asking = 0;
  readonly #controller = new AbortController();
  readonly #abortListeners = new AbortListeners();
  readonly #cleanups = new Cleanups((message) => this.#warn(message));
  readonly #holds = new InFlight<OnLost | undefined>();
  readonly #changed = new Condition();
  readonly #warned = new Set<string>();
  #lastOutput: string[] = [];
  #connecting: Promise<unknown> | undefined;
  /** Set while it is being opened. */
  #stopClock: (() => void) | undefined;

  constructor(
    entry: CheckedEntry,
    readonly services: Services,
    private readonly events: ConnectionEvents,
  ) {
    this.entry = entry;
    this.variables = new Variables(entry.config, services);
    this.gone = this.#changed.until(() => this.#phase === 'gone');
    this.tools = new ToolCache({
      fetch: () =>
        this.ask(async (extension, signal) =>
          readListing(await extension.listTools({ signal }), extension, entry, (message) =>
            this.#warn(message),
          ),
        ),
      stored: (listing) => {
        this.listing = events.share?.(listing) ?? listing;
        events.listed?.();
      },
      failed: (error) =>
        this.#warn(`Its tools could not be listed, so its last list stands: ${messageOf(error)}`),
    });
  }

  /** Aborts when the connection dies or is closed. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Throws `UNAVAILABLE` unless it is connected. */
  get extension(): Extension {
    if (this.#extension && !this.signal.aborted) return this.#extension;
    const extension = this.entry.config.name;
    throw new ToolyardError('UNAVAILABLE', `Extension "${extension}" is not connected.`, {
      extension,
    });
  }

  get held(): boolean {
    return this.#holds.size > 0;
  }

  /** True while it is held, or is being asked for something. */
  get busy(): boolean {
    return this.held || this.#asking > 0;
  }

  /** Connects and lists. The caller closes the connection if this rejects. */
  async open(): Promise<void> {
    this.#startClock();
    try {
      this.#connecting = this.#connect();
      const list = () => this.tools.load().catch((error) => this.#listOnceMore(error));
      const starting = untilAborted(this.signal, this.#connecting).then(list);
      this.services.starts.add(starting);
      await starting;
    } catch (thrown) {
      throw this.signal.reason ?? thrown;
    } finally {
      this.#stopClock?.();
      this.#stopClock = undefined;
    }
  }

  /** Gives the start its whole time from now on. */
  #startClock(): void {
    const { config, startupTimeoutMs } = this.entry;
    this.#stopClock?.();
    this.#stopClock = startTimer(startupTimeoutMs, () => {
      const output =
        this.#lastOutput.length > 0 ? ` Its last output:\n${this.#lastOutput.join('\n')}` : '';
      const message = `Extension "${config.name}" did not start within ${startupTimeoutMs / 1000} s (timed out). Raise its startup_timeout if it needs longer.${output}`;
      this.#controller.abort(new ToolyardError('START_FAILED', message));
    });
  }

  /** One failed list may be a server that is still warming up, or that is busy for a moment. */
  async #listOnceMore(error: unknown): Promise<void> {
    const waitMs = askedWaitMs(error) ?? 0;
    if (waitMs > this.entry.startupTimeoutMs * BUSY_SHARE) throw error;
    if (waitMs > 0) await sleep(waitMs, this.signal);
    return this.tools.load();
  }

  /**
   * Keeps it from being stopped as idle, and makes a drain wait, until the function that this
   * returns is called. `onLost` hears why, if it is closed all the same. A call holds its
   * connection, and so does work that outlives its call, such as a subscription.
   */
  hold(onLost?: OnLost): () => void {
    const remove = this.#holds.add(onLost);
    return () => {
      remove();
      if (this.held) return;
      if (this.entry.config.idle_timeout) this.lastUsedAt = performance.now();
      if (this.#draining) this.#changed.notify();
      this.events.released?.();
    };
  }

  /** Asks for something that is not a call, such as a list, for at most the start-up timeout. */
  async ask<Value>(
    work: (extension: Extension, signal: AbortSignal) => Value | Promise<Value>,
  ): Promise<Value> {
    const { extension } = this;
    const closed = new AbortController();
    const stop = this.#abortListeners.add(this.signal, () => closed.abort(this.signal.reason));
    this.#asking++;
    return withTimeout(this.entry.startupTimeoutMs, (signal) => work(extension, signal), {
      signal: closed.signal,
    }).finally(() => {
      stop();
      this.#asking--;
      this.events.released?.();
    });
  }

  /** Runs `work` with its context in place of connecting, for at most the start-up timeout, and closes. */
  async lend<Value>(work: (context: ConnectContext) => Promise<Value>): Promise<Value> {
    const run = async (): Promise<Value> => work(await this.#context());
    try {
      return await withTimeout(this.entry.startupTimeoutMs, run, { signal: this.signal });
    } finally {
      await this.close('was stopped.');
    }
  }

  /** Closes once nothing holds it. */
  async drain(): Promise<void> {
    this.#draining = true;
    this.tools.stop();
    await this.#changed.until(() => !this.held || this.#phase !== 'open');
    await this.close('was stopped.');
  }

  /** `why` ends the sentence "Extension x ...". Never rejects. */
  close(why: string): Promise<void> {
    if (this.#phase === 'open') void this.#close(`Extension "${this.entry.config.name}" ${why}`);
    return this.gone;
  }

  async #close(sentence: string): Promise<void> {
    this.#phase = 'closing';
    this.tools.stop();
    for (const onLost of this.#holds.list()) onLost?.(sentence, this.signal.reason);
    this.#controller.abort(new ToolyardError('CANCELLED', sentence));
    const extension = this.#extension;
    if (extension) await this.#cleanups.attempt(() => extension.close());
    await this.#cleanups.run();
    if (!extension && this.#connecting) {
      await settlesWithin(WIND_UP_MS, this.#connecting);
      await this.#cleanups.run();
    }
    this.#phase = 'gone';
    this.#changed.notify();
  }

  async #connect(): Promise<void> {
    const context = await this.#context();
    this.signal.throwIfAborted();
    const extension = await this.entry.transport.connect(this.entry.parsed, context);
    if (this.#phase === 'open') this.#extension = extension;
    else this.#cleanups.defer(() => extension.close());
  }

  async #context(): Promise<ConnectContext> {
    await this.variables.resolve();
    return connectContext(this.entry, this.variables, this.services, {
      signal: this.signal,
      isUnattended: () => this.events.isUnattended?.() ?? false,
      untimed: (work) => {
        this.#stopClock?.();
        return work.finally(() => this.#stopClock && this.#startClock());
      },
      defer: (cleanup) => this.#cleanups.defer(cleanup),
      log: (entry) => this.#log(entry),
      listExpired: (list) => {
        if (list !== 'tools') return void this.expiredLists.add(list);
        this.tools.expire();
        this.events.listStale?.();
      },
      toolsChanged: () => {
        this.tools.invalidate();
        this.events.listStale?.();
      },
      closed: (reason) => {
        withholdCrash(reason);
        if (this.signal.aborted) return;
        this.#controller.abort(reason);
        this.tools.stop();
        this.events.crashed?.(reason);
        // Closing fails every call as OUTCOME_UNKNOWN. The transport may first give better errors.
        startTimer(0, () => void this.close(`lost its connection: ${messageOf(reason)}`));
      },
    });
  }

  #log(entry: LogEntry): void {
    const { events, redactor } = this.services;
    if (!this.listing)
      this.#lastOutput = [
        ...this.#lastOutput.slice(-4),
        redactor.of(this.entry.config.name).text(entry.message).slice(-400),
      ];
    events.log(entry, this.entry.config.name);
  }

  /** Each list would repeat the same warnings. */
  #warn(message: string): void {
    if (this.#warned.has(message)) return;
    if (this.#warned.size >= 1000) this.#warned.clear();
    this.#warned.add(message);
    const { name } = this.entry.config;
    this.services.events.warn(`Extension "${name}": ${message}`, name);
  }
}
