import { PendingRequests } from '@toolyard/sdk/jsonrpc';
import type { Message } from './protocol.js';

/** A module's way to its host. */
export class HostLink {
  readonly #pending = new PendingRequests<unknown>();

  constructor(readonly send: (message: Message) => void) {}

  notify(method: string, params: object): void {
    this.send({ jsonrpc: '2.0', method, params });
  }

  /** Rejects with an error whose `code` is the name that the host gave it. */
  request(method: string, params: object): Promise<unknown> {
    return this.#pending.start(undefined, (id) =>
      this.send({ jsonrpc: '2.0', id, method, params }),
    );
  }

  answered({ id, result, error }: Message): void {
    const request = this.#pending.take(id);
    if (error) request?.reject(Object.assign(new Error(error.message), { code: error.data?.name }));
    else request?.resolve(result);
  }
}
