import { createHash } from 'node:crypto';
import type { Task } from '@toolyard/core';
import { FairCache } from '@toolyard/sdk';
import { type Asker, identityOf } from '../protocol/messages.js';

const MOST_TASKS = 10_000;

interface Seen {
  owner: string;
  id: string;
  /** A digest of its status and message. */
  state: string;
  updatedAt: number;
}

/** The tasks that clients have started or asked about here. It grants nothing: the manager has the tasks. */
export class SeenTasks {
  readonly #seen = new FairCache<Seen>();

  /** `knowsCallers` is false where anybody may be the same caller. A list is then its session's. */
  constructor(private readonly knowsCallers: () => boolean) {}

  /** Takes note of a task, and gives the time at which it was first seen in its present state. */
  note({ handle: { id }, status, message = '', createdAt }: Task, asker: Asker): number {
    const owner = this.#ownerOf(asker);
    const state = createHash('sha256').update(`${status} ${message}`).digest('base64');
    const known = this.#seen.get(owner + id);
    if (known?.state === state) return known.updatedAt;
    const updatedAt = Math.max(Date.now(), createdAt);
    if (known) Object.assign(known, { state, updatedAt });
    else this.#seen.set(identityOf(asker.caller), owner + id, { owner, id, state, updatedAt });
    this.#seen.trim(MOST_TASKS);
    return updatedAt;
  }

  /** The oldest first. */
  idsOf(asker: Asker): string[] {
    const owner = this.#ownerOf(asker);
    return [...this.#seen].flatMap(([, seen]) => (seen.owner === owner ? seen.id : []));
  }

  forget(id: string, asker: Asker): void {
    this.#seen.delete(this.#ownerOf(asker) + id);
  }

  #ownerOf({ caller, session }: Asker): string {
    return JSON.stringify([identityOf(caller), this.knowsCallers() ? null : session]);
  }
}
