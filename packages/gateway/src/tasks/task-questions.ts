import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type { JsonObject } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { checkRoomForQuestion, type Question, refusal } from '../questions/question.js';

const KEY = /^[\w-]{22}\.\d+$/;

interface Open {
  question: Question;
  resolve(answer: JsonObject): void;
}

/**
 * The questions of one task, kept for a client that comes to fetch them. A key is made from the
 * question, so a replica that follows the same task has the same keys, and can take the answer.
 */
export class TaskQuestions {
  readonly #open = new Map<string, Open>();
  readonly #answered = new Set<string>();
  readonly #arrivals = new EventEmitter().setMaxListeners(0);
  #isClosed = false;

  /** As `inputRequests`, unless there is none. */
  get open(): JsonObject | undefined {
    if (this.#open.size === 0) return undefined;
    return Object.fromEntries([...this.#open].map(([key, { question }]) => [key, question]));
  }

  ask(question: Question): Promise<JsonObject> {
    return new Promise((resolve) => {
      if (this.#isClosed) throw refusal('The task has ended.');
      checkRoomForQuestion(this.#open.size + this.#answered.size);
      const digest = createHash('sha256').update(stringifyJson(question)).digest('base64url');
      // A client answers each key once, and a task may ask the same thing again.
      let count = 0;
      const key = () => `${digest.slice(0, 22)}.${count}`;
      while (this.#open.has(key()) || this.#answered.has(key())) count++;
      this.#open.set(key(), { question, resolve });
      this.#arrivals.emit('change');
    });
  }

  /** Ignores a key that is not open, as the protocol asks. */
  answer(key: string, answer: JsonObject): void {
    const own = this.#openAs(key);
    if (own === undefined) return;
    this.#open.get(own)?.resolve(answer);
    this.#open.delete(own);
    this.#answered.add(own).add(key);
  }

  /** Whether a key may be that of a question which another replica has heard sooner. */
  awaits(key: string): boolean {
    return KEY.test(key) && !this.#answered.has(key) && this.#openAs(key) === undefined;
  }

  /** Resolves when `test` passes, the task has ended, or the time is up. */
  async until(test: () => boolean, ms: number): Promise<void> {
    const signal = AbortSignal.timeout(ms);
    while (!test() && !this.#isClosed && !signal.aborted)
      await Promise.allSettled([once(this.#arrivals, 'change', { signal })]);
  }

  /** Leaves the open questions unanswered, so that the manager puts them to whoever waits next. */
  close(): void {
    this.#isClosed = true;
    this.#open.clear();
    this.#arrivals.emit('change');
  }

  /** A replica that began to follow the task later has counted fewer repeats of a question. */
  #openAs(key: string): string | undefined {
    if (this.#open.has(key)) return key;
    if (!KEY.test(key) || this.#answered.has(key)) return undefined;
    return [...this.#open.keys()].find((own) => own.slice(0, 22) === key.slice(0, 22));
  }
}
