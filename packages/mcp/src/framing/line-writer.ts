import { isJsonObject, messageOf } from '@toolyard/core';
import type { PipeMessage } from '../pipe.js';

type RequestId = string | number;

const MAX_JOINED_CHARS = 64 * 1024;
/** Of answers and notifications. A request needs no limit, because it leaves when it is cancelled. */
const MAX_WAITING_CHARS = 16 * 1024 * 1024;

/** Where a `LineWriter` writes. */
export interface LineTarget {
  /** Gets one or more whole lines for the other side. */
  write(text: string): void;
  /**
   * Asked after each write. If the other side has yet to take some of it, gives a promise that
   * resolves once it has, and later messages wait for that. Default: nothing ever waits.
   */
  untilDrained?(): Promise<unknown> | undefined;
}

/** Writes messages in order, no faster than they are taken. Those that wait can still be withdrawn. */
export class LineWriter {
  #lines: { text: string; request: RequestId | undefined }[] = [];
  #chars = 0;
  #charsWithoutRequests = 0;
  #full = false;
  readonly #resolved = Promise.resolve();

  constructor(
    private readonly target: LineTarget,
    private readonly fail: (reason: Error) => void,
  ) {}

  /** If the message cancels a request that is still here, the other side sees neither of the two. */
  add({ id, method, params }: PipeMessage, line: string): void {
    const cancels = method === 'notifications/cancelled' && isJsonObject(params);
    if (cancels && this.#withdraw(params.requestId)) return;
    if (this.#charsWithoutRequests > MAX_WAITING_CHARS) {
      this.fail(new Error('The other side asks for more than it reads: over 16 MiB are waiting.'));
      return;
    }
    const request = method === undefined ? undefined : id;
    // The messages of one tick share one write, which is most of a small message's cost.
    if (this.#lines.push({ text: `${line}\n`, request }) === 1) this.#resolved.then(this.flush);
    this.#chars += line.length + 1;
    if (request === undefined) this.#charsWithoutRequests += line.length + 1;
    if (this.#chars > MAX_JOINED_CHARS) this.flush();
  }

  /** Writes as much as the other side takes now. */
  readonly flush = (): void => {
    try {
      while (this.#lines.length > 0 && !this.#full) {
        this.target.write(this.#takeBatch());
        const drained = this.target.untilDrained?.();
        this.#full = drained !== undefined;
        drained?.then(this.#resume, this.#resume);
      }
    } catch (error) {
      this.fail(new Error(`A message could not be written: ${messageOf(error)}`, { cause: error }));
    }
  };

  /** Drops what has not been written, and gives the ids of the requests among it. */
  discard(): RequestId[] {
    return this.#lines.splice(0).flatMap(({ request }) => request ?? []);
  }

  readonly #resume = (): void => {
    this.#full = false;
    this.flush();
  };

  #takeBatch(): string {
    let batch = '';
    let count = 0;
    for (const { text, request } of this.#lines) {
      if (count > 0 && batch.length + text.length > MAX_JOINED_CHARS) break;
      batch += text;
      count++;
      if (request === undefined) this.#charsWithoutRequests -= text.length;
    }
    this.#chars -= batch.length;
    this.#lines = count === this.#lines.length ? [] : this.#lines.slice(count);
    return batch;
  }

  #withdraw(id: unknown): boolean {
    const at = this.#lines.findIndex(({ request }) => request !== undefined && request === id);
    if (at === -1) return false;
    for (const { text } of this.#lines.splice(at, 1)) this.#chars -= text.length;
    return true;
  }
}
