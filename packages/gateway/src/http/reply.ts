import type { ServerResponse } from 'node:http';
import type { PipeMessage } from '@toolyard/mcp';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import type { Backlog } from '../output/backlog.js';
import { inPlaceOf, MessageWriter } from '../output/message-writer.js';
import type { Send } from '../protocol/messages.js';
import { ResponseBody } from './response-body.js';

/** Proxies and clients give up on a response that stays silent for long. */
const KEEP_ALIVE_MS = 15_000;
/** Past this, the answers of a batch go out as they come, so that they do not pile up in the heap. */
const MOST_GATHERED_CHARS = 2 ** 20;

/** The response to one HTTP request: plain JSON, unless something has to go ahead of the answer. */
export class Reply {
  readonly #response: ServerResponse;
  readonly #backlog: Backlog;
  readonly #body: ResponseBody;
  readonly #statusOf: (answer: PipeMessage) => number;
  readonly #mayStream: boolean;
  readonly #mayBePlain: boolean;
  readonly #wantsEvents: boolean;
  readonly #keepAlive: NodeJS.Timeout;
  #madeWriter: MessageWriter | undefined;
  #form: 'undecided' | 'events' | 'array' | 'ended' = 'undecided';
  #gathered: PipeMessage[] = [];
  #gatheredChars = 0;

  constructor(
    response: ServerResponse,
    backlog: Backlog,
    owner: string,
    statusOf: (answer: PipeMessage) => number = () => 200,
  ) {
    const { accept = '*/*' } = response.req.headers;
    this.#response = response;
    this.#backlog = backlog;
    this.#body = new ResponseBody(response, backlog, owner);
    this.#statusOf = statusOf;
    this.#mayStream = /text\/(event-stream|\*)|\*\/\*/i.test(accept);
    this.#mayBePlain = !this.#mayStream || /application\/(json|\*)|\*\/\*/i.test(accept);
    this.#wantsEvents = /text\/event-stream/i.test(accept);
    this.#keepAlive = setInterval(() => this.#comment('keep-alive'), KEEP_ALIVE_MS).unref();
    response.on('close', () => clearInterval(this.#keepAlive));
  }

  readonly send: Send = (message) => {
    if (message.method !== undefined || !this.#isPlain)
      return this.#beginEvents() && this.#writer.send(message);
    this.#answer(this.#statusOf(message), message);
    return true;
  };

  /** Sends for a batch. Where the revision has no arrays, each answer is an event if the client takes those. */
  forBatch(hasArrays: boolean): Send {
    if (hasArrays || !this.#wantsEvents) return this.#gather;
    return (message) => this.#beginEvents() && this.#writer.send(message);
  }

  /** The answers go in one body at the end, unless a stream has begun. */
  readonly #gather: Send = (message) => {
    if (message.method !== undefined) return this.send(message);
    this.#gatheredChars += encodeMessage(message).length;
    this.#gathered.push(message);
    if (this.#gatheredChars > MOST_GATHERED_CHARS) this.#sendGathered();
    return true;
  };

  /** Begins the stream now. */
  open(): void {
    this.#comment('open');
  }

  /** A request that was cancelled ends as an empty stream. */
  end(): void {
    clearInterval(this.#keepAlive);
    if (this.#isPlain && this.#gathered.length > 0) this.#answer(200, this.#gathered.splice(0));
    else this.#gathered.splice(0).forEach(this.send);
    if (this.#form === 'ended') return;
    if (this.#form === 'array') this.#body.outbox.write(']');
    else if (this.#form === 'undecided' && !this.#response.headersSent) this.open();
    this.#form = 'ended';
    this.#body.end();
  }

  get #writer(): MessageWriter {
    this.#madeWriter ??= new MessageWriter(this.#body.outbox, this.#backlog, (message) =>
      this.#form === 'array'
        ? encodeMessage(message)
        : `event: message\ndata: ${encodeMessage(message)}\n\n`,
    );
    return this.#madeWriter;
  }

  get #isPlain(): boolean {
    return this.#mayBePlain && this.#form === 'undecided';
  }

  #answer(status: number, answer: PipeMessage | PipeMessage[]): void {
    const text = encodeMessage(answer);
    this.#form = 'ended';
    if (this.#body.respond(status, 'application/json', text)) return;
    this.#backlog.losses.count('results');
    const refusal = Array.isArray(answer) ? answer.map(inPlaceOf) : inPlaceOf(answer);
    if (!this.#body.respond(200, 'application/json', encodeMessage(refusal)))
      this.#body.outbox.cutOff();
  }

  /** An array has no place for the notices and questions of the calls that still run. */
  #sendGathered(): void {
    for (const answer of this.#gathered.splice(0)) {
      if (this.#isPlain && !this.#wantsEvents) {
        this.#form = 'array';
        this.#response.writeHead(200, { 'content-type': 'application/json' });
        this.#body.outbox.write('[');
      } else if (this.#form === 'array') this.#body.outbox.write(',');
      else if (!this.#beginEvents()) return;
      this.#writer.send(answer);
    }
  }

  #comment(text: string): void {
    if (this.#beginEvents() && !this.#body.outbox.isBehind)
      this.#body.outbox.write(`: ${text}\n\n`);
  }

  /** Gives false if no event can be sent. */
  #beginEvents(): boolean {
    if (!this.#mayStream || this.#response.destroyed) return false;
    if (this.#form === 'undecided' && !this.#response.headersSent) {
      this.#form = 'events';
      this.#response.writeHead(200, {
        'content-type': 'text/event-stream',
        'cache-control': 'no-cache, no-transform',
        'x-accel-buffering': 'no',
      });
    }
    return this.#form === 'events';
  }
}
