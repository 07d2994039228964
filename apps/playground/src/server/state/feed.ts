import type { Asker } from '../actor.js';
import type { Context } from '../api/method.js';
import type { Conversation } from '../chat/conversation.js';
import type { Visitor } from '../http/visitor.js';
import type { ExtensionRow, LiveState, ServerMessage } from '../protocol.js';
import { Starts } from './starts.js';

const TICK_MS = 150;

interface Subscriber extends Visitor {
  send(message: ServerMessage): void;
  /** While it is, the page is sent nothing, and gets the state as it then is afterwards. */
  isBehind(): boolean;
  /** Each member of the state as this page last got it. */
  sent: Map<string, string>;
  lastActivity: number;
  /** The conversation that it shows, and how much of it. */
  chat?: { conversation: Conversation; version: number };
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
  subscribe(
    visitor: Visitor,
    send: Subscriber['send'],
    isBehind: Subscriber['isBehind'],
  ): () => void {
    const subscriber = { ...visitor, send, isBehind, sent: new Map(), lastActivity: 0 };
    this.#subscribers.add(subscriber);
    this.flush();
    return () => this.#subscribers.delete(subscriber);
  }

  /** Sends what has changed. */
  flush(): void {
    if (this.#subscribers.size === 0) return;
    const { activity, conversations, questions, tasks } = this.context;
    const common = membersOf(this.#commonState());
    for (const subscriber of this.#subscribers) {
      if (subscriber.isBehind()) continue;
      const { send, sent, asker, chat } = subscriber;
      const own = {
        extensions: this.#rowsFor(asker),
        questions: questions.list(asker),
        tasks: tasks.list(asker),
      };
      const members = [...common, ...membersOf(own)];
      const changed = members.filter(([name, , json]) => sent.get(name) !== json);
      for (const [name, , json] of changed) sent.set(name, json);
      const state = Object.fromEntries(changed.map(([name, value]) => [name, value]));
      if (changed.length > 0) send({ type: 'state', state });
      const conversation = conversations.of(subscriber.chatKey);
      const seen = chat?.conversation === conversation ? chat.version : 0;
      if (seen !== conversation.version) {
        send({ type: 'chat', change: conversation.since(seen) });
        subscriber.chat = { conversation, version: conversation.version };
      }
      const items = activity.since(subscriber.lastActivity, asker);
      if (items.length > 0) send({ type: 'activity', items });
      subscriber.lastActivity = activity.lastId;
    }
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #rowsFor(asker: Asker): ExtensionRow[] {
    const { yard, masker, entries, refusedSamples } = this.context;
    return yard.manager.status(asker).map((status) => {
      const { name, owner, description, error } = status;
      const { readyAt, lastCrash } = this.#starts.of(name, owner);
      // Nothing is known of what an entry that could not be read asks for.
      const entry = entries.isUnread(name) ? undefined : entries.entryOf(name);
      const protection = yard.protections.of(status, entry);
      const whyOff = refusedSamples?.reasonOf(name);
      return {
        ...status,
        ...masker.mask({ description, error, protection, whyOff }),
        ...entries.accessOf(name),
        editable: entries.has(name),
        unread: entries.isUnread(name),
        readyAt,
        // What a shared process last wrote is for the host alone.
        lastCrash: owner || !asker.caller ? masker.mask(lastCrash) : undefined,
      };
    });
  }

  #commonState(): Omit<LiveState, 'extensions' | 'questions' | 'tasks'> {
    const { file, yard, masker, entries, capabilities, rollouts, chat } = this.context;
    const problems = yard.problems.filter(({ extension = '' }) => !entries.hasLeftFile(extension));
    return {
      setup: { file, types: yard.types, problems: masker.mask(problems) },
      toolsVersion: yard.manager.toolsVersion,
      capabilities: masker.mask(capabilities.current),
      rollouts: rollouts.sample(),
      rolloutTraffic: this.context.rolloutDemo.hasTraffic,
      plugins: masker.mask(yard.plugins?.status() ?? { plugins: [], problems: [] }),
      chat: chat.describe(),
    };
  }
}

function membersOf(state: Partial<LiveState>) {
  return Object.entries(state).map(
    ([name, value]) => [name, value, JSON.stringify(value)] as const,
  );
}
