import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Caller, JsonObject, ListedTool } from '@toolyard/core';
import type { ServeOptions } from '../options.js';
import { type ClientRequest, identityOf } from '../protocol/messages.js';
import type { RepairLog } from '../repair/repair-log.js';
import { OutputSchemas } from './output-schemas.js';
import { WireTool } from './wire-tool.js';

export type ToolSource = NonNullable<ServeOptions['tools']>;

const MOST_CALLERS = 1000;

type ByName = ReadonlyMap<string, ListedTool>;

/** Lists tools, and remembers the list by which each client will judge their results. */
export class ToolLists {
  readonly #source: ToolSource;
  readonly #repairs: RepairLog;
  readonly #schemas = new OutputSchemas();
  readonly #wireTools = new WeakMap<ListedTool, WireTool>();
  readonly #byName = new WeakMap<readonly ListedTool[], ByName>();
  readonly #shown = new WeakMap<object, ByName>();
  /** The last list of each caller. */
  readonly #latest = new Map<string, ByName>();

  constructor(source: ToolSource, repairs: RepairLog) {
    this.#source = source;
    this.#repairs = repairs;
  }

  async list({ caller, client, revision }: ClientRequest): Promise<JsonObject[]> {
    const tools = await this.#fetch(caller);
    const definitions = await Promise.all(
      [...tools.values()].map((tool) => this.#wire(tool).definition(revision)),
    );
    this.#shown.set(client, tools);
    return definitions;
  }

  /** The tool of this name in the caller's list. */
  async find(name: string, caller: Caller): Promise<WireTool | undefined> {
    const tool = (await this.#fetch(caller)).get(name);
    return tool && this.#wire(tool);
  }

  /** The tool as it was last listed to this client, even if it has changed since, or else to its caller. */
  shown(name: string, { client, caller }: ClientRequest): WireTool | undefined {
    const tool = (this.#shown.get(client) ?? this.#latest.get(identityOf(caller)))?.get(name);
    return tool && this.#wire(tool);
  }

  /** The same for a client that may have got its list elsewhere, such as from another replica. */
  async assumed(name: string, request: ClientRequest): Promise<WireTool | undefined> {
    if (this.#shown.has(request.client)) return this.shown(name, request);
    // The list may be waiting for another extension to start, and this call must not.
    const found = await Promise.race([this.find(name, request.caller), nextTurn(undefined)]);
    return found ?? this.shown(name, request);
  }

  async #fetch(caller: Caller): Promise<ByName> {
    const tools = await this.#source.listTools({ caller });
    const byName = this.#byName.get(tools) ?? new Map(tools.map((tool) => [tool.name, tool]));
    this.#byName.set(tools, byName);
    if (this.#latest.size >= MOST_CALLERS) this.#latest.clear();
    this.#latest.set(identityOf(caller), byName);
    return byName;
  }

  #wire(tool: ListedTool): WireTool {
    let wire = this.#wireTools.get(tool);
    if (!wire) {
      wire = new WireTool(tool, this.#schemas, this.#repairs.of(`the tool "${tool.name}"`));
      this.#wireTools.set(tool, wire);
    }
    return wire;
  }
}
