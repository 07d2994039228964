import type { RolloutStatus, Rollouts } from '@toolyard/policy';
import type { Verdict } from '../versions/decisions.js';
import type { Plugin, PluginRollout } from '../versions/plugin.js';
import type { Version } from '../versions/version.js';

/** Runs a policy rollout for each plugin that has a candidate, and passes its verdict on. */
export class Trials {
  /** The version on trial, by the plugin's name, which is also the rollout's. */
  readonly #started = new Map<string, Version>();
  /** Demoted versions, whose rollouts may still be stored as promoted. */
  readonly #reopened = new WeakSet<Version>();

  constructor(
    private readonly rollouts: Rollouts,
    private readonly decided: (name: string, version: string, verdict: Verdict | undefined) => void,
  ) {
    rollouts.onChange((status) => this.#heed(status));
  }

  statusOf(name: string): RolloutStatus | undefined {
    return this.#started.has(name)
      ? this.rollouts.status().find((one) => one.name === name)
      : undefined;
  }

  /** Keeps the verdict of an earlier trial from promoting this version again. */
  reopen(version: Version): void {
    this.#reopened.add(version);
  }

  /** Resolves when the rollouts that it ended or reopened have been saved. */
  async follow(
    plugins: ReadonlyMap<string, Plugin>,
    rules: ReadonlyMap<string, PluginRollout>,
  ): Promise<void> {
    const saving: Promise<void>[] = [];
    for (const name of this.#started.keys()) {
      const plugin = plugins.get(name);
      if (plugin && subjectOf(plugin, rules.get(name))) continue;
      this.#started.delete(name);
      saving.push(this.rollouts.end(name));
    }
    for (const plugin of plugins.values()) {
      const { name } = plugin;
      const version = subjectOf(plugin, rules.get(name));
      if (!version || (version.rolledBack && this.#started.get(name) === version)) continue;
      const isNew = this.#started.get(name) !== version;
      this.#started.set(name, version);
      this.rollouts.start({
        name,
        between: 'tools',
        stable: plugin.tool,
        candidate: plugin.toolOf(version),
        // Nobody reaches what was rolled back, even if the store has lost that rollout.
        share: version.rolledBack ? 0 : rules.get(name)?.share,
        revision: version.number,
      });
      if (isNew && this.#reopened.has(version)) saving.push(this.#resetIfPromoted(name, version));
    }
    await Promise.all(saving);
  }

  async #resetIfPromoted(name: string, version: Version): Promise<void> {
    try {
      await this.rollouts.sync();
      if (this.statusOf(name)?.state === 'promoted') await this.rollouts.reset(name);
    } finally {
      this.#reopened.delete(version);
    }
  }

  /** A rollout that changes to `running` has been reset. */
  #heed({ name, state }: RolloutStatus): void {
    const version = this.#started.get(name);
    if (!version || (state === 'rolled_back' && version.rolledBack)) return;
    if (state === 'promoted' && this.#reopened.has(version)) return;
    this.decided(name, version.number, state === 'running' ? undefined : state);
  }
}

/** The version on trial, or the one that was rolled back: its figures can be read and it can be reset. */
function subjectOf(
  { candidate, serving, versions }: Plugin,
  rule: PluginRollout | undefined,
): Version | undefined {
  if (candidate)
    return candidate.progress === 'loaded' && serving && serving !== candidate
      ? candidate
      : undefined;
  const tried = rule && versions.find(({ number }) => number === (rule.version ?? number));
  return tried?.rolledBack ? tried : undefined;
}
