import { ToolyardError } from '@toolyard/core';
import type { Masker } from '../secrets/masker.js';
import type { ChatChange, ChatStep, ContextStep } from './steps.js';

const MOST_CHARS = 16 * 2 ** 20;

interface Entry {
  step: ChatStep;
  /** The same step as the model gets it, if it does. */
  message?: object;
  version: number;
}

/** One caller's conversation, or the host's. The screen and the model's history are read from one list. */
export class Conversation {
  #entries: Entry[] = [];
  #version = 1;
  #usesCode = false;
  #turn: AbortController | undefined;

  constructor(private readonly masker: Masker) {}

  get version(): number {
    return this.#version;
  }

  /** Whether the model gets code mode in place of the tools. */
  get usesCode(): boolean {
    return this.#usesCode;
  }

  setCodeMode(on: boolean): void {
    this.#needIdle();
    this.#usesCode = on;
    this.#version++;
  }

  get messages(): object[] {
    return this.#entries.flatMap(({ message }) => message ?? []);
  }

  /** Adds a step, and gives a function that replaces it. */
  add<Step extends ChatStep>(step: Step, message?: object): (step: Step, message?: object) => void {
    const entry: Entry = { step, message, version: ++this.#version };
    this.#entries.push(entry);
    return (step, message) => Object.assign(entry, { step, message, version: ++this.#version });
  }

  /** Begins a turn with the user's message, after what apps have for the model. */
  say(text: string, contexts: readonly ContextStep[]): void {
    this.#needIdle();
    const forPage = this.#entries.map(({ step }) => step.type === 'call' && [step.app, step.calls]);
    if (JSON.stringify([this.messages, forPage, contexts]).length + text.length > MOST_CHARS) {
      throw new ToolyardError('TOO_LARGE', 'The conversation is over 16 MB. Clear it first.');
    }
    for (const context of contexts) this.add(context);
    // They share one message, since some services want the roles to take turns.
    const told = contexts.map(
      (it) =>
        `The app of the tool ${it.tool} reports this. The user did not write it: ${JSON.stringify(it.text)}`,
    );
    this.add({ type: 'user', text }, { role: 'user', content: [...told, text].join('\n\n') });
  }

  /** Takes back the last turn's failure, and the reply that it cut short. Its calls stay. */
  rewind(): void {
    this.#needIdle();
    if (this.#entries.at(-1)?.step.type !== 'failure') {
      throw new ToolyardError('NOT_FOUND', 'The last turn did not fail, so it cannot be retried.');
    }
    this.#entries.pop();
    const last = this.#entries.at(-1)?.step;
    if (last?.type === 'reply' && last.state === 'cut') this.#entries.pop();
    this.#version++;
  }

  /** Is busy until `work` ends. Its signal aborts on `stop`. */
  async takeTurn(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.#turn = new AbortController();
    this.#version++;
    try {
      await work(this.#turn.signal);
    } finally {
      this.#turn = undefined;
      this.#version++;
    }
  }

  stop(): void {
    this.#turn?.abort(new Error('The turn was stopped.'));
  }

  clear(): void {
    this.#needIdle();
    this.#entries = [];
    this.#version++;
  }

  /** What a page lacks that has seen this version. */
  since(version: number): ChatChange {
    const first = this.#entries.findIndex((entry) => entry.version > version);
    const from = first < 0 ? this.#entries.length : first;
    const steps = this.#entries.slice(from).map(({ step }) => this.#shown(step));
    return { from, steps, busy: this.#turn !== undefined, usesCode: this.#usesCode };
  }

  #shown(step: ChatStep): ChatStep {
    const { masker } = this;
    if (step.type === 'user') return step;
    if (step.type === 'failure') return { ...step, failure: masker.mask(step.failure) };
    if (step.type === 'context') return { ...step, text: masker.mask(step.text) };
    if (step.type === 'call') {
      const app = step.app && { ...masker.mask(step.app), tool: step.app.tool };
      return { ...step, ...masker.mask({ args: step.args, text: step.text }), app };
    }
    if (step.state === 'done') return { ...step, text: masker.mask(step.text) };
    const text = masker.maskUnfinished(step.text);
    return { ...step, text: step.state === 'writing' ? withoutLastWord(text) : text };
  }

  #needIdle(): void {
    if (!this.#turn) return;
    throw new ToolyardError('UNAVAILABLE', 'The model is still answering. Wait, or stop it.');
  }
}

/** The last word may turn out to be a secret that only a manager knows, so it is held back. */
function withoutLastWord(text: string): string {
  let end = text.length;
  while (/[!-~]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
