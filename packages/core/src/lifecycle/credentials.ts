import type { Entry } from '../config/entry.js';
import type { Caller } from '../contract/index.js';
import { credentialKey } from '../owners.js';
import type { Services } from '../services.js';
import { withTimeout } from '../timing/waits.js';
import { messageOf, ToolyardError } from '../toolyard-error.js';
import { missingCredentials } from '../variables/credential-references.js';
import type { VariableReference } from '../variables/references.js';

/** A store is a file, a keychain or a server, and reading it at every call would double the call's cost. */
const STORED_FOR_MS = 1000;
/** After so many new values in a row, the option `credentials` is taken to make one up each time. */
const RESTLESS_AFTER = 5;

type Values = ReadonlyMap<string, string | undefined>;

/** One caller's values of an extension's `${caller:NAME}`, as they were last read. */
export class Credentials {
  values: Values = new Map();
  #stored = new Map<string, { value: string | undefined; readAt: number }>();
  #reads = 0;
  #newestRead = 0;
  #newInARow = 0;

  /** True while every read gives a new value. */
  get restless(): boolean {
    return this.#newInARow >= RESTLESS_AFTER;
  }

  /** Has the next read ask the store. What a read under way finds there is not kept. */
  expire(): void {
    this.#stored = new Map();
  }

  /** Reads them, and says whether one has changed. It rejects with `UNAVAILABLE` if it cannot. */
  async read(entry: Entry, caller: Caller | undefined, services: Services): Promise<boolean> {
    const extension = entry.config.name;
    const turn = ++this.#reads;
    const values = new Map<string, string | undefined>();
    for (const reference of entry.credentials) {
      const { name } = reference;
      try {
        const found = caller && this.#find(reference, { caller, extension }, services);
        const value = isPending(found)
          ? await withTimeout(services.listWaitMs, () => found)
          : found;
        if (value != null && typeof value !== 'string') throw new Error('it is not a string.');
        values.set(name, value || undefined);
      } catch (cause) {
        const callerMessage = `The credential ${name} could not be read.`;
        const message = `The credential ${name} of a caller could not be read: ${messageOf(cause)}`;
        throw new ToolyardError('UNAVAILABLE', message, { extension, cause, callerMessage });
      }
    }
    // An answer that comes late must not bring back an older value.
    if (turn < this.#newestRead) return false;
    this.#newestRead = turn;
    const before = this.values;
    const fresh = [...values].filter(([name, value]) => before.get(name) !== value);
    for (const [, value] of fresh) if (value) services.redactor.conceal(value, extension);
    this.values = values;
    this.#newInARow = fresh[0] && fresh.every(([, value]) => value) ? this.#newInARow + 1 : 0;
    if (this.#newInARow === RESTLESS_AFTER) {
      const message = `"credentials" gives a new value each time, which restarts "${extension}". Cache it.`;
      services.events.warn(message, extension);
    }
    return fresh.some(([name]) => before.has(name));
  }

  /** The error for those that are needed and that the caller lacks, if there are any. */
  lack({ config, credentials }: Entry, caller: Caller | undefined): ToolyardError | undefined {
    const lacking = credentials.filter(
      (one) => !(this.values.get(one.name) ?? one.fallback !== undefined),
    );
    if (lacking.length === 0) return undefined;
    const fix = caller
      ? ' Give it to the host, whose operator can store it with "toolyard secret set NAME --caller ID".'
      : ' This request has no caller. Make it as one.';
    return missingCredentials(config.name, [...new Set(lacking.map(({ name }) => name))], fix);
  }

  /** Only what is not at hand is waited for, since this runs before every call. */
  #find(
    { name, fallback }: VariableReference,
    context: { caller: Caller; extension: string },
    { options, callerSecrets }: Services,
  ): string | undefined | PromiseLike<string | undefined> {
    const stored = (): string | undefined | Promise<string | undefined> => {
      const kept = this.#stored;
      const known = kept.get(name);
      const readAt = performance.now();
      // A caller who cannot do without it may be storing it just now.
      const usable = known && (known.value || fallback !== undefined);
      if (usable && readAt - known.readAt < STORED_FOR_MS) return known.value;
      return callerSecrets.get(credentialKey(name, context.caller)).then((value) => {
        kept.set(name, { value, readAt });
        return value;
      });
    };
    const given = options.credentials?.(name, context);
    return isPending(given) ? given.then((value) => value ?? stored()) : (given ?? stored());
  }
}

function isPending<Value>(value: Value | PromiseLike<Value>): value is PromiseLike<Value> {
  return typeof Object(value).then === 'function';
}
