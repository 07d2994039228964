import {
  type CallContext,
  type JsonObject,
  type Next,
  type ToolCall,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import type { Catalog } from '../versions/catalog.js';
import { matching } from '../versions/dependencies.js';

/** Sends one plugin's calls to another through the manager, to a version within the range. */
export class DependencyCalls {
  // Keyed by the arguments object, which no outside caller can forge as it could `_meta`.
  readonly #bound = new WeakMap<JsonObject, { name: string; range: string }>();

  constructor(private readonly catalog: Catalog) {}

  call(name: string, range: string, args: JsonObject, call: CallContext): Promise<ToolResult> {
    const plugin = this.catalog.plugins.get(name);
    if (!plugin) throw new ToolyardError('UNAVAILABLE', `Plugin ${name} has been removed.`);
    this.#bound.set(args, { name, range });
    return call.callTool(plugin.tool, args);
  }

  rangeOf(args: JsonObject): string | undefined {
    return this.#bound.get(args)?.range;
  }

  /** Middleware: redirects where the plugin's own tool might answer with a version out of range. */
  route(call: ToolCall, next: Next): Promise<ToolResult> {
    const bound = call.nested ? this.#bound.get(call.args) : undefined;
    const plugin = bound && this.catalog.plugins.get(bound.name);
    if (!bound || !plugin?.serving) return next();
    const { range } = bound;
    if (plugin.serving.satisfies(range) && (plugin.candidate?.satisfies(range) ?? true))
      return next();
    const version = matching(plugin, range).find(({ sound }) => sound);
    if (version) return next({ name: plugin.toolOf(version) });
    const message = `No working version of ${plugin.name} matches ${range}.`;
    return Promise.reject(new ToolyardError('UNAVAILABLE', message));
  }
}
