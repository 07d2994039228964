import type { CallOptions, Handler } from '../contract/index.js';
import { Call } from '../requests/call.js';
import type { Lifetime } from '../requests/lifetime.js';
import type { Request } from '../requests/requests.js';
import type { Services } from '../services.js';
import { untilAborted } from '../timing/waits.js';
import { ToolyardError } from '../toolyard-error.js';
import { Condition } from '../waiting.js';
import { noSuchTask } from './task-record.js';

/** The requests that wait for a task. All hear its progress, and the first gets its questions. */
export class TaskWaiters {
  openQuestions = 0;
  readonly #calls = new Map<Call, Request>();
  /** One for each question that a waiter is being asked. */
  readonly #asking = new Set<Lifetime>();
  readonly #changed = new Condition();
  #closed = false;

  /** `services` gives those of the instance that has the task, whose handlers may be a scope's. */
  constructor(private readonly services: () => Services) {}

  /** The request waits until it ends, or until `clear`. */
  add(request: Request, extension = ''): void {
    const { lifetime, options } = request;
    const call = new Call(request, lifetime, extension, options.meta);
    this.#calls.set(call, request);
    lifetime.onEnd(() => this.#calls.delete(call));
    this.#changed.notify();
  }

  clear(): void {
    this.#calls.clear();
  }

  /** Fails the questions that nobody has come for, and withdraws the others. */
  close(): void {
    this.#closed = true;
    for (const asking of this.#asking)
      asking.abort(new ToolyardError('CANCELLED', 'The task has ended.'));
    this.#changed.notify();
  }

  /** The options that pass a call's progress, logs and questions on to the waiters. */
  forwarding({ handlers }: CallOptions): CallOptions {
    return {
      handlers: {
        ...handlers,
        elicitation: this.#handler('elicitation'),
        sampling: this.#handler('sampling'),
      },
      onProgress: (progress) => {
        for (const call of this.#calls.keys()) call.notify({ type: 'progress', ...progress });
      },
      onLog: (entry) => {
        for (const { options } of this.#calls.values())
          if (options.onLog) this.services().events.deliver('onLog', options.onLog, entry);
      },
    };
  }

  /** A question stays open until somebody waits, and goes to the next if that one leaves. */
  #handler(kind: 'elicitation' | 'sampling'): Handler {
    return async (question, origin) => {
      this.openQuestions++;
      try {
        for (;;) {
          await this.#changed.until(() => this.#calls.size > 0 || this.#closed);
          if (this.#closed) throw noSuchTask();
          const [request] = this.#calls.values();
          if (!request) continue;
          const asking = request.lifetime.child();
          const call = new Call(request, asking, origin.extension, request.options.meta);
          this.#asking.add(asking);
          const answer = Call.whileAsking(call, async (own) =>
            (own?.[kind] ?? this.services().handlers?.[kind])?.(question, { ...origin, call }),
          );
          try {
            return (await untilAborted(call.signal, answer)) ?? {};
          } catch (error) {
            if (!call.signal.aborted) throw error;
          } finally {
            this.#asking.delete(asking);
          }
        }
      } finally {
        this.openQuestions--;
      }
    };
  }
}
