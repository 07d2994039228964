import { RELOAD_SECONDS, type Reply } from '../protocol.js';

const MOST_ANSWERS_KEPT = 32;
const RELOAD_MS = RELOAD_SECONDS * 1000;
const ABANDONED: Reply = {
  type: 'error',
  error: {
    code: 'CANCELLED',
    message: `It was cancelled, because the page was away for more than ${RELOAD_SECONDS} s. Check whether it took effect.`,
  },
};

type Listener = (reply: Reply) => void;

/** A request, which tells whichever page is listening to it. */
export class PageRequest {
  readonly controller = new AbortController();
  #listener: Listener | undefined;
  #answer: Reply | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isAbandoned = false;

  /** Only a lasting request has `onAnswer`. */
  constructor(private readonly onAnswer?: () => void) {}

  listen(listener: Listener): void {
    clearTimeout(this.#timer);
    this.#listener = listener;
    if (this.#answer) listener(this.#answer);
  }

  /** Cancels it, unless it is lasting and a page picks it up in time. */
  leave(listener: Listener): void {
    if (this.#listener !== listener) return;
    this.#listener = undefined;
    const abandon = () => {
      this.#isAbandoned = true;
      this.controller.abort(new Error(`The page was closed for more than ${RELOAD_SECONDS} s.`));
    };
    if (this.onAnswer) this.#timer = setTimeout(abandon, RELOAD_MS).unref();
    else this.controller.abort();
  }

  /** Some work ignores its signal, so only the work can say that it was cancelled. */
  tell(told: Reply): void {
    if (this.#answer) return;
    const isCancelled = told.type === 'error' && told.error.code === 'CANCELLED';
    const reply = isCancelled && this.#isAbandoned ? ABANDONED : told;
    this.#listener?.(reply);
    if (reply.type === 'event') return;
    clearTimeout(this.#timer);
    this.#answer = reply;
    this.#listener = undefined;
    this.onAnswer?.();
  }
}

/**
 * The requests that outlive a reload, by the key that their page gave them. An answer is kept even
 * if it was sent, since a page that is being unloaded no longer reads.
 */
export class LastingRequests {
  readonly #byKey = new Map<string, PageRequest>();
  readonly #answered: string[] = [];

  start(key: string): PageRequest {
    const request = new PageRequest(() => {
      this.#answered.push(key);
      for (const old of this.#answered.splice(0, this.#answered.length - MOST_ANSWERS_KEPT)) {
        this.#byKey.delete(old);
      }
    });
    this.#byKey.set(key, request);
    return request;
  }

  find(key: string): PageRequest {
    const known = this.#byKey.get(key);
    if (known) return known;
    const lost = new PageRequest();
    const message = 'Its outcome is no longer known. Look for it under Activity.';
    lost.tell({ type: 'error', error: { code: 'OUTCOME_UNKNOWN', message } });
    return lost;
  }
}
