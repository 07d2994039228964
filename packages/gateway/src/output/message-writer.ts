import type { PipeMessage } from '@toolyard/mcp';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { errorAnswer } from '../protocol/messages.js';
import type { Backlog } from './backlog.js';
import type { Outbox } from './outbox.js';

/** How much of what waits for one client may be notices. */
const MOST_NOTICE_CHARS = 4 * 2 ** 20;
/** When memory is short, a client that has taken nothing for this long gets no more notices. */
const STALLED_MS = 500;

const REPORT = /^notifications\/(progress|message)$/;
const CHANGE = /^notifications\/(\w+\/list_changed|resources\/updated)$/;

/** Decides what becomes of each kind of message when its client is behind. */
export class MessageWriter {
  /** Notices of changes that are put off, each once. Without them the client would stay out of date. */
  readonly #changes = new Set<string>();
  #noticeChars = 0;

  /** `frame` gives a message's text as it goes on the wire, and throws if it is not JSON. */
  constructor(
    private readonly outbox: Outbox,
    private readonly backlog: Backlog,
    private readonly frame: (message: PipeMessage | PipeMessage[]) => string,
  ) {}

  /** Gives false for a question that there is no room for. */
  send(message: PipeMessage): boolean {
    const { id, method } = message;
    if (method === undefined) this.#answer(message);
    else if (id !== undefined) return this.outbox.offer(this.frame(message));
    else if (REPORT.test(method)) {
      if (!this.#takesNotices() || !this.#notify(this.frame(message)))
        this.backlog.losses.count('notices');
    } else if (CHANGE.test(method)) this.#tellOfChange(this.frame(message));
    else this.outbox.write(this.frame(message));
    return true;
  }

  /** Sends the answers to a batch. `text` is the whole array as it goes on the wire. */
  sendBatch(answers: PipeMessage[], text: string): void {
    if (this.outbox.offer(text)) return;
    this.backlog.losses.count('results');
    this.outbox.write(this.frame(answers.map(inPlaceOf)));
  }

  #answer(message: PipeMessage): void {
    const text = this.frame(message);
    if (this.outbox.offer(text)) return;
    const refusal = this.frame(inPlaceOf(message));
    if (text.length > refusal.length) this.backlog.losses.count('results');
    this.outbox.write(text.length > refusal.length ? refusal : text);
  }

  #tellOfChange(text: string): void {
    if (this.#takesNotices() && this.#notify(text)) return;
    const isFirst = this.#changes.size === 0;
    this.#changes.add(text);
    if (!isFirst) return;
    this.outbox.whenEmpty(() => {
      const changes = [...this.#changes].join('');
      this.#changes.clear();
      this.outbox.write(changes);
    });
  }

  #takesNotices(): boolean {
    const { outbox } = this;
    this.#noticeChars = Math.min(this.#noticeChars, outbox.waiting);
    if (this.backlog.isMemoryFull && outbox.stalledMs > STALLED_MS) return false;
    return this.#noticeChars < MOST_NOTICE_CHARS;
  }

  #notify(text: string): boolean {
    this.#noticeChars += text.length;
    return this.outbox.offer(text);
  }
}

/** The error that stands for an answer for which there is no room. */
export function inPlaceOf(answer: PipeMessage): PipeMessage {
  const message =
    'The request was carried out, but its answer was dropped, because too much is waiting to be read. Read faster, ask for less at a time, or raise gateway.limits.unread_mb.';
  const error = { code: RPC_CODE.internalError, message, data: { code: 'OUTCOME_UNKNOWN' } };
  return errorAnswer(answer, error);
}
