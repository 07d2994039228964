/** A folder or file of the host that a container may see. */
export interface Mount {
  /** The path on the host. */
  source: string;
  /** The path in the container. */
  target: string;
  /** Default false: the mount is read-only. */
  writable?: boolean;
}

/** Where a contained extension runs: in an existing container, or in a new one of an image. */
export type ContainerConfig =
  | { id: string }
  | {
      image: string;
      /** True for the engine's default network, or a network's name. Default none. */
      network?: boolean | string;
      /** Each as an object or as `source[:target[:ro|rw]]`. Default none. */
      mounts?: (string | Mount)[];
      memory_mb?: number;
      cpus?: number;
    };

/** What a sandboxed process may use beside the system and its own code. */
export interface SandboxConfig {
  /** Files and folders that it may read: absolute, from `~` or from the working directory. Default none. */
  read?: readonly string[];
  /** Files and folders that it may read and change. Default none. */
  write?: readonly string[];
  /** True for the host's whole network, or the hosts that it may reach. Default false. */
  network?: boolean | readonly string[];
}

/** The fields that every type of extension has. Times are in seconds. */
export interface CommonConfig {
  /** Chooses the transport. */
  type: string;
  /** Names the extension, and gives the prefix of its tools. */
  name: string;
  /** Default true. A disabled extension is known but `stopped`. */
  enabled?: boolean;
  /** What it is for. */
  description?: string;
  /** How long a call may go without a result or progress. Default 300. */
  timeout?: number;
  /** The ceiling up to which progress renews a timeout. Default 3600. */
  max_timeout?: number;
  /** How long connecting and the first list may take. Default 60. */
  startup_timeout?: number;
  /** The only tools to offer, by original name. Empty means all. */
  available_tools?: readonly string[];
  /** Tools never to offer, by original name. It wins over `available_tools`. */
  excluded_tools?: readonly string[];
  /** Offers the tools without the `key__` prefix. By default the extension decides. */
  unprefixed?: boolean;
  /** Starts on first use. Default false. */
  lazy?: boolean;
  /** Stops after this long unused, and starts again on use. Default never; with `per`, 900. */
  idle_timeout?: number;
  /** Gives each of these an instance of its own. Default: one for all, or `caller` with `${caller:…}`. */
  per?: 'caller' | 'tenant' | 'session';
  /** With `per`, how many instances may run at once. Default 100. */
  max_instances?: number;
  /** The extension's variables. A value may hold `${env:NAME}`, `${env:NAME:-default}` or `${caller:NAME}`. */
  envs?: Readonly<Record<string, string>>;
  /** Secret variables, taken from the environment or else the secret store. */
  env_keys?: readonly string[];
  /** False keeps the extension on the host when the manager has a `container` for all. */
  container?: ContainerConfig | false;
  /** Confines its processes. False leaves them free when the manager has a `sandbox` for all. */
  sandbox?: SandboxConfig | boolean;
}

/** One extension: the common fields and those of its type. */
export interface ExtensionConfig extends CommonConfig {
  [field: string]: unknown;
}

/** A config entry that could not be read, so that `status()` can show why it is not running. */
export interface InvalidEntry {
  /** The name under which it shows in the status. */
  name: string;
  /** The type under which it shows in the status. */
  type: string;
  /** Why it cannot run. */
  invalid: Error;
}
