import type { Context } from '../api/method.js';
import type { LiveState, ServerMessage } from '../protocol.js';
import { Starts } from './starts.js';

const TICK_MS = 150;

interface Subscriber {
  send(message: ServerMessage): void;
  /** While it is, the page is sent nothing, and gets the state as it then is afterwards. */
  isBehind(): boolean;
  /** Each member of the state as this page last got it. */
  sent: Map<string, string>;
  lastActivity: number;
  chatVersion: number;
}

/** Keeps every page up to date. It sends on a tick, so a burst of events costs one message. */
export class Feed {
  readonly #subscribers = new Set<Subscriber>();
  readonly #starts: Starts;
  readonly #timer = setInterval(() => this.flush(), TICK_MS);

  constructor(private readonly context: Context) {
    this.#starts = new Starts(context.yard.manager);
  }

  /** Sends the whole state now and changes later, until the function that it gives is called. */
  subscribe(send: Subscriber['send'], isBehind: Subscriber['isBehind']): () => void {
    const subscriber = { send, isBehind, sent: new Map(), lastActivity: 0, chatVersion: 0 };
    this.#subscribers.add(subscriber);
    this.flush();
    return () => this.#subscribers.delete(subscriber);
  }

  /** Sends what has changed. */
  flush(): void {
    if (this.#subscribers.size === 0) return;
    const members = Object.entries(this.#state()).map(
      ([name, value]) => [name, value, JSON.stringify(value)] as const,
    );
    for (const subscriber of this.#subscribers) {
      if (subscriber.isBehind()) continue;
      const { send, sent } = subscriber;
      const changed = members.filter(([name, , json]) => sent.get(name) !== json);
      for (const [name, , json] of changed) sent.set(name, json);
      const state = Object.fromEntries(changed.map(([name, value]) => [name, value]));
      if (changed.length > 0) send({ type: 'state', state });
      const { conversation } = this.context;
      if (subscriber.chatVersion !== conversation.version) {
        send({ type: 'chat', change: conversation.since(subscriber.chatVersion) });
        subscriber.chatVersion = conversation.version;
      }
      const items = this.context.activity.since(subscriber.lastActivity);
      if (items.length > 0) send({ type: 'activity', items });
      subscriber.lastActivity = items.at(-1)?.id ?? subscriber.lastActivity;
    }
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #state(): LiveState {
    const { file, yard, masker, entries, capabilities, questions, rollouts, chat } = this.context;
    const problems = yard.problems.filter(({ extension = '' }) => !entries.hasLeftFile(extension));
    return {
      setup: { file, types: yard.types, problems: masker.mask(problems) },
      extensions: yard.manager.status().map((status) => ({
        ...status,
        ...masker.mask({ description: status.description, error: status.error }),
        editable: entries.has(status.name),
        unread: entries.isUnread(status.name),
        ...masker.mask(this.#starts.of(status.name)),
      })),
      toolsVersion: yard.manager.toolsVersion,
      capabilities: masker.mask(capabilities.current),
      questions: questions.list(),
      rollouts: rollouts.sample(),
      rolloutTraffic: this.context.rolloutDemo.hasTraffic,
      plugins: masker.mask(yard.plugins?.status() ?? { plugins: [], problems: [] }),
      chat: chat.describe(),
    };
  }
}
