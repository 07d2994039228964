import {
  type CallContext,
  isJsonObject,
  type JsonObject,
  type Tool,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import type { Link } from './channel.js';
import type { HostMessage, UiMessage } from './messages.js';

interface Pending {
  tool: string;
  call: CallContext;
  owner: object;
  resolve(result: ToolResult): void;
  reject(error: Error): void;
}

/** One client of one extension, from its `hello` until it leaves, with its calls in flight. */
export class Ui {
  answers: ReadonlySet<string> = new Set();
  declares: readonly Tool[] = [];
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;

  constructor(
    readonly key: string,
    readonly session: string | undefined,
    readonly client: string,
    readonly link: Link<HostMessage>,
  ) {}

  /** Gives `undefined` if the channel is closing, so that nothing was sent. */
  call(
    tool: string,
    args: JsonObject,
    call: CallContext,
    owner: object,
  ): Promise<ToolResult> | undefined {
    const id = ++this.#lastId;
    if (!this.link.send({ type: 'call', client: this.client, id, tool, args })) return undefined;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { tool, call, owner, resolve, reject });
      call.onAbort((reason) => this.#cancel(id, reason));
    });
  }

  receive(message: Extract<UiMessage, { id: number }>): void {
    const pending = this.#pending.get(message.id);
    if (!pending) return;
    if (message.type === 'notify') {
      pending.call.notify(message.notification);
      return;
    }
    this.#pending.delete(message.id);
    if (message.type === 'return') pending.resolve(resultOf(message.value));
    else pending.resolve({ ...resultOf(message.message), isError: true });
  }

  /** Ends the calls of one connection to a manager, or else all of them. */
  abandon(why: string, owner?: object): void {
    for (const [id, pending] of this.#pending) {
      if (owner && pending.owner !== owner) continue;
      const message = `${why} before "${pending.tool}" was answered. Check whether it took effect.`;
      this.#cancel(id, new ToolyardError('OUTCOME_UNKNOWN', message));
    }
  }

  #cancel(id: number, reason: ToolyardError): void {
    const pending = this.#pending.get(id);
    if (!pending) return;
    this.#pending.delete(id);
    this.link.send({ type: 'cancel', client: this.client, id, code: reason.code });
    pending.reject(reason);
  }
}

function resultOf(value: unknown): ToolResult {
  if (value === undefined) return { content: [] };
  if (isToolResult(value)) return value;
  const content = [
    { type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) },
  ];
  return isJsonObject(value) ? { content, structuredContent: value } : { content };
}

function isToolResult(value: unknown): value is ToolResult {
  return (
    isJsonObject(value) &&
    Array.isArray(value.content) &&
    value.content.every((part) => isJsonObject(part) && typeof part.type === 'string')
  );
}
