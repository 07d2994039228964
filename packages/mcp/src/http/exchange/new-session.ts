import type { JSONRPCRequest } from '@modelcontextprotocol/client';
import type { ConnectContext } from '@toolyard/core';

/** The requests whose effect a new session must have too: subscriptions and the log level. */
export class SessionSettings {
  readonly #requests = new Map<string, JSONRPCRequest>();

  /** Takes note of any request that the server has accepted. */
  note(request: JSONRPCRequest): void {
    const { method, params } = request;
    if (method === 'logging/setLevel') this.#requests.set(method, request);
    else if (method === 'resources/subscribe') this.#requests.set(`uri ${params?.uri}`, request);
    else if (method === 'resources/unsubscribe') this.#requests.delete(`uri ${params?.uri}`);
  }

  /** What to send again. */
  list(): JSONRPCRequest[] {
    return [...this.#requests.values()];
  }
}

/** Has every list fetched again, after a time in which notices of change may have been missed. */
export function refetchLists(context: ConnectContext): void {
  context.toolsChanged();
  context.resourcesChanged();
  context.promptsChanged();
}
