import type { ServerResponse } from 'node:http';
import type { PipeMessage } from '@toolyard/mcp';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import type { Send } from '../protocol/messages.js';
import { respond } from './http-error.js';

/** Proxies and clients give up on a response that stays silent for long. */
const KEEP_ALIVE_MS = 15_000;
const MOST_UNREAD_BYTES = 32 * 2 ** 20;

/** The response to one HTTP request: plain JSON, unless something has to go ahead of the answer. */
export class Reply {
  readonly #response: ServerResponse;
  readonly #statusOf: (answer: PipeMessage) => number;
  readonly #mayStream: boolean;
  readonly #mayBePlain: boolean;
  readonly #keepAlive: NodeJS.Timeout;

  constructor(response: ServerResponse, statusOf: (answer: PipeMessage) => number = () => 200) {
    const { accept = '*/*' } = response.req.headers;
    this.#response = response;
    this.#statusOf = statusOf;
    this.#mayStream = /text\/(event-stream|\*)|\*\/\*/i.test(accept);
    this.#mayBePlain = !this.#mayStream || /application\/(json|\*)|\*\/\*/i.test(accept);
    this.#keepAlive = setInterval(() => this.#write(': keep-alive\n\n'), KEEP_ALIVE_MS).unref();
    response.once('close', () => clearInterval(this.#keepAlive));
  }

  readonly send: Send = (message) => {
    const text = encodeMessage(message);
    const isPlain = message.method === undefined && this.#mayBePlain && !this.#response.headersSent;
    if (!isPlain) return this.#write(`event: message\ndata: ${text}\n\n`);
    respond(this.#response, this.#statusOf(message), 'application/json', text);
    return true;
  };

  /** Begins the stream now. */
  open(): void {
    this.#write(': open\n\n');
  }

  /** Answers a batch: in one body, or each on the stream if that has begun. */
  sendAll(answers: readonly PipeMessage[]): void {
    if (this.#mayBePlain && !this.#response.headersSent && answers.length > 0) {
      respond(this.#response, 200, 'application/json', encodeMessage(answers));
    } else answers.forEach(this.send);
  }

  /** A request that was cancelled ends as an empty stream. */
  end(): void {
    clearInterval(this.#keepAlive);
    if (!this.#response.headersSent) this.open();
    this.#response.end();
  }

  #write(text: string): boolean {
    const response = this.#response;
    if (response.writableLength > MOST_UNREAD_BYTES) response.destroy();
    if (!this.#mayStream || response.writableEnded || response.destroyed) return false;
    if (!response.headersSent) {
      response.writeHead(200, {
        'content-type': 'text/event-stream',
        'cache-control': 'no-cache, no-transform',
        'x-accel-buffering': 'no',
      });
    }
    response.write(text);
    return true;
  }
}
