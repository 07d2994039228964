import { randomUUID } from 'node:crypto';
import { ToolyardError } from '@toolyard/core';
import type { Visitor } from '../http/visitor.js';

const MOST_PER_TAB = 10;
const MOST_IN_ALL = 200;
const MOST_REQUESTS = 32;

/** An app that one tab shows to one caller. All that it asks for goes to its own extension. */
export class OpenApp {
  readonly id: string = randomUUID();
  readonly closing = new AbortController();
  /** What it last asked to have the model told, until the model has been. */
  context: string | undefined;
  #requests = 0;

  constructor(
    readonly tool: { name: string; extension: string },
    readonly visitor: Visitor,
    /** Its frame's `Content-Security-Policy`. */
    readonly policy: string,
  ) {}

  isOf({ asker, chatKey }: Visitor): boolean {
    return chatKey === this.visitor.chatKey && asker.session === this.visitor.asker.session;
  }

  /** Runs one of its requests, whose signal also aborts when the app is closed. */
  async serve<Result>(
    signal: AbortSignal,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    if (this.#requests >= MOST_REQUESTS) {
      const message = `The app has ${MOST_REQUESTS} requests running. Wait for one to end.`;
      throw new ToolyardError('QUOTA_EXCEEDED', message);
    }
    this.#requests++;
    try {
      return await work(AbortSignal.any([signal, this.closing.signal]));
    } finally {
      this.#requests--;
    }
  }
}

/** The apps that pages show. The oldest of a tab, or else of all, is closed to make room. */
export class OpenApps {
  readonly #byId = new Map<string, OpenApp>();

  add(app: OpenApp): void {
    const all = [...this.#byId.values()];
    const ofTab = all.filter((other) => other.isOf(app.visitor));
    const oldest = ofTab.at(-MOST_PER_TAB) ?? all.at(-MOST_IN_ALL);
    if (oldest) this.close(oldest);
    this.#byId.set(app.id, app);
  }

  /** Another caller's app is not found. */
  get(id: string, visitor: Visitor): OpenApp {
    const app = this.#byId.get(id);
    if (app?.isOf(visitor)) return app;
    throw new ToolyardError('NOT_FOUND', 'The app has been closed. Show it again.');
  }

  policyOf(id: string): string | undefined {
    return this.#byId.get(id)?.policy;
  }

  close(app: OpenApp): void {
    this.#byId.delete(app.id);
    app.closing.abort(new Error('The app was closed.'));
  }

  /** The apps of a conversation's pages. */
  ofChat(chatKey: string): OpenApp[] {
    return [...this.#byId.values()].filter(({ visitor }) => visitor.chatKey === chatKey);
  }
}
