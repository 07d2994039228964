import type { Plugin } from './plugin.js';
import type { Version } from './version.js';

/** The names that a version reaches, or the chain down to what it cannot have. */
type Outcome = { reach: Set<string>; chain?: undefined } | { chain: string[]; why: string };

/**
 * Picks a version for each dependency of each version, and marks those whose requirements cannot
 * be met. `lacks` says what a version needs of the host and does not get.
 */
export function resolveDependencies(
  plugins: ReadonlyMap<string, Plugin>,
  lacks: (version: Version) => string | undefined,
): void {
  const met = new Map<Version, Set<string>>();

  function resolve(version: Version, above: string[]): Outcome {
    const { name, requires } = version.manifest;
    const chain = [...above, name];
    const known = met.get(version);
    if (known && !above.some((other) => known.has(other))) return { reach: known };
    const lack = lacks(version);
    if (lack) return { chain, why: lack };
    const reach = new Set([name]);
    const chosen = new Map<string, Version>();
    for (const [dependency, range] of Object.entries(requires.plugins)) {
      const outcome = pick(dependency, range, chain, chosen);
      if (outcome.chain) return outcome;
      for (const reached of outcome.reach) reach.add(reached);
    }
    if (!known) version.dependencies = chosen;
    met.set(version, known ?? reach);
    return { reach };
  }

  function pick(
    name: string,
    range: string,
    above: string[],
    chosen: Map<string, Version>,
  ): Outcome {
    const chain = [...above, name];
    if (above.includes(name)) return { chain, why: 'these depend on each other in a cycle' };
    const plugin = plugins.get(name);
    if (!plugin) return { chain, why: `${name} ${range} is missing` };
    let refusal: Outcome | undefined;
    for (const version of matching(plugin, range)) {
      const outcome = version.failure ? { chain, why: version.failure } : resolve(version, above);
      if (!outcome.chain) {
        chosen.set(name, version);
        return outcome;
      }
      refusal ??= outcome;
    }
    const there = plugin.versions.map(({ number }) => number).join(', ');
    return refusal ?? { chain, why: `no version of ${name} matches ${range} (there is ${there})` };
  }

  for (const plugin of plugins.values()) {
    for (const version of plugin.versions) {
      const outcome = resolve(version, []);
      if (outcome.chain) version.dependencies = new Map();
      version.unmet = outcome.chain && describe(version, outcome.chain, outcome.why);
    }
  }
}

/** The versions in a range, best first: the one that serves, and withheld ones last. */
export function matching(plugin: Plugin, range: string): Version[] {
  const rank = (version: Version) => (version === plugin.serving ? 0 : version.breaks ? 2 : 1);
  return plugin.versions
    .filter((version) => version.satisfies(range) && !version.rolledBack)
    .sort((a, b) => rank(a) - rank(b));
}

function describe({ manifest }: Version, chain: string[], why: string): string {
  const path = chain.length > 1 ? `${chain.join(' -> ')}: ` : '';
  return `Plugin ${manifest.name} ${manifest.version} cannot start: ${path}${why.replace(/\.$/, '')}.`;
}
