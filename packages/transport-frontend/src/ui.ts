import {
  type CallContext,
  isJsonObject,
  type JsonObject,
  type Tool,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { PendingRequests } from '@toolyard/sdk/jsonrpc';
import type { Link } from './channel.js';
import type { HostMessage, UiMessage } from './messages.js';
import type { Binding } from './ui-binding.js';

interface UiCall {
  tool: string;
  call: CallContext;
  owner: object;
}

/** One client of one extension, from its `hello` until it leaves, with its calls in flight. */
export class Ui implements Binding {
  answers: ReadonlySet<string> = new Set();
  declares: readonly Tool[] = [];
  readonly #pending = new PendingRequests<ToolResult, UiCall>();

  constructor(
    readonly key: string,
    readonly caller: Binding['caller'],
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
    let closing = false;
    const answer = this.#pending.start({ tool, call, owner }, (id) => {
      closing = !this.link.send({ type: 'call', client: this.client, id, tool, args });
      if (closing) this.#pending.take(id);
      else call.onAbort((reason) => this.#cancel(id, reason));
    });
    return closing ? undefined : answer;
  }

  receive(message: Extract<UiMessage, { id: number }>): void {
    const pending = this.#pending.get(message.id);
    if (!pending) return;
    if (message.type === 'notify') {
      pending.context.call.notify(message.notification);
      return;
    }
    this.#pending.take(message.id);
    if (message.type === 'return') pending.resolve(resultOf(message.value));
    else pending.resolve({ ...resultOf(message.message), isError: true });
  }

  /** Ends the calls of one connection to a manager, or else all of them. */
  abandon(why: string, owner?: object): void {
    for (const { id, context } of this.#pending.list()) {
      if (owner && context.owner !== owner) continue;
      const message = `${why} before "${context.tool}" was answered. Check whether it took effect.`;
      this.#cancel(id, new ToolyardError('OUTCOME_UNKNOWN', message));
    }
  }

  #cancel(id: number, reason: ToolyardError): void {
    const pending = this.#pending.take(id);
    if (!pending) return;
    this.link.send({ type: 'cancel', client: this.client, id, code: reason.code });
    pending.reject(reason);
  }
}

function resultOf(value: unknown): ToolResult {
  if (value === undefined) return { content: [] };
  if (isToolResult(value)) return value;
  const content = [
    { type: 'text', text: typeof value === 'string' ? value : stringifyJson(value) },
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
