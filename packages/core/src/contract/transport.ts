import type { CallContext, Handlers, LogEntry, Owner } from './call.js';
import type { CommonConfig, ContainerConfig, SandboxConfig } from './config.js';
import type { Metric } from './events.js';
import type { Extension } from './extension.js';
import type { Host } from './host.js';
import type { Launcher, LaunchSpec } from './launcher.js';
import type { SecretStore, Store } from './store.js';
import type { JsonObject } from './tool.js';

/** The part of Standard Schema (zod, Valibot, ArkType and others) that the manager uses. */
export interface StandardSchema<Output, Input = Output> {
  readonly '~standard': {
    readonly validate: (value: unknown) => Validation<Output> | Promise<Validation<Output>>;
    // `Input` is only there to be inferred: with the union, it never makes two schemas incompatible.
    readonly types?:
      | {
          readonly output: Output;
          readonly input?: Input | NonNullable<unknown> | null | undefined;
        }
      | undefined;
  };
}

export type Validation<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | { readonly issues: readonly ValidationIssue[] };

export interface ValidationIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

/** Turns one `type` of config into an extension. Its fields are written as `Input`, and parsed to `Config`. */
export interface Transport<Config = unknown, Input = Config> {
  /** The version of this contract, checked when the transport is registered. */
  readonly apiVersion: 1;
  /** The `type` of the configs that it serves. */
  readonly type: string;
  /** Parses its own fields from the whole entry, in which nulls have been dropped. */
  readonly config: StandardSchema<Config, Input>;
  /** False makes the manager refuse `container` and `sandbox` for this type. Default true. */
  readonly containable?: boolean;
  /** Says ahead of connecting that the tools will be bare, so that a call knows what to start. */
  unprefixed?(config: Config & CommonConfig): boolean;
  /** Called for the first start and for every restart. */
  connect(config: Config & CommonConfig, context: ConnectContext): Promise<Extension>;
  /** Present if users can log in to its extensions on a web page. */
  readonly login?: WebLogin<Config & CommonConfig>;
}

/**
 * A login in two halves, which may run in different processes. The manager binds it to its caller,
 * and lets it be finished once. Each step has a context of its own, which ends with the step.
 */
export interface WebLogin<Config = CommonConfig> {
  /** Gives the page that is to send the user back to `redirectUri` with `state`, and what `finish` needs. */
  begin(
    config: Config,
    context: ConnectContext,
    request: { redirectUri: string | undefined; state: string },
  ): Promise<{ url: string; pending: JsonObject }>;
  /** Saves the login in `context.secrets`, given the query with which the user came back. */
  finish(
    config: Config,
    context: ConnectContext,
    answer: { pending: JsonObject; query: URLSearchParams },
  ): Promise<void>;
  /** Deletes the saved login, and says whether there was one. */
  forget(config: Config, context: ConnectContext): Promise<boolean>;
}

/** What a transport gets for one connection. Reports made after it has ended are ignored. */
export interface ConnectContext {
  /** The extension's name. */
  readonly extension: string;
  /** Aborts when the start is given up or the connection ends. */
  readonly signal: AbortSignal;
  /** Whose instance this is, if the extension has `per`. */
  readonly owner?: Owner | undefined;
  /** The manager's folder, or the scope's for `per: session`, from which relative paths start. */
  readonly workingDirectory: string;
  /** True while the manager is retrying a failed start on its own. Ask no person to log in then. */
  readonly unattended?: boolean;
  /** The resolved `envs` and `env_keys`. */
  readonly env: Readonly<Record<string, string>>;
  /**
   * Replaces `$NAME`, `${NAME}`, `${NAME:-default}`, `${env:NAME}` and `$$` in a config value, in
   * one pass, from `env` and then the host's environment, and `${caller:…}` and `${literal:…}`.
   * `explicit` replaces only the forms with a prefix, for text that a shell may read. An unset
   * variable throws `CONFIG_INVALID` with its name.
   */
  expand(text: string, options?: { explicit?: boolean }): string;
  /** Looks up one of the user's secrets by name, as `env_keys` does, and conceals it. */
  secret(name: string): Promise<string | undefined>;
  /** Masks this value from now on in errors, events and logs, as a secret of this extension's. */
  conceal(secret: string): void;
  /** The manager's store, under keys that belong to this transport's type and to the `owner`. */
  readonly store: Store;
  /** The same for secrets. The sessions of one caller share theirs, so that it logs in only once. */
  readonly secrets: SecretStore;
  /** With an `owner`, the secrets that all owners have in common, such as a client's registration. */
  readonly sharedSecrets?: SecretStore | undefined;
  /** What an extension may do with the manager. */
  readonly host: Host;
  /** The host's handlers, only those that it gave. Pass the call that caused the request if known. */
  readonly handlers: {
    readonly [Name in Exclude<keyof Handlers, 'capabilities' | 'watchRoots'>]?: (
      request: JsonObject,
      call?: CallContext,
    ) => Promise<JsonObject>;
  };
  /** The `capabilities` of the host's handlers, if it gave any. */
  readonly clientCapabilities?: JsonObject | undefined;
  /** The `watchRoots` of the host's handlers, if it gave one. */
  readonly watchRoots?: Handlers['watchRoots'];
  /** Set when this extension's processes are to run in a container. */
  readonly container: ContainerConfig | undefined;
  /** Set when they are to run in a sandbox. It is as written: the SDK's `launch` checks and expands it. */
  readonly sandbox?: SandboxConfig | undefined;
  /** The chosen launcher; `undefined` means the SDK's host launcher. The SDK's `launch` uses it. */
  readonly launcher: Launcher | undefined;
  /** Runs the launch guards, and gives the spec that they let through. The SDK's `launch` calls it. */
  guardLaunch(spec: LaunchSpec): Promise<LaunchSpec>;
  /** Has the list of tools read again. */
  toolsChanged(): void;
  /** Reports that the list of resources has changed or, with `uri`, a subscribed resource. */
  resourcesChanged(uri?: string): void;
  /** Reports that the list of prompts has changed. */
  promptsChanged(): void;
  /** Has a list read again when it is next used, for an extension that cannot report changes. */
  listExpired?(list: 'tools' | 'resources' | 'prompts'): void;
  /** Logs what belongs to no call; `CallContext.notify` is for the rest. */
  log(entry: LogEntry): void;
  /**
   * Shows a message in the wire view, masked. It is there only while somebody watches, so read it anew
   * for each message: `context.wire?.('sent', text, call)`. `connectPipe` does that for a pipe.
   */
  readonly wire?:
    | ((direction: 'sent' | 'received', text: string, call?: CallContext) => void)
    | undefined;
  /** Sends a `metric` event in this extension's name. */
  metric(metric: Metric): void;
  /** Sends a `warning` event in this extension's name. */
  warn(message: string): void;
  /**
   * Reports that the connection died, so that the manager restarts it. Calls that the transport
   * has not rejected by the next tick fail with `OUTCOME_UNKNOWN` and this reason.
   */
  closed(reason: Error): void;
  /**
   * Runs `cleanup` when the connection ends or `connect` throws: after `Extension.close`, the last
   * deferred first. The function that it returns withdraws the cleanup.
   */
  defer(cleanup: () => unknown): () => void;
}
