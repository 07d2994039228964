import type { Caller, JsonObjectLike, Metric, Progress } from '@toolyard/core';

/** The services that a plugin can ask for. A host that adds its own may augment this interface. */
export interface PluginServices {
  /** Writes to the manager's `log` event. */
  log: Record<'debug' | 'info' | 'warn' | 'error', (message: string, data?: unknown) => void>;
  /** JSON values, kept apart for each plugin and tenant. */
  cache: {
    /** Resolves with `undefined` when the key is absent or has expired. */
    get(key: string): Promise<unknown>;
    /** `ttlMs` defaults to one hour. */
    set(key: string, value: unknown, options?: { ttlMs?: number }): Promise<void>;
    delete(key: string): Promise<void>;
  };
  /** Named first-in, first-out queues of JSON values, kept apart for each plugin and tenant. */
  queue: {
    /** Adds at the back, and resolves with the new length. */
    push(queue: string, value: unknown): Promise<number>;
    /** Takes from the front; `undefined` when the queue is empty. */
    shift(queue: string): Promise<unknown>;
    size(queue: string): Promise<number>;
  };
}

/** What `setup` gets, once in each process. */
export interface PluginSetupContext<
  Config extends string = string,
  Service extends string = keyof PluginServices,
> {
  /** The plugin's own name and version. */
  readonly plugin: { name: string; version: string };
  /** The values that `requires.config` names, and no others. */
  readonly config: Readonly<Record<Config, unknown>>;
  /** The services that `requires.services` names, and no others. */
  readonly services: {
    readonly [Name in Service]: Name extends keyof PluginServices
      ? PluginServices[Name]
      : Record<string, (...args: unknown[]) => Promise<unknown>>;
  };
  /** Reports a measurement. `kind` defaults to `counter`. */
  metric(name: string, value: number, options?: Partial<Pick<Metric, 'kind' | 'labels'>>): void;
}

/** What one call gets. It stops working when that call ends. */
export interface PluginContext<
  Config extends string = string,
  Service extends string = keyof PluginServices,
  Dependency extends string = string,
  ErrorName extends string = string,
> extends PluginSetupContext<Config, Service> {
  /** The id that the host's logs and records have for this call. */
  readonly requestId: string;
  /** Absent when the host itself is calling. */
  readonly caller: Caller | undefined;
  /** The name of the conversation, if the caller gave one. */
  readonly session: string | undefined;
  /** When the call is ended by force, in epoch milliseconds. */
  readonly deadline: number;
  /** The manifest's limits. */
  readonly quota: { timeoutMs: number; memoryMb: number; concurrency: number };
  /** Aborts when the caller gives up. */
  readonly signal: AbortSignal;
  /** Calls a plugin of `requires.plugins` with this caller's rights, and resolves with its value. */
  call(plugin: Dependency, args?: JsonObjectLike): Promise<unknown>;
  /** Makes one of the manifest's `errors`, to be thrown. */
  error(name: ErrorName, message?: string): Error;
  /** Tells the caller how far the call has come. It does not move the deadline. */
  progress(progress: Progress): void;
}
