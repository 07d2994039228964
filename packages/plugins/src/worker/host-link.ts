import type { Message } from './protocol.js';

/** A module's way to its host. */
export class HostLink {
  readonly #waiting = new Map<Message['id'], (answer: Message) => void>();
  #lastId = 0;

  constructor(readonly send: (message: Message) => void) {}

  notify(method: string, params: object): void {
    this.send({ jsonrpc: '2.0', method, params });
  }

  /** Rejects with an error whose `code` is the name that the host gave it. */
  request(method: string, params: object): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.send({ jsonrpc: '2.0', id, method, params });
      this.#waiting.set(id, ({ result, error }) => {
        if (error) reject(Object.assign(new Error(error.message), { code: error.data?.name }));
        else resolve(result);
      });
    });
  }

  answered(answer: Message): void {
    this.#waiting.get(answer.id)?.(answer);
    this.#waiting.delete(answer.id);
  }
}
