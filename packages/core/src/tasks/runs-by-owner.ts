import type { TaskRun } from './task-run.js';

/** Tasks by caller and id. There is no way to find one by its id alone. */
export class RunsByOwner {
  size = 0;
  readonly #owners = new Map<string, Map<string, TaskRun>>();

  /** One caller's, by id, the oldest first. */
  of(owner: string): ReadonlyMap<string, TaskRun> | undefined {
    return this.#owners.get(owner);
  }

  all(): TaskRun[] {
    return [...this.#owners.values()].flatMap((own) => [...own.values()]);
  }

  add(run: TaskRun): void {
    this.delete(run);
    this.#owners.set(run.owner, (this.#owners.get(run.owner) ?? new Map()).set(run.id, run));
    this.size++;
  }

  delete({ owner, id }: TaskRun): void {
    const own = this.#owners.get(owner);
    if (own?.delete(id)) this.size--;
    if (own?.size === 0) this.#owners.delete(owner);
  }

  /** Drops the oldest of the caller that has the most, so that a busy one displaces no other's. */
  dropOne(): void {
    const most = [...this.#owners.values()].reduce((a, b) => (b.size > a.size ? b : a));
    const [oldest] = most.values();
    if (oldest) this.delete(oldest);
  }
}
