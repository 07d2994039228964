import { ToolyardError } from '@toolyard/core';
import type { Rollouts } from '@toolyard/policy';
import type { LiveState, RolloutPoint } from '../protocol.js';

const MOST_POINTS = 300;
const STEP_MS = 500;

/** Samples the counts of rollouts, so that a page can plot them. */
export class RolloutHistory {
  #series = new Map<string, { calls: number; points: RolloutPoint[] }>();

  constructor(private readonly sources: readonly Rollouts[]) {}

  /** Every rollout now. One that has had calls since its last point gets another. */
  sample(): LiveState['rollouts'] {
    const previous = this.#series;
    this.#series = new Map();
    const time = Date.now();
    return this.sources
      .flatMap((source) => source.status())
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

  /** The middleware that runs the rollout of this name. */
  ownerOf(name: string): Rollouts {
    const owner = this.sources.find((source) => source.status().some((it) => it.name === name));
    if (owner) return owner;
    throw new ToolyardError('NOT_FOUND', `There is no rollout "${name}".`);
  }
}
