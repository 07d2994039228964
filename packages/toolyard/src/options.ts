import type { ManagerOptions } from '@toolyard/core';
import type { Ask } from '@toolyard/guard-access';
import type { PluginHostOptions } from '@toolyard/plugins';
import type { BuiltinDefinition } from '@toolyard/transport-builtin';
import type { FrontendBridge } from '@toolyard/transport-frontend';
import type { StreamableHttpOptions } from '@toolyard/transport-http';
import type { PlatformDefinition } from '@toolyard/transport-platform';

/**
 * Options of `createToolyard`. `transports`, `guards` and `middleware` add to the defaults, and a
 * transport replaces the default one of its type. Every other option of the manager replaces its own.
 */
export interface ToolyardOptions extends ManagerOptions {
  /**
   * The path of a config file of any dialect, a list of paths to merge, or a file's parsed content.
   * Default: no extensions.
   */
  config?: string | object;
  /** Reloads the config file whenever it is saved. Default false. */
  watch?: boolean;
  /** Starts each extension only on its first use, whatever its config says. Default false. */
  lazy?: boolean;
  /** Builtin servers that a config may name, beside `developer` and `memory`. */
  builtins?: readonly BuiltinDefinition[];
  /** Platform extensions beside `todo` and `extensionmanager`. */
  platforms?: readonly PlatformDefinition[];
  /** Connects `frontend` extensions to a UI. Without it they are refused. */
  bridge?: FrontendBridge;
  /** Lets the user log in to HTTP servers. Without it, only saved logins are used. */
  oauth?: StreamableHttpOptions['oauth'];
  /** Approves the calls that `guards.access` marks `ask`. Without it they are refused. */
  ask?: Ask;
  /** The host's own services, for plugins that declare them. */
  services?: PluginHostOptions['services'];
}
