import type { JsonObject, ToolyardError } from '@toolyard/core';
import { copyExactNumber, isJsonObject } from '@toolyard/core/json';
import { isRequest, keyOf, notification, paramsOf } from './messages.js';

const LISTEN = 'subscriptions/listen';
const SUBSCRIPTION_ID = 'io.modelcontextprotocol/subscriptionId';
const LISTS = ['tools', 'prompts', 'resources'];
const INTERNAL_ERROR = -32603;
/** These call no tool, and a client whose handshake fails gives up. */
const REPEATABLE = ['initialize', 'server/discover', 'ping', LISTEN];

/** A line that went to a daemon, and how many bytes had gone before it. */
export interface Sent {
  line: Buffer;
  offset: number;
}

interface Pending {
  /** Its id and method, and its params if they are needed again. */
  request: JsonObject;
  /** What a `subscriptions/listen` was granted. */
  granted?: JsonObject;
  sent: Sent | undefined;
}

/** What a client and its gateway have agreed on and have under way, from which another gateway can go on. */
export class Conversation {
  readonly #pending = new Map<string, Pending>();
  readonly #subscribed = new Set<string>();
  #handshake: JsonObject | undefined;
  #level: JsonObject | undefined;

  /** Whether the client waits for an answer. */
  get isWaiting(): boolean {
    for (const { granted } of this.#pending.values()) if (!granted) return true;
    return false;
  }

  fromClient(message: JsonObject, sent?: Sent): void {
    const { id, method, params } = message;
    if (method === 'notifications/cancelled')
      this.#pending.delete(keyOf(paramsOf(message), 'requestId'));
    if (!isRequest(message)) return;
    const isKept = REPEATABLE.includes(`${method}`) || /subscribe$|setLevel$/.test(`${method}`);
    const request = { jsonrpc: '2.0', id, method, params: isKept ? params : undefined };
    this.#pending.set(keyOf(message), { request: copyExactNumber(message, 'id', request), sent });
  }

  /** Gives what the client is to get in place of this message, if it is not to get the message. */
  fromGateway(message: JsonObject): JsonObject[] | undefined {
    if (message.method === 'notifications/subscriptions/acknowledged')
      return this.#acknowledged(paramsOf(message));
    if (message.method !== undefined) return undefined;
    const key = keyOf(message);
    const { request, granted } = this.#pending.get(key) ?? {};
    // A gateway ends such a stream only as it closes, and the next one takes it up.
    if (granted && Object.keys(granted).length > 0 && message.result) return [];
    this.#pending.delete(key);
    if (!request || !message.result) return undefined;
    const params = paramsOf(request);
    if (request.method === 'initialize') this.#handshake = params;
    else if (request.method === 'logging/setLevel') this.#level = params;
    else if (request.method === 'resources/subscribe') this.#subscribed.add(`${params.uri}`);
    else if (request.method === 'resources/unsubscribe') this.#subscribed.delete(`${params.uri}`);
    return undefined;
  }

  /** Forgets the requests that a daemon has not looked at, and gives their lines for the next gateway. */
  takeBack(bytesTaken: number): Buffer[] {
    const lines = new Set<Buffer>();
    for (const [key, { sent }] of this.#pending) {
      if (!sent || sent.offset < bytesTaken) continue;
      this.#pending.delete(key);
      lines.add(sent.line);
    }
    return [...lines];
  }

  /** Gives the errors for the requests that a gateway has left unanswered. With `all`, none is to follow it. */
  fail({ code, message }: ToolyardError, all = false): JsonObject[] {
    return [...this.#pending].flatMap(([key, pending]) => {
      const { request, granted } = pending;
      // An offset means nothing on the next connection.
      pending.sent = undefined;
      if (granted || (!all && REPEATABLE.includes(`${request.method}`))) return [];
      this.#pending.delete(key);
      const error = { code: INTERNAL_ERROR, message, data: { code } };
      return copyExactNumber(request, 'id', { jsonrpc: '2.0', id: request.id, error });
    });
  }

  /** Brings a new gateway to where the last one was. `ask` sends a request of the relay's own. */
  async resume(
    ask: (method: string, params: JsonObject) => Promise<void>,
    send: (message: JsonObject) => void,
  ): Promise<void> {
    if (this.#handshake) {
      await ask('initialize', this.#handshake);
      send(notification('notifications/initialized'));
    }
    for (const { request } of this.#pending.values()) send(request);
    await Promise.all([
      this.#level && ask('logging/setLevel', this.#level),
      ...[...this.#subscribed].map((uri) => ask('resources/subscribe', { uri })),
    ]);
  }

  /** Tells a client with a handshake that all it follows may have changed while it had no gateway. */
  changes(): JsonObject[] {
    return this.#handshake ? changesOf(LISTS, [...this.#subscribed]) : [];
  }

  #acknowledged({ _meta, notifications }: JsonObject): JsonObject[] | undefined {
    const pending = isJsonObject(_meta) && this.#pending.get(keyOf(_meta, SUBSCRIPTION_ID));
    if (!pending || !isJsonObject(notifications)) return undefined;
    const isAgain = pending.granted !== undefined;
    pending.granted = notifications;
    if (!isAgain) return undefined;
    const lists = LISTS.filter((list) => notifications[`${list}ListChanged`]);
    return changesOf(lists, [notifications.resourceSubscriptions ?? []].flat(), { _meta });
  }
}

function changesOf(lists: string[], uris: unknown[], params?: JsonObject): JsonObject[] {
  return [
    ...lists.map((list) => notification(`notifications/${list}/list_changed`, params)),
    ...uris.map((uri) => notification('notifications/resources/updated', { uri, ...params })),
  ];
}
