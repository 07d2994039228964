/** A request that has had no answer yet. */
export interface PendingRequest<Result, Context> {
  /** The id under which it was sent. */
  readonly id: number;
  /** What its sender keeps with it. */
  readonly context: Context;
  /** Fulfils the promise that `start` returned. */
  resolve(result: Result): void;
  /** Rejects the promise that `start` returned. */
  reject(error: unknown): void;
}

const RECENT = 128;

/** The requests that one side of a connection has sent, by id, until each is taken to be settled. */
export class PendingRequests<Result, Context = undefined> {
  /**
   * Each request is at its id modulo the length, until a later one needs that place. A long-lived `Map`
   * would keep settled requests, and their results, until V8's next full collection.
   */
  readonly #recent = Array.from<PendingRequest<Result, Context> | undefined>({ length: RECENT });
  readonly #older: Record<number, PendingRequest<Result, Context>> = {};
  #size = 0;
  #lastId = 0;

  /** How many are waiting. */
  get size(): number {
    return this.#size;
  }

  /** Adds a request, and calls `send` at once with its id. If that throws, the request rejects. */
  start(context: Context, send: (id: number) => void): Promise<Result> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const displaced = this.#recent[id % RECENT];
      if (displaced) this.#older[displaced.id] = displaced;
      this.#recent[id % RECENT] = { id, context, resolve, reject };
      this.#size++;
      try {
        send(id);
      } catch (error) {
        this.take(id)?.reject(error);
      }
    });
  }

  /** Finds a request by its id as the other side wrote it, which some do as a string. */
  get(id: unknown): PendingRequest<Result, Context> | undefined {
    if (typeof id !== 'number' && typeof id !== 'string') return undefined;
    const number = Number(id);
    const recent = this.#recent[number % RECENT];
    return recent?.id === number ? recent : this.#older[number];
  }

  /** Removes a request for the caller to settle. Only the first to ask for an id gets it. */
  take(id: unknown): PendingRequest<Result, Context> | undefined {
    const request = this.get(id);
    if (!request) return undefined;
    const place = request.id % RECENT;
    if (this.#recent[place] === request) this.#recent[place] = undefined;
    else delete this.#older[request.id];
    this.#size--;
    return request;
  }

  /** Those that are waiting now, the oldest first. */
  list(): PendingRequest<Result, Context>[] {
    const recent = this.#recent.filter((request) => request !== undefined);
    return [...Object.values(this.#older), ...recent].sort((a, b) => a.id - b.id);
  }
}
