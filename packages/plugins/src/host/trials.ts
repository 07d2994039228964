import type { RolloutStatus, Rollouts } from '@toolyard/policy';
import type { Verdict } from '../versions/decisions.js';
import type { Plugin, PluginRollout } from '../versions/plugin.js';

/** Runs a policy rollout for each plugin that has a candidate, and passes its verdict on. */
export class Trials {
  /** The version on trial, by the plugin's name, which is also the rollout's. */
  readonly #started = new Map<string, string>();

  constructor(
    private readonly rollouts: Rollouts,
    private readonly decided: (name: string, version: string, verdict: Verdict) => void,
  ) {
    rollouts.onChange((status) => this.#heed(status));
  }

  statusOf(name: string): RolloutStatus | undefined {
    return this.#started.has(name)
      ? this.rollouts.status().find((one) => one.name === name)
      : undefined;
  }

  /** Resolves when the rollouts that it ended have been saved. */
  async follow(
    plugins: ReadonlyMap<string, Plugin>,
    rules: ReadonlyMap<string, PluginRollout>,
  ): Promise<void> {
    const ended: Promise<void>[] = [];
    for (const [name, number] of this.#started) {
      const plugin = plugins.get(name);
      // One that was rolled back routes nothing, and stays so that its figures can be read.
      const shown = plugin?.versions.some(
        (version) => version.number === number && version.rolledBack,
      );
      const running =
        plugin?.candidate?.number === number && plugin.candidate.progress === 'loaded';
      if (running || (shown && this.statusOf(name)?.state === 'rolled_back')) continue;
      this.#started.delete(name);
      ended.push(this.rollouts.end(name));
    }
    for (const plugin of plugins.values()) {
      const { name, candidate, serving } = plugin;
      if (candidate?.progress !== 'loaded' || !serving || serving === candidate) continue;
      this.#started.set(name, candidate.number);
      this.rollouts.start({
        name,
        between: 'tools',
        stable: plugin.tool,
        candidate: plugin.toolOf(candidate),
        share: rules.get(name)?.share,
        revision: candidate.number,
      });
    }
    await Promise.all(ended);
  }

  #heed({ name, state }: RolloutStatus): void {
    const version = this.#started.get(name);
    if (version && state !== 'running') this.decided(name, version, state);
  }
}
