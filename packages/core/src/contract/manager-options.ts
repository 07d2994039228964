import type { Caller, Handlers } from './call.js';
import type { ContainerConfig, SandboxConfig } from './config.js';
import type { ManagerEvents } from './events.js';
import type { Guard } from './guard.js';
import type { Model } from './host.js';
import type { Launcher } from './launcher.js';
import type { Middleware } from './middleware.js';
import type { SecretStore, Store } from './store.js';
import type { Transport } from './transport.js';

/** How an extension that crashed is started again. */
export interface RestartOptions {
  /** Restarts before it counts as `failed`. Default 5. */
  attempts?: number;
  /** The wait before the first restart; it doubles with each. Default 100. */
  delayMs?: number;
  /** The longest wait. Default 10,000. */
  maxDelayMs?: number;
  /** The uptime after which the count of attempts begins anew. Default 30,000. */
  steadyMs?: number;
  /**
   * The wait before a failed extension with no listed tools is tried again. It doubles with each
   * failure, up to 60 times this. Default 5,000; `Infinity`, or `attempts: 0`, for never.
   */
  retryMs?: number;
}

/** The parts and settings of a manager. All are optional. */
export interface ManagerOptions {
  /** One for each type of extension that can be added. */
  transports?: readonly Transport[];
  /** Each may refuse a launch, a listed tool, a call or a read. Default none. */
  guards?: readonly Guard[];
  /** Wraps every call, the first outermost. Default none. */
  middleware?: readonly Middleware[];
  /** `host` defaults to the SDK's. Without one of the others, an extension that needs it is refused. */
  launchers?: { host?: Launcher; container?: Launcher; sandbox?: Launcher };
  /** Where the processes of every extension without a `container` of its own run. */
  container?: ContainerConfig;
  /** Confines the processes of every extension without a `sandbox` of its own. */
  sandbox?: SandboxConfig | boolean;
  /** Default: in memory, and then tool lists are not saved. */
  store?: Store;
  /** Default: in memory. */
  secrets?: SecretStore;
  /** Keeps callers' credentials and logins, which replicas have to share. Default: `secrets`. */
  callerSecrets?: SecretStore;
  /**
   * Gives the value of `${caller:NAME}`, or `undefined` to have the stored one used. It is asked before
   * each use of the extension, and another value replaces that caller's instance. Default none.
   */
  credentials?: (
    name: string,
    context: { caller: Caller; extension: string },
  ) => string | undefined | Promise<string | undefined>;
  /** Answer what extensions ask of the host. Default none. */
  handlers?: Handlers;
  /** The host's model, for search, plans and platform extensions. Default none. */
  model?: Model;
  /** Default: the process's. */
  workingDirectory?: string;
  /** Where variables are looked up. Default: the process's environment. */
  environment?: Readonly<Record<string, string | undefined>>;
  /** How an extension that crashed is started again. */
  restart?: RestartOptions;
  /**
   * How long after its start a list waits for an extension with no saved tools, and how long for
   * its resources or prompts. Default 10,000.
   */
  listWaitMs?: number;
  /** Gets the warnings that come while nobody listens for the `warning` event. Default none. */
  onUnheardWarning?: (warning: ManagerEvents['warning']) => void;
}

/** What `use` adds. Of several models, containers, sandboxes or launchers of a kind, the last one counts. */
export type ManagerParts = Pick<
  ManagerOptions,
  'transports' | 'guards' | 'middleware' | 'launchers' | 'container' | 'sandbox' | 'model'
>;

/** Where `use` puts parts. Each names earlier parts by the function that `use` returned for them. */
export interface UseOptions {
  /** The new parts take the place of these, in one step. */
  replace?: () => Promise<void>;
  /** The new parts go before these. Default: after all. */
  before?: () => Promise<void>;
}

/** What one conversation is given. */
export interface ScopeOptions {
  /** On whose behalf it runs. Default: the host's. */
  caller?: Caller;
  /** Its name among that caller's sessions. Default: a new one. */
  session?: string;
  /** The names of the only extensions that it has. Default: all. */
  extensions?: readonly string[];
  /** Where its extensions with `per: session` work. Default: the manager's folder. */
  workingDirectory?: string;
  /** The paths or `file:` URLs that those are given as MCP roots. Default: its `workingDirectory`, unless its `handlers` watch roots. */
  roots?: readonly string[];
  /** Answer the questions of its extensions with `per: session`. Default: the manager's. */
  handlers?: Handlers;
}
