import { isJsonObject, type JsonObject } from '@toolyard/core';
import type { ClientRequest } from '../protocol/messages.js';
import { checkRoomForQuestion, type Question, refusal } from '../questions/question.js';
import { escapeState } from './request-state.js';

/** Keeps a call until its next round, and resolves with the `requestState` that takes it up again. */
type Hold = (call: MultiRoundCall) => Promise<string>;

interface Round {
  request: ClientRequest | undefined;
  settle(outcome: Promise<JsonObject>): void;
}

interface Asked {
  question: Question;
  resolve(answer: JsonObject): void;
  reject(error: Error): void;
}

/**
 * A call for a client that cannot be sent requests. When its extension asks something in mid-call,
 * the client's request is answered `input_required`, and its next one takes the call up again.
 */
export class MultiRoundCall {
  readonly first: ClientRequest;
  readonly #hold: Hold;
  #round: Round | undefined;
  readonly #asked = new Map<string, Asked>();
  #askedCount = 0;
  #outcome: Promise<JsonObject> | undefined;

  constructor(first: ClientRequest, hold: Hold) {
    this.first = first;
    this.#hold = hold;
  }

  /** The request that is waiting on the call now, if there is one here. */
  get request(): ClientRequest | undefined {
    return this.#round?.request;
  }

  begin(work: () => Promise<JsonObject>): Promise<JsonObject> {
    return new Promise((settle) => {
      this.#round = { request: this.first, settle };
      const outcome = work().then(withEscapedState);
      const finish = (): void => {
        this.#outcome = outcome;
        this.#advance();
      };
      outcome.then(finish, finish);
    });
  }

  ask(question: Question): Promise<JsonObject> {
    return new Promise((resolve, reject) => {
      if (this.#outcome) throw refusal('The call has ended.');
      checkRoomForQuestion(this.#asked.size);
      this.#asked.set(`question-${++this.#askedCount}`, { question, resolve, reject });
      this.#advance();
    });
  }

  /** Gives the answers to the extension. A question that has none is asked again. */
  resume(answers: JsonObject, request?: ClientRequest): Promise<JsonObject> {
    for (const [key, { resolve }] of this.#asked) {
      const answer = answers[key];
      if (!isJsonObject(answer)) continue;
      this.#asked.delete(key);
      resolve(answer);
    }
    request?.controller.signal.addEventListener('abort', () => this.cancel());
    return new Promise((settle) => {
      this.#round = { request, settle };
      this.#advance();
    });
  }

  cancel(): void {
    this.first.controller.abort();
    this.#refuseOpen();
  }

  /** Not as soon as the call ends: of several calls to an older extension, another may be the cause. */
  #refuseOpen(): void {
    for (const { reject } of this.#asked.values())
      reject(refusal('The call ended before the client had answered.'));
    this.#asked.clear();
  }

  #advance(): void {
    const round = this.#round;
    if (!round || !(this.#outcome || this.#asked.size)) return;
    this.#round = undefined;
    if (this.#outcome) this.#refuseOpen();
    round.settle(this.#outcome ?? this.#askClient());
  }

  async #askClient(): Promise<JsonObject> {
    const inputRequests = Object.fromEntries(
      [...this.#asked].map(([key, { question }]) => [key, question]),
    );
    try {
      return {
        resultType: 'input_required',
        inputRequests,
        requestState: await this.#hold(this),
      };
    } catch (error) {
      // Later, so that the client is first told why.
      setImmediate(() => this.cancel());
      throw error;
    }
  }
}

/** The extension may itself be a gateway. */
function withEscapedState(result: JsonObject): JsonObject {
  return result.requestState === undefined
    ? result
    : { ...result, requestState: escapeState(result.requestState) };
}
