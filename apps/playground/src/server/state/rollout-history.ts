import { ToolyardError } from '@toolyard/core';
import type { RolloutPoint, RolloutRow } from '../protocol.js';
import type { Yard } from '../wiring/assemble.js';
import { outagesOf } from './rollout-outages.js';

const MOST_POINTS = 300;
const STEP_MS = 500;

/** Samples the counts of rollouts, so that a page can plot them. */
export class RolloutHistory {
  #series = new Map<string, { calls: number; points: RolloutPoint[] }>();

  constructor(private readonly yards: readonly Yard[]) {}

  /** Every rollout now. One that has had calls since its last point gets another. */
  sample(): RolloutRow[] {
    const previous = this.#series;
    this.#series = new Map();
    const time = Date.now();
    return this.yards
      .flatMap((yard) =>
        yard.rollouts.status().map((it) => ({ ...it, outages: outagesOf(yard, it) })),
      )
      .map((status) => {
        const sides = [status.stable, status.candidate];
        const calls = status.stable.calls + status.candidate.calls;
        const known = previous.get(status.name);
        let series = known && known.calls <= calls ? known : { calls: 0, points: [] };
        if (calls > series.calls && time - (series.points.at(-1)?.time ?? 0) >= STEP_MS) {
          const successRate = sides.map((side) => side.successRate ?? null);
          const medianMs = sides.map((side) => side.p50Ms ?? null);
          const points = [...series.points, { time, successRate, medianMs }].slice(-MOST_POINTS);
          series = { calls, points };
        }
        this.#series.set(status.name, series);
        return { ...status, history: series.points };
      });
  }

  /** Gives a decision to the middleware that runs the rollout of this name. */
  async decide(name: string, decision: 'promote' | 'rollBack' | 'reset'): Promise<void> {
    const owner = this.yards.find(({ rollouts }) =>
      rollouts.status().some((it) => it.name === name),
    );
    if (!owner) throw new ToolyardError('NOT_FOUND', `There is no rollout "${name}".`);
    await owner.rollouts[decision](name);
  }
}
