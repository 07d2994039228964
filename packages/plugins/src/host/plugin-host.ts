import type { Caller, Middleware, SecretStore, Transport } from '@toolyard/core';
import type { Rollouts } from '@toolyard/policy';
import type { PluginService } from '../run/services.js';
import type { PluginRollout } from '../versions/plugin.js';
import type { PluginSource } from './registration.js';
import type { PluginStatus, PluginsStatus } from './status.js';

/** Options of `loadPlugins`. */
export interface PluginHostOptions {
  /** The folder from which relative paths are read. Default: the working directory. */
  baseFolder?: string;
  /** Services that plugins may require beside `log`, `cache` and `queue`. The last two can be replaced. */
  services?: Readonly<Record<string, PluginService>>;
  /** The rollouts middleware that the manager already has. Default: one of the host's own. */
  rollouts?: Rollouts;
  /** Where the variables of `registry` are looked up. Default: the process's environment. */
  environment?: Readonly<Record<string, string | undefined>>;
  /** Asked for the variables of `registry` that the environment lacks. Default: none. */
  secrets?: Pick<SecretStore, 'get'>;
}

/** Who asks for a change. Anybody but the host needs one of the section's `admin_roles`. */
export interface PluginAdminOptions {
  /** Default: the host itself. */
  caller?: Caller;
}

/** Offers plugins through one manager, and ends with it. */
export interface PluginHost {
  /** For the manager's `transports`. */
  readonly transport: Transport;
  /** For the front of the manager's `middleware`. */
  readonly middleware: Middleware;
  /**
   * Adds an extension for each namespace, reads the registries and begins to scan. Resolves when
   * each plugin has loaded or failed. With `lazy` (default false), a namespace starts when it is
   * first used.
   */
  start(options?: { lazy?: boolean }): Promise<void>;
  /** Every plugin with its versions, and every problem. */
  status(): PluginsStatus;
  /** Reads the folders and registries now, retries what failed, and resolves when that has effect. */
  rescan(): Promise<void>;
  /**
   * Adds a plugin until the manager closes, and resolves when it has loaded or is withheld. If it
   * cannot run, this rejects and nothing has changed. A tenant's caller registers for that tenant.
   */
  register(
    source: PluginSource,
    options?: PluginAdminOptions & { tenants?: readonly string[] },
  ): Promise<PluginStatus>;
  /** Removes one registered version, or all. Calls in flight finish. */
  unregister(name: string, version?: string, options?: PluginAdminOptions): Promise<void>;
  /**
   * Lets a version (default: the highest) serve although it is withheld, on trial or rolled back.
   * The decision is kept in the manager's store.
   */
  promote(name: string, version?: string, options?: PluginAdminOptions): Promise<PluginStatus>;
  /**
   * Takes a promotion back, so that the version is withheld or on trial again. It rejects if the
   * section's `promoted` names the version, or if no lower version is left to serve.
   */
  demote(name: string, version: string, options?: PluginAdminOptions): Promise<PluginStatus>;
  /** Sets the rollout of a plugin as the section's `rollouts` does. It lasts until the manager closes. */
  rollOut(name: string, rollout: PluginRollout, options?: PluginAdminOptions): Promise<void>;
}
