import type { RolloutStatus } from '@toolyard/policy';
import type { PluginProblem } from '../manifest/manifest.js';
import { breakingChanges } from '../schema/breaking-changes.js';
import type { Plugin } from '../versions/plugin.js';
import type { Version } from '../versions/version.js';
import type { Reconciler } from './reconciler.js';

/** How one version of a plugin is doing. */
export interface PluginVersionStatus {
  /** Its semantic version. */
  version: string;
  /** `standby` could take over; `withheld` would break callers; `failed` cannot load or lacks something. */
  state: 'serving' | 'candidate' | 'standby' | 'loading' | 'withheld' | 'rolled_back' | 'failed';
  /** Its folder, its registry entry, or `registered`. */
  source: string;
  /** True when its source no longer has it, and it is kept because nothing can replace it yet. */
  retained: boolean;
  /** Where its code runs; a `module` has processes of its own. */
  runs: 'module' | 'command' | 'url' | 'in_process';
  /** How many processes it has now. */
  processes: number;
  /** `version` is the one that was picked from the range. */
  dependencies: { name: string; range: string; version?: string }[];
  /** What keeps it from serving. */
  problem?: string;
  /** While it is withheld: each change that would break the callers of the serving version. */
  breaks?: string[];
  /** Present when it was promoted, by `promote`, a rollout or the config. */
  promoted?: true;
}

/** How one plugin is doing. */
export interface PluginStatus {
  /** `namespace.name`. */
  name: string;
  /** The public name of its tool. */
  tool: string;
  /** That of the serving version, or else of the highest. */
  description: string;
  /** The version that answers calls, if any does. */
  serving?: string;
  /** The only tenants that have it. */
  tenants?: readonly string[];
  /** Present while a version is on trial. */
  rollout?: RolloutStatus;
  /** Highest first. */
  versions: PluginVersionStatus[];
}

/** Every plugin by name, and every problem, including those of plugins that could not be read. */
export interface PluginsStatus {
  /** Sorted by name. */
  plugins: PluginStatus[];
  /** Empty when all is well. */
  problems: PluginProblem[];
}

export function statusOf(plugin: Plugin, reconciler: Reconciler | undefined): PluginStatus {
  const { name, tool, serving, versions } = plugin;
  const tenants = reconciler?.connections.tenantsOf(name);
  const rollout = reconciler?.trials.statusOf(name);
  return {
    name,
    tool,
    description: (serving ?? versions[0])?.manifest.description ?? '',
    ...(serving && { serving: serving.number }),
    ...(tenants && { tenants }),
    ...(rollout && { rollout }),
    versions: versions.map((version) => {
      const { manifest, content, problem } = version;
      const pool = reconciler?.connections.poolOf(version);
      const inProcess = content.module || pool?.isolated === false;
      return {
        version: version.number,
        state: stateOf(plugin, version),
        source: content.source,
        retained: !version.present,
        runs:
          'url' in manifest.run
            ? 'url'
            : 'command' in manifest.run
              ? 'command'
              : inProcess
                ? 'in_process'
                : 'module',
        processes: pool?.processes ?? 0,
        dependencies: Object.entries(manifest.requires.plugins).map(([name, range]) => ({
          name,
          range,
          version: version.dependencies.get(name)?.number,
        })),
        ...(problem && { problem }),
        ...(version.breaks && serving && { breaks: breakingChanges(serving.manifest, manifest) }),
        ...(plugin.isPromoted(version) && { promoted: true }),
      };
    }),
  };
}

function stateOf(plugin: Plugin, version: Version): PluginVersionStatus['state'] {
  if (version === plugin.serving) return 'serving';
  if (version.rolledBack) return 'rolled_back';
  if (!version.sound) return 'failed';
  if (version.breaks) return 'withheld';
  if (version.progress === 'loading') return 'loading';
  return version === plugin.candidate ? 'candidate' : 'standby';
}
