import { type JsonObject, type RequestOptions, ToolyardError } from '@toolyard/core';
import type { ConfiguredManager } from '../../configured-manager.js';
import type { OperationContext } from '../../operations/operation.js';
import type { Channel } from '../channel.js';
import { errorOf, type Order, type Question, type Report, type Response } from '../protocol.js';

/** While a command has this much unread, its progress and logs are dropped. */
const MOST_UNREAD_BYTES = 2 ** 20;
const MOST_QUESTIONS = 100;

/** The daemon's way to one command while its operation runs. */
export class CommandLink {
  /** The ids of its calls, by which their logs are known. */
  readonly calls = new Set<string>();
  readonly #controller = new AbortController();
  readonly #questions = new Map<number, (response: Response | undefined) => void>();
  #lastId = 0;

  constructor(
    private readonly channel: Channel,
    readonly order: Order,
    readonly session: string,
    private readonly warnings: Map<string, string>,
  ) {
    void this.#listen();
  }

  contextOn(manager: ConfiguredManager): OperationContext {
    const { signal } = this.#controller;
    const asker = { caller: this.order.caller, session: this.session };
    const options: RequestOptions = {
      ...asker,
      signal,
      // This tells a server that can be told for each request that there is nobody to ask.
      relay: this.order.elicits ? undefined : { capabilities: {}, shared: true },
      onProgress: (progress) => this.tell({ is: 'progress', progress }),
      handlers: {
        elicitation: async (request, { extension }) => {
          if (!this.order.elicits)
            throw unanswerable('This command has no terminal on which to ask.');
          return (await this.ask({ about: 'elicitation', request, extension })) as JsonObject;
        },
        sampling: () => Promise.reject(unanswerable('The command line has no model to ask.')),
      },
    };
    return {
      manager,
      inDaemon: true,
      asker,
      options,
      signal,
      activity: (text) => this.tell({ is: 'activity', text }),
      note: (text) => this.tell({ is: 'note', text }),
      warn: (text) => this.tell({ is: 'warn', text }),
      wire: (line) => this.tell({ is: 'wire', line }),
    };
  }

  /** Gives the warning about this extension, if there is one, at the command's first call of it. */
  warnOf(extension: string): void {
    const text = this.warnings.get(extension);
    if (text !== undefined) this.tell({ is: 'warn', text });
    this.warnings.delete(extension);
  }

  /** Sends what the command can do without. */
  tell(report: Report): void {
    if (this.channel.socket.writableLength < MOST_UNREAD_BYTES) this.channel.send(report);
  }

  async ask(question: Question): Promise<unknown> {
    this.#controller.signal.throwIfAborted();
    if (this.#questions.size >= MOST_QUESTIONS) throw unanswerable('Too many questions are open.');
    const id = ++this.#lastId;
    this.channel.send({ is: 'question', id, question } satisfies Report);
    const response = await new Promise<Response | undefined>((resolve) =>
      this.#questions.set(id, resolve),
    );
    this.#questions.delete(id);
    if (!response) throw unanswerable('The command has ended.');
    if (response.failure) throw errorOf(response.failure);
    return response.answer;
  }

  async #listen(): Promise<void> {
    for (;;) {
      const response = await this.channel.next<Response>();
      if (!response) break;
      this.#questions.get(response.id)?.(response);
    }
    this.#controller.abort(new ToolyardError('CANCELLED', 'The command has ended.'));
    for (const settle of this.#questions.values()) settle(undefined);
  }
}

function unanswerable(message: string): ToolyardError {
  return new ToolyardError('UNAVAILABLE', message);
}
