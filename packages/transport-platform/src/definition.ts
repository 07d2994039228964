import type { Host, LogEntry, Model, Owner, Prompts, Resources, Store } from '@toolyard/core';
import type { PlatformTool } from './platform-tool.js';

/** An extension made of plain functions, as a host registers it. */
export interface PlatformDefinition {
  /** A config entry chooses it by this name, in any letter case and with any spaces. */
  name: string;
  /** What it is for, in a sentence. */
  description: string;
  /** Offers the tools without the `key__` prefix. Default false. */
  unprefixed?: boolean;
  /** Whether `platformConfigs` turns it on. Default false. */
  defaultEnabled?: boolean;
  /** Runs for the first start and for every restart, of each instance. */
  create(context: PlatformContext): PlatformExtension | Promise<PlatformExtension>;
}

/** What a definition's factory gets. */
export interface PlatformContext {
  /** The manager that runs it. Within a tool, `call.callTool` keeps the caller's rights. */
  readonly manager: Host;
  /** Whose instance this is, if the entry has `per`. `manager` still acts as the host by default. */
  readonly owner?: Owner | undefined;
  /** The instance's session with `per: session`, else the host's. A call may name another in `call.session`. */
  readonly session: string;
  /** The manager's working directory or, with `per: session`, the scope's. */
  readonly workingDirectory: string;
  /** The host's model, if it gave one. */
  readonly model: Model | undefined;
  /** The entry's resolved `envs` and `env_keys`. */
  readonly env: Readonly<Record<string, string>>;
  /** The manager's store, under keys that belong to this definition and to the `owner`. */
  readonly store: Store;
  /** Aborts when the start is given up or the extension ends. */
  readonly signal: AbortSignal;
  /** Logs what belongs to no call. */
  log(entry: LogEntry): void;
  /** Has `tools` read again. */
  toolsChanged(): void;
  /** Reports that the list of resources has changed or, with `uri`, a subscribed resource. */
  resourcesChanged(uri?: string): void;
  /** Reports that the list of prompts has changed. */
  promptsChanged(): void;
  /** Reports that it can no longer work, so that the manager makes it anew. */
  closed(reason: Error): void;
}

/** What a definition's factory makes. */
export interface PlatformExtension {
  /** Read at the start and after each `toolsChanged()`. */
  readonly tools: readonly PlatformTool[];
  /** Guidance for the model on using the tools. */
  readonly instructions?: string;
  /** Its own version. */
  readonly version?: string;
  /** What it offers to be read. */
  readonly resources?: Resources;
  /** Its prompt templates. */
  readonly prompts?: Prompts;
  /** Releases what the factory took. */
  close?(): unknown;
}
