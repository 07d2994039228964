import type { ExtensionManager } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { type Asker, belongsTo, instanceKey, partyOf } from '../actor.js';
import type { ActivityItem, Happening } from '../protocol.js';
import type { Masker } from '../secrets/masker.js';
import { kindOf, MOST_OF_A_KIND } from './activity-kinds.js';

const LONGEST_TEXT = 4000;
const MOST_STATES = 10_000;

/** The latest calls, logs, warnings and changes of state. A flood of one kind keeps the others. */
export class Activity {
  readonly #byKind = new Map<string, ActivityItem[]>();
  #lastId = 0;

  constructor(private readonly masker: Masker) {}

  /** Records what this manager does from now on. */
  follow(manager: ExtensionManager): void {
    manager.on('call', (call) => {
      const { tool, extension, durationMs, outcome, startedAt: time } = call;
      const [input, output] = [this.#text(call.args), this.#text(call.result ?? call.message)];
      const party = call.caller && partyOf(call.caller);
      this.#add({ kind: 'call', time, extension, party, tool, durationMs, outcome, input, output });
    });
    manager.on('log', ({ extension, owner: party, level, message }) => {
      this.#add({
        kind: 'log',
        time: Date.now(),
        extension,
        party,
        level,
        message: this.#text(message),
      });
    });
    manager.on('warning', ({ extension, owner: party, message }) => {
      this.#add({
        kind: 'warning',
        time: Date.now(),
        extension,
        party,
        message: this.#text(message),
      });
    });
    const states = new Map<string, string>();
    manager.on('status', ({ name: extension, owner: party, state, error }) => {
      const key = instanceKey(extension, party);
      if (states.get(key) === state) return;
      if (states.size >= MOST_STATES) states.clear();
      states.set(key, state);
      const message = this.#text(error?.message);
      this.#add({ kind: 'status', time: Date.now(), extension, party, state, message });
    });
  }

  get lastId(): number {
    return this.#lastId;
  }

  /** The items after the one with this id, oldest first. The host gets all, and a caller its own. */
  since(id: number, asker: Asker): ActivityItem[] {
    if (id >= this.#lastId) return [];
    const items = [...this.#byKind.values()]
      .flat()
      .filter((item) => item.id > id)
      .filter(({ party }) => !asker.caller || (party && belongsTo(party, asker)));
    return items.sort((a, b) => a.id - b.id);
  }

  #add(happening: Happening): void {
    const kind = kindOf(happening);
    const items = this.#byKind.get(kind) ?? [];
    this.#byKind.set(kind, items);
    if (items.push({ ...happening, id: ++this.#lastId }) > MOST_OF_A_KIND) items.shift();
  }

  /** Masks before it cuts, since half a secret would no longer be recognised. */
  #text(value: unknown = ''): string {
    const masked = this.masker.mask(value);
    const text = typeof masked === 'string' ? masked : stringifyJson(masked, null, 2);
    if (text.length <= LONGEST_TEXT) return text;
    // A slice would keep the whole text in memory.
    return `${Buffer.from(text.slice(0, LONGEST_TEXT))}\n… ${text.length - LONGEST_TEXT} more characters`;
  }
}
