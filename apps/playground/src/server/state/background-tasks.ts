import {
  type ExtensionManager,
  type Handler,
  type JsonObject,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { type Asker, belongsTo, type Party, partyOf } from '../actor.js';
import type { TaskRow } from '../protocol.js';
import type { Masker } from '../secrets/masker.js';

const MOST_PER_CALLER = 20;
const MOST_IN_ALL = 200;
const SUMMARY_CHARS = 240;

interface Started {
  party: Party;
  args: JsonObject;
  row: TaskRow;
  /** How many of its questions wait for an answer. */
  questions: number;
}

/** The tasks that pages have started. The server waits for each, so none depends on its page. */
export class BackgroundTasks {
  readonly #byId = new Map<string, Started>();
  readonly #starting = new Set<{ party: Party }>();

  constructor(
    private readonly manager: ExtensionManager,
    private readonly masker: Masker,
    private readonly elicit: Handler,
  ) {}

  /** Resolves when the task exists. The signal covers only that. */
  async start(tool: string, args: JsonObject, asker: Asker, signal: AbortSignal): Promise<void> {
    this.#makeRoom(MOST_PER_CALLER, (party) => belongsTo(party, asker));
    this.#makeRoom(MOST_IN_ALL, () => true);
    const place = { party: partyOf(asker.caller) };
    this.#starting.add(place);
    const { handle, message, createdAt } = await this.manager
      .startTask(tool, args, { ...asker, signal })
      .finally(() => this.#starting.delete(place));
    const input = stringifyJson(this.masker.mask(args)).slice(0, SUMMARY_CHARS);
    const row: TaskRow = { id: handle.id, tool, input, createdAt, status: 'working' };
    const started = { ...place, args, row, questions: 0 };
    this.#byId.set(row.id, started);
    this.#note(row, message);
    void this.#follow(started, asker);
  }

  /** Newest first. */
  list(asker: Asker): TaskRow[] {
    return [...this.#byId.values()]
      .filter(({ party }) => belongsTo(party, asker))
      .map(({ row, questions }): TaskRow => {
        const isAsking = questions > 0 && row.status === 'working';
        return isAsking ? { ...row, status: 'input_required' } : row;
      })
      .reverse();
  }

  argsOf(id: string, asker: Asker): JsonObject {
    return this.#own(id, asker).args;
  }

  /** Takes a task that has ended off the list. */
  dismiss(id: string, asker: Asker): void {
    if (this.#own(id, asker).row.status !== 'working') this.#byId.delete(id);
  }

  async #follow(started: Started, asker: Asker): Promise<void> {
    const { row } = started;
    const elicitation: Handler = async (request, origin) => {
      started.questions++;
      try {
        return await this.elicit(request, origin);
      } finally {
        started.questions--;
      }
    };
    try {
      await this.manager.waitForTask(row.id, {
        ...asker,
        handlers: { elicitation },
        onProgress: ({ message }) => this.#note(row, message),
      });
      row.status = 'completed';
    } catch (error) {
      const code = error instanceof ToolyardError ? error.code : undefined;
      row.status = code === 'CANCELLED' ? 'cancelled' : 'failed';
      row.failure = { code, message: this.masker.mask(messageOf(error)) };
    }
  }

  #note(row: TaskRow, message: string | undefined): void {
    row.message = this.masker.mask(message)?.slice(0, SUMMARY_CHARS);
  }

  #own(id: string, asker: Asker): Started {
    const started = this.#byId.get(id);
    if (started && belongsTo(started.party, asker)) return started;
    throw new ToolyardError('NOT_FOUND', 'There is no such task on your list.');
  }

  #makeRoom(most: number, counts: (party: Party) => boolean): void {
    const listed = [...this.#byId.values()].filter(({ party }) => counts(party));
    const starting = [...this.#starting].filter(({ party }) => counts(party));
    if (listed.length + starting.length < most) return;
    const ended = listed.find(({ row }) => row.status !== 'working');
    if (!ended) {
      throw new ToolyardError('QUOTA_EXCEEDED', `${most} tasks are running. Cancel one, or wait.`);
    }
    this.#byId.delete(ended.row.id);
  }
}
