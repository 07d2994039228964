import { messageOf, type Store } from '@toolyard/core';
import { inTime, readStored } from '../stored-value.js';
import {
  emptyRecord,
  type RolloutRecord,
  type RolloutStatus,
  recordSchema,
  statusOf,
} from './rollout-record.js';
import type { Side, Spec } from './rollout-spec.js';
import { addTally, tallyOf } from './tally.js';
import { whyWorse } from './verdict.js';

/** What a rollout needs of its surroundings. */
export interface RolloutHost {
  store(): Store;
  warn(message: string): void;
  stateChanged(status: RolloutStatus): void;
}

/** One rollout's counts and state: judged here after each call, and merged with the store's. */
export class Rollout {
  readonly key: string;
  /** Settles when the store has first been asked; `undefined` from then on. */
  loading: Promise<void> | undefined;
  /** The stored record with `#unsaved` laid over it. */
  #view = emptyRecord();
  #unsaved = emptyRecord();
  #known = false;
  #failing = false;
  #turn: Promise<unknown> = Promise.resolve();
  #refreshing: Promise<void> | undefined;

  constructor(
    public spec: Spec,
    private readonly host: RolloutHost,
  ) {
    const parts = [spec.name, spec.stable, spec.candidate, spec.revision];
    this.key = `policy:rollout:${parts.map(encodeURIComponent).join(':')}`;
  }

  /** Until the store has said otherwise, the candidate may be one that was rolled back. */
  get state(): RolloutStatus['state'] | 'unknown' {
    return this.#known ? this.#view.state : 'unknown';
  }

  status(): RolloutStatus {
    return statusOf(this.spec, this.#view);
  }

  load(): void {
    this.loading = this.refresh().then(() => {
      this.loading = undefined;
    });
  }

  record(side: Side, durationMs: number, error: string | undefined): void {
    if (this.state === 'unknown' || this.state === 'rolled_back') return;
    const tally = tallyOf(durationMs, error);
    addTally(this.#unsaved[side], tally);
    addTally(this.#view[side], tally);
    if (side === 'candidate') this.#judge();
  }

  /** Like `sync`, but it warns of a failure, once for each outage, and never piles up. */
  refresh(): Promise<void> {
    this.#refreshing ??= this.sync()
      .catch((cause) => {
        if (this.#failing) return;
        this.#failing = true;
        this.host.warn(
          `The rollout ${this.spec.name} is not shared or saved for now. ${messageOf(cause)}`,
        );
      })
      .finally(() => {
        this.#refreshing = undefined;
      });
    return this.#refreshing;
  }

  /** Saves what is unsaved, applies `decide` if given, and takes over the stored record. */
  sync(decide?: (record: RolloutRecord) => RolloutRecord): Promise<void> {
    const run = () => this.#exchange(decide);
    const turn = this.#turn.then(run, run);
    this.#turn = turn;
    return turn;
  }

  /** Stops sending calls to the candidate here, whether or not the store can be told. */
  rollBackHere(reason: string): void {
    Object.assign(this.#unsaved, { state: 'rolled_back', reason });
    this.#show({ ...this.#view, state: 'rolled_back', reason });
  }

  #judge(): void {
    if (this.state !== 'running') return;
    const reason = whyWorse(this.#view.stable, this.#view.candidate, this.spec);
    if (reason === undefined) return;
    this.rollBackHere(reason);
    this.host.warn(`The rollout ${this.spec.name} was rolled back: ${reason}.`);
    void this.refresh();
  }

  async #exchange(decide?: (record: RolloutRecord) => RolloutRecord): Promise<void> {
    const sending = this.#unsaved;
    this.#unsaved = emptyRecord(sending.epoch);
    const dirty = sending.stable.calls + sending.candidate.calls > 0 || sending.state !== 'running';
    const read = (value: unknown) => readStored(recordSchema, this.key, value);
    const before = this.#view;
    let stored: RolloutRecord;
    try {
      // A store that has lost its data must not bring a rolled-back candidate to life.
      const lost = () => ({
        ...emptyRecord(before.epoch),
        state: before.state,
        reason: before.reason,
      });
      const store = this.host.store();
      const found = decide || dirty ? undefined : read(await inTime(store.get(this.key)));
      const change = (value: unknown) => {
        const merged = merge(read(value) ?? lost(), sending);
        return decide ? decide(merged) : merged;
      };
      const writes = decide || dirty || (!found && before.state !== 'running');
      stored = writes ? await inTime(store.update(this.key, change)) : (found ?? lost());
    } catch (cause) {
      this.#unsaved = { ...merge(sending, this.#unsaved), epoch: sending.epoch };
      throw cause;
    }
    this.#known = true;
    this.#failing = false;
    if (this.#unsaved.epoch !== stored.epoch) this.#unsaved = emptyRecord(stored.epoch);
    this.#show(merge(stored, this.#unsaved));
    this.#judge();
  }

  #show(view: RolloutRecord): void {
    const changed = view.state !== this.#view.state;
    this.#view = view;
    if (changed) this.host.stateChanged(this.status());
  }
}

/** Lays one process's news over a record, unless a person has decided otherwise since. */
function merge(record: RolloutRecord, news: RolloutRecord): RolloutRecord {
  const merged = structuredClone(record);
  if (news.epoch !== record.epoch) return merged;
  addTally(merged.stable, news.stable);
  addTally(merged.candidate, news.candidate);
  const rollsBack = news.state === 'rolled_back' && record.state !== 'rolled_back';
  return rollsBack ? { ...merged, state: news.state, reason: news.reason } : merged;
}
