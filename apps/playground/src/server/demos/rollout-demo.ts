import { randomUUID } from 'node:crypto';
import { publicName } from '@toolyard/core';
import type { Entries } from '../state/entries.js';
import type { Yard } from '../wiring/assemble.js';
import { assertUnused, demoEntry } from './demo.js';

const NAME = 'demo-pricing';
const [STABLE, CANDIDATE] = ['demo-pricing', 'demo-pricing-next'];
const CALL_EVERY_MS = 50;
const LONGEST_MS = 120_000;
const AFTER_VERDICT_MS = 5000;

/** Two real servers under a real rollout, and made-up callers to give it something to judge. */
export class RolloutDemo {
  #traffic: NodeJS.Timeout | undefined;

  constructor(
    private readonly yard: Yard,
    private readonly entries: Entries,
  ) {
    // A decision in the page, after the callers have gone quiet, needs calls to show its effect.
    yard.rollouts.onChange(({ name }) => name === NAME && this.#startTraffic());
  }

  get hasTraffic(): boolean {
    return this.#traffic !== undefined;
  }

  /** Begins anew. The stable side fails 2% of its calls, and the candidate `failureRate`. */
  async start({ share, failureRate }: { share: number; failureRate: number }): Promise<void> {
    const { manager, rollouts } = this.yard;
    await this.end();
    await Promise.all([
      manager.addExtension(demoEntry(STABLE, { FAILURE_RATE: '0.02', LATENCY_MS: '20' })),
      manager.addExtension(
        demoEntry(CANDIDATE, { FAILURE_RATE: `${failureRate}`, LATENCY_MS: '35' }),
      ),
    ]);
    const revision = randomUUID();
    rollouts.start({ name: NAME, stable: STABLE, candidate: CANDIDATE, share, revision });
    this.#startTraffic();
  }

  stopTraffic(): void {
    clearInterval(this.#traffic);
    this.#traffic = undefined;
  }

  /** Removes the rollout and its servers. */
  async end(): Promise<void> {
    const { manager, rollouts } = this.yard;
    this.stopTraffic();
    for (const name of [STABLE, CANDIDATE]) assertUnused(this.entries, name);
    if (rollouts.status().some(({ name }) => name === NAME)) await rollouts.end(NAME);
    await Promise.all(
      [STABLE, CANDIDATE].map((it) => manager.removeExtension(it, { drain: true })),
    );
  }

  #startTraffic(): void {
    const { manager, rollouts } = this.yard;
    let endsAt = Date.now() + LONGEST_MS;
    this.stopTraffic();
    this.#traffic = setInterval(() => {
      const state = rollouts.status().find(({ name }) => name === NAME)?.state;
      if (state !== 'running') endsAt = Math.min(endsAt, Date.now() + AFTER_VERDICT_MS);
      if (Date.now() > endsAt) return this.stopTraffic();
      const caller = { id: randomUUID() };
      // A rejection needs no handling here: the rollout counts it and the timeline shows it.
      void Promise.allSettled([manager.callTool(publicName(STABLE, 'quote'), {}, { caller })]);
    }, CALL_EVERY_MS);
  }
}
