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

/** The requests that one side of a connection has sent, by id, until each is taken to be settled. */
export class PendingRequests<Result, Context = undefined> {
  /** A long-lived `Map` would keep settled requests, and their results, until V8's next full collection. */
  readonly #byId: Record<number, PendingRequest<Result, Context>> = {};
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
      this.#byId[id] = { id, context, resolve, reject };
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
    return typeof id === 'number' || typeof id === 'string' ? this.#byId[Number(id)] : undefined;
  }

  /** Removes a request for the caller to settle. Only the first to ask for an id gets it. */
  take(id: unknown): PendingRequest<Result, Context> | undefined {
    const request = this.get(id);
    if (!request) return undefined;
    delete this.#byId[request.id];
    this.#size--;
    return request;
  }

  /** Those that are waiting now, the oldest first. */
  list(): PendingRequest<Result, Context>[] {
    return Object.values(this.#byId);
  }
}
