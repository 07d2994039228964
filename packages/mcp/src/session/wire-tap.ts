import { type CallContext, type ConnectContext, isJsonObject, ToolyardError } from '@toolyard/core';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import type { PipeMessage } from '../pipe.js';

const MOST_CANCELLED = 100;

/** What a session knows of its calls. */
interface Calls {
  /** The call of a request in flight. */
  of(id: unknown): CallContext | undefined;
  /** The call that a log or question belongs to, if nobody else's can have caused it. */
  only(): CallContext | undefined;
}

/** Gives a session's messages to whoever watches the wire, each with its call if that is certain. */
export class WireTap {
  /** A late answer is still its caller's, and may quote the call's headers. */
  readonly #cancelled = new Map<string, CallContext>();

  constructor(
    private readonly context: Pick<ConnectContext, 'wire'>,
    private readonly calls: Calls,
  ) {}

  sent(message: PipeMessage, call?: CallContext): void {
    if (this.context.wire) this.#report('sent', message, call);
  }

  cancelled(id: number, call: CallContext | undefined): void {
    if (!call || !this.context.wire) return;
    this.#cancelled.set(String(id), call);
    const [oldest = ''] = this.#cancelled.keys();
    if (this.#cancelled.size > MOST_CANCELLED) this.#cancelled.delete(oldest);
  }

  received(message: PipeMessage, related: unknown): void {
    // A pipe makes up such an answer for a request that it has failed itself.
    if (!this.context.wire || message.error?.data instanceof ToolyardError) return;
    this.#report('received', message, this.#causeOf(message, related));
  }

  /** What came in and is no message. */
  text(text: string, related: unknown): void {
    this.context.wire?.('received', text, this.#callOf(related));
  }

  #causeOf({ id, method, params }: PipeMessage, related: unknown): CallContext | undefined {
    if (typeof method !== 'string') return this.#callOf(id ?? related);
    if (method === 'notifications/progress' && isJsonObject(params))
      return this.#callOf(params.progressToken ?? related);
    if (related !== undefined) return this.#callOf(related);
    return method === 'notifications/message' || id != null ? this.calls.only() : undefined;
  }

  #callOf(id: unknown): CallContext | undefined {
    if (typeof id !== 'string' && typeof id !== 'number') return undefined;
    return this.calls.of(id) ?? this.#cancelled.get(String(id));
  }

  #report(direction: 'sent' | 'received', message: PipeMessage, call?: CallContext): void {
    let text: string;
    try {
      text = encodeMessage(message);
    } catch {
      // Watching must not change what becomes of the message.
      text = 'A message that is circular, too deep or otherwise cannot be written as JSON.';
    }
    this.context.wire?.(direction, text, call);
  }
}
