import { parseJson, stringifyJson } from '@toolyard/core/json';
import type { Actor } from '../../server/actor.js';
import type { Api } from '../../server/api/api.js';
import type { Method } from '../../server/api/method.js';
import { type ChatStep, interrupted } from '../../server/chat/steps.js';
import {
  type ActivityItem,
  type Failure,
  type LiveState,
  MAX_MESSAGE_BYTES,
  type ServerMessage,
} from '../../server/protocol.js';
import { latestOfEachKind } from '../../server/state/activity-kinds.js';
import { socketUrl } from './acting.js';
import { leaveHandover, type Ticket, takeHandover, ticketFor } from './reload.js';

type Types<Name extends keyof Api> =
  Api[Name] extends Method<infer Params, infer Result, infer Event>
    ? { params: Params; result: Result; event: Event }
    : never;

/** What a method of the server resolves with. */
export type ResultOf<Name extends keyof Api> = Types<Name>['result'];

/** The server's state, and what the page adds to it. */
export interface PageState extends LiveState {
  connection: 'connecting' | 'open' | 'closed';
  activity: ActivityItem[];
  conversation: { steps: ChatStep[]; busy: boolean; usesCode: boolean };
  toasts: { id: number; text: string; tone: 'info' | 'bad' }[];
}

/** A request that the page before this one began. */
export interface ResumedRequest extends Ticket {
  outcome: Promise<{ value?: unknown; failure?: Failure }>;
  cancel(): void;
}

interface Pending {
  ticket?: Ticket;
  resolve(result: unknown): void;
  reject(failure: Failure): void;
  onEvent?(event: unknown): void;
}

const TOAST_MS = 8000;
const GONE: Failure = { message: 'The playground server has stopped.' };
const TOO_LARGE: Failure = {
  message: `This is over ${MAX_MESSAGE_BYTES / 2 ** 20} MB, so it was not sent. Shorten it.`,
};

/** The page's one socket: requests with their events, and the live state. */
export class Link {
  readonly #handover = takeHandover();
  readonly socket: WebSocket;
  readonly #inUse = new AbortController();
  state: PageState = {
    connection: 'connecting',
    setup: { types: [], problems: [] },
    extensions: [],
    toolsVersion: 0,
    capabilities: {},
    questions: [],
    tasks: [],
    rollouts: [],
    rolloutTraffic: false,
    plugins: { plugins: [], problems: [] },
    chat: null,
    activity: [],
    conversation: { steps: [], busy: false, usesCode: false },
    toasts: [],
  };
  readonly #listeners = new Set<() => void>();
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;
  readonly resumed: ResumedRequest[];

  /** Without `actor` it acts as the host. */
  constructor(readonly actor: Actor | undefined) {
    const { signal } = this.#inUse;
    this.socket = new WebSocket(socketUrl(this.#handover.session, actor));
    this.resumed = this.#handover.tickets.map((ticket) => this.#resume(ticket));
    this.socket.addEventListener('message', ({ data }) =>
      this.#receive(parseJson(data) as ServerMessage),
    );
    this.socket.addEventListener('close', () => {
      for (const { reject } of this.#pending.values()) reject(GONE);
      const { steps, usesCode } = this.state.conversation;
      const conversation = { steps: steps.map(interrupted), busy: false, usesCode };
      this.#update({ connection: 'closed', questions: [], conversation });
    });
    addEventListener(
      'pagehide',
      () => {
        const tickets = [...this.#pending.values()].flatMap(({ ticket }) => ticket ?? []);
        leaveHandover({ ...this.#handover, tickets });
        this.socket.close();
      },
      { signal },
    );
    // Back and Forward can bring a page back as it was, but without its socket.
    addEventListener('pageshow', ({ persisted }) => persisted && location.reload(), { signal });
  }

  /** Cancels what is running, and gives the link on which this tab goes on as another caller. */
  handOver(actor: Actor | undefined): Link {
    for (const id of this.#pending.keys()) this.#cancel(id);
    this.#inUse.abort();
    this.socket.close();
    leaveHandover({ ...this.#handover, tickets: [] });
    return new Link(actor);
  }

  /** Hears every change of `state`, until the function that it gives is called. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Calls a method of the server. It rejects with a `Failure`. */
  request<Name extends keyof Api>(
    method: Name,
    params: Types<Name>['params'],
    { signal, onEvent }: { signal?: AbortSignal; onEvent?(event: Types<Name>['event']): void } = {},
  ): Promise<ResultOf<Name>> {
    if (this.socket.readyState !== WebSocket.OPEN) return Promise.reject(GONE);
    const id = ++this.#lastId;
    const ticket = ticketFor(method, params);
    const text = stringifyJson({ type: 'request', id, method, params, key: ticket?.key });
    if (new Blob([text]).size > MAX_MESSAGE_BYTES) return Promise.reject(TOO_LARGE);
    this.socket.send(text);
    signal?.addEventListener('abort', () => this.#cancel(id));
    return new Promise((resolve, reject) =>
      this.#pending.set(id, { ticket, resolve, reject, onEvent }),
    );
  }

  /** Calls a method for its effect, and shows a failure as a toast. */
  async act<Name extends keyof Api>(method: Name, params: Types<Name>['params']): Promise<void> {
    await this.request(method, params).catch(({ message }: Failure) => this.toast(message, 'bad'));
  }

  /** Shows a short notice in the corner. */
  toast(text: string, tone: 'info' | 'bad' = 'info'): void {
    const id = ++this.#lastId;
    this.#update({ toasts: [...this.state.toasts.slice(-3), { id, text, tone }] });
    setTimeout(() => this.dismiss(id), TOAST_MS);
  }

  dismiss(id: number): void {
    this.#update({ toasts: this.state.toasts.filter((toast) => toast.id !== id) });
  }

  #resume(ticket: Ticket): ResumedRequest {
    const id = ++this.#lastId;
    const text = JSON.stringify({ type: 'resume', id, key: ticket.key });
    this.socket.addEventListener('open', () => this.socket.send(text));
    const outcome = new Promise((resolve, reject) =>
      this.#pending.set(id, { ticket, resolve, reject }),
    ).then(
      (value) => ({ value }),
      (failure: Failure) => ({ failure }),
    );
    return { ...ticket, outcome, cancel: () => this.#cancel(id) };
  }

  #cancel(id: number): void {
    if (!this.#pending.has(id) || this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify({ type: 'cancel', id }));
  }

  #receive(message: ServerMessage): void {
    switch (message.type) {
      case 'state':
        this.#update({ ...message.state, connection: 'open' });
        break;
      case 'activity':
        this.#update({ activity: latestOfEachKind([...this.state.activity, ...message.items]) });
        break;
      case 'chat': {
        const { from, steps, ...rest } = message.change;
        const kept = this.state.conversation.steps.slice(0, from);
        this.#update({ conversation: { steps: [...kept, ...steps], ...rest } });
        break;
      }
      case 'event':
        this.#pending.get(message.id)?.onEvent?.(message.event);
        break;
      case 'result':
        this.#pending.get(message.id)?.resolve(message.result);
        this.#pending.delete(message.id);
        break;
      case 'error':
        this.#pending.get(message.id)?.reject(message.error);
        this.#pending.delete(message.id);
    }
  }

  #update(change: Partial<PageState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
