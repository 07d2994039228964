import type { Config } from '@toolyard/config';
import type { AddOutcome, ExtensionManager } from '@toolyard/core';
import type { AccessControl } from '@toolyard/guard-access';
import type { PluginHost } from '@toolyard/plugins';
import type { Rollouts } from '@toolyard/policy';
import type { ToolSearch } from '@toolyard/search';
import type { ExtensionLock } from './locking/locked-entries.js';

/** An `ExtensionManager` that knows its config, and the parts that the config set up. */
export interface Toolyard extends ExtensionManager {
  /** The config as it was last read, with its problems. Its values are not masked. */
  readonly config: Config;
  /** The canary rollouts of the `policy` and `plugins` sections. */
  readonly rollouts: Rollouts;
  /** The plugin host, once the config has had a `plugins` section. */
  readonly plugins: PluginHost | undefined;
  /** The access guard, if the config has `guards.access`. */
  readonly access: AccessControl | undefined;
  /**
   * Whether an extension of the config is locked, and if not, why. It is `undefined` for one that runs
   * no npm or PyPI packages, and for all if there is neither a lock file nor a `lock` section.
   */
  lockOf(name: string): ExtensionLock | undefined;
  /** Makes a search of the tools as the `search` section sets it up, now and after each reload. */
  createSearch(options?: { semantic?: boolean }): Promise<ToolSearch>;
  /**
   * Reads the config again, or takes another, and applies the difference with no dropped call. If it
   * cannot be read or one of its sections cannot be built, this rejects and changes nothing.
   */
  reload(config?: string | object): Promise<AddOutcome[]>;
}
