import {
  type CallContext,
  type ConnectContext,
  type Extension,
  type JsonObject,
  type Tool,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { splitName } from '../manifest/manifest.js';
import type { Pool } from '../run/pool.js';
import { checkedInput, resultOf } from '../run/results.js';
import type { Answer } from '../run/session.js';
import type { Plugin } from '../versions/plugin.js';
import type { Version } from '../versions/version.js';
import { placeholderOf, reachableVersions, toolsOf } from './tool-definitions.js';

/** What a namespace needs of its host. */
export interface NamespaceOwner {
  newPool(version: Version, extension: NamespaceExtension): Pool;
  tenantsOf(name: string): readonly string[] | undefined;
  redact<Value>(value: Value, namespace: string): Value;
  /** The range to which a call by another plugin is bound. */
  rangeOf(args: JsonObject): string | undefined;
  stop(extension: NamespaceExtension): Promise<void>;
}

interface Route {
  plugin: Plugin;
  version: Version;
  /** False for a version's own tool, which no other version answers for. */
  main: boolean;
}

/** The plugins of one namespace, for as long as it is connected. */
export class NamespaceExtension implements Extension {
  readonly pools = new Map<Version, Pool>();
  #routes = new Map<string, Route>();
  #tools: Tool[] = [];
  #shown = '[]';

  constructor(
    readonly name: string,
    readonly context: ConnectContext,
    private readonly owner: NamespaceOwner,
  ) {}

  get ending(): boolean {
    return this.context.signal.aborted;
  }

  get empty(): boolean {
    return this.#routes.size === 0;
  }

  /** Sends calls to the versions that are now chosen, at once, and then has the list renewed. */
  show(plugins: readonly Plugin[], outages: ReadonlyMap<string, string>): void {
    this.#routes = new Map();
    for (const plugin of plugins) {
      if (!plugin.serving) continue;
      this.#routes.set(plugin.local, { plugin, version: plugin.serving, main: true });
      for (const [name, version] of reachableVersions(plugin)) {
        this.#routes.set(name, { plugin, version, main: false });
      }
    }
    this.#tools = [
      ...plugins.flatMap((plugin) => toolsOf(plugin, this.owner.tenantsOf(plugin.name))),
      ...[...outages].map(([name, reason]) =>
        placeholderOf(
          splitName(name).local,
          this.owner.redact(reason, this.context.extension),
          this.owner.tenantsOf(name),
        ),
      ),
    ];
    const shown = JSON.stringify(this.#tools);
    if (shown !== this.#shown) this.context.toolsChanged();
    this.#shown = shown;
  }

  poolOf(version: Version): Pool {
    let pool = this.pools.get(version);
    if (!pool) {
      pool = this.owner.newPool(version, this);
      this.pools.set(version, pool);
    }
    return pool;
  }

  async listTools(): Promise<Tool[]> {
    return keepExactNumbers(this.#tools, structuredClone(this.#tools));
  }

  async callTool(name: string, args: JsonObject, call: CallContext): Promise<ToolResult> {
    // A call may have been routed to a version's tool just before that version went.
    const route = this.#routes.get(name) ?? this.#routes.get(name.replace(/@.*/, ''));
    if (!route) {
      throw new ToolyardError('UNAVAILABLE', `Plugin ${this.name}.${name} no longer runs.`);
    }
    const { version } = route;
    try {
      return this.#resultOf(version, await this.#send(version, args, call));
    } catch (error) {
      if (!neverSent(error) || !(route.main || this.owner.rangeOf(args))) throw error;
      return this.#takeOver(route, args, call, error);
    }
  }

  close(): Promise<void> {
    return this.owner.stop(this);
  }

  #send(version: Version, args: JsonObject, call: CallContext): Promise<Answer> {
    return this.poolOf(version).call(checkedInput(version.content, args), call);
  }

  #resultOf({ content }: Version, answer: Answer): ToolResult {
    const result = resultOf(content, answer);
    // What a plugin throws often quotes a request that it made, with its key.
    return result.isError ? this.owner.redact(result, this.context.extension) : result;
  }

  async #takeOver(
    { plugin, version }: Route,
    args: JsonObject,
    call: CallContext,
    cause: ToolyardError,
  ) {
    const range = this.owner.rangeOf(args);
    for (const lower of plugin.standInsFor(version)) {
      const input = lower.content.contract.input(args);
      const unfit = input.problems || (range && !lower.satisfies(range));
      if (unfit || !plugin.versions.includes(lower) || this.ending) continue;
      try {
        const result = this.#resultOf(lower, await this.#send(lower, args, call));
        const servedBy = {
          tool: plugin.toolOf(lower),
          reason: `${lower.number} took over. ${(call.caller && cause.callerMessage) ?? cause.message}`,
        };
        return { ...result, _meta: { ...result._meta, 'toolyard/served_by': servedBy } };
      } catch (error) {
        if (!neverSent(error)) throw error;
      }
    }
    throw cause;
  }
}

function neverSent(error: unknown): error is ToolyardError {
  return error instanceof ToolyardError && error.code === 'UNAVAILABLE';
}
