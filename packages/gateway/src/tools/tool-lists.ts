import type { ExtensionManager, JsonObject, ListedTool, Owner } from '@toolyard/core';
import { isForModel } from '@toolyard/sdk';
import type { Apps } from '../apps/apps.js';
import type { ServeOptions } from '../options.js';
import { type Asker, type ClientRequest, identityOf } from '../protocol/messages.js';
import { declares } from '../questions/capabilities.js';
import type { RepairLog } from '../repair/repair-log.js';
import { OutputSchemas } from './output-schemas.js';
import { WireTool } from './wire-tool.js';

export type ToolSource = NonNullable<ServeOptions['tools']>;

const MOST_CALLERS = 1000;

type ByName = ReadonlyMap<string, ListedTool>;

/** Lists tools, and remembers the list by which each client will judge their results. */
export class ToolLists {
  readonly #manager: ExtensionManager;
  readonly #source: ToolSource;
  readonly #repairs: RepairLog;
  readonly #apps: Apps;
  readonly #schemas = new OutputSchemas();
  /** An `$id` that one caller's instance had claimed would change what other callers are shown. */
  readonly #ownedSchemas = new OutputSchemas(0);
  readonly #wireTools = new WeakMap<ListedTool, WireTool>();
  readonly #byName = new WeakMap<readonly ListedTool[], ByName>();
  readonly #shown = new WeakMap<object, ByName>();
  /** The last list of each caller. */
  readonly #latest = new Map<string, { tools: ByName; session: string | undefined }>();

  constructor(manager: ExtensionManager, source: ToolSource, repairs: RepairLog, apps: Apps) {
    this.#apps = apps;
    this.#manager = manager;
    this.#source = source;
    this.#repairs = repairs;
  }

  /** `markOf` gives what the client is told of calling a tool as a task. */
  async list(
    request: ClientRequest,
    markOf: (tool: WireTool) => string | undefined,
  ): Promise<JsonObject[]> {
    const { client, revision } = request;
    const tools = await this.#fetch(request);
    const hostsApps = declares(request.declared, 'apps');
    const offered = [...tools.values()].filter((tool) => hostsApps || isForModel(tool));
    const definitions = await Promise.all(
      offered
        .map((tool) => this.#wire(tool))
        .map((tool) => tool.definition(revision, markOf(tool))),
    );
    this.#shown.set(client, tools);
    return definitions;
  }

  /** The tool of this name in the caller's list. */
  async find(name: string, asker: Asker): Promise<WireTool | undefined> {
    const tool = (await this.#fetch(asker)).get(name);
    return tool && this.#wire(tool);
  }

  /** The same, but `undefined` if the list has to wait, as for another extension's start: a call must not. */
  findAtHand(name: string, asker: Asker): Promise<WireTool | undefined> {
    return new Promise((resolve, reject) => {
      let isFound = false;
      this.find(name, asker).then((tool) => {
        isFound = true;
        resolve(tool);
      }, reject);
      // Mostly it is found by then, which saves a turn of the loop.
      process.nextTick(() => isFound || setImmediate(resolve, undefined));
    });
  }

  /** Whether the caller's list has a tool of this name that the client is offered. */
  async offers(name: string, request: ClientRequest): Promise<boolean> {
    const tool = (await this.#fetch(request)).get(name);
    return tool !== undefined && (isForModel(tool) || declares(request.declared, 'apps'));
  }

  /** Whether a name may be a server's own, by which its app calls. Only the whole list can tell. */
  mayBeAppsName(name: string, request: ClientRequest): boolean {
    const tool = this.#listed(name, request);
    return tool ? this.#apps.isAlias(tool) : !name.includes('__');
  }

  /** The tool as it was last listed to this client, even if it has changed since, or else to its caller. */
  shown(name: string, request: ClientRequest): WireTool | undefined {
    const tool = this.#listed(name, request);
    return tool && this.#wire(tool);
  }

  /** Whether that tool is known to belong to an extension other than this one. */
  isOfAnother(name: string, extension: string, request: ClientRequest): boolean {
    const own = this.#listed(name, request)?.extension;
    return own !== extension && this.#manager.status().some((status) => status.name === own);
  }

  /** The same for a client that may have got its list elsewhere, such as from another replica. */
  async assumed(name: string, request: ClientRequest): Promise<WireTool | undefined> {
    if (this.#shown.has(request.client)) return this.shown(name, request);
    return request.tool ?? (await this.findAtHand(name, request)) ?? this.shown(name, request);
  }

  #listed(name: string, { client, caller, session }: ClientRequest): ListedTool | undefined {
    const shown = this.#shown.get(client);
    if (shown) return shown.get(name);
    const latest = this.#latest.get(identityOf(caller));
    const tool = latest?.tools.get(name);
    // Another session's instance may have another schema under the same name.
    const isOthers =
      tool?.outputSchema && latest?.session !== session && this.#perOf(tool) === 'session';
    return isOthers ? undefined : tool;
  }

  #perOf({ extension }: ListedTool): Owner['per'] | undefined {
    return this.#manager.status().find(({ name }) => name === extension)?.per;
  }

  async #fetch({ caller, session }: Asker): Promise<ByName> {
    const tools = await this.#source.listTools({ caller, session });
    let byName = this.#byName.get(tools);
    if (!byName) {
      const offered = await this.#apps.tools(tools, { caller, session });
      byName = new Map(offered.map((tool) => [tool.name, tool]));
      this.#byName.set(tools, byName);
    }
    if (this.#latest.size >= MOST_CALLERS) this.#latest.clear();
    this.#latest.set(identityOf(caller), { tools: byName, session });
    return byName;
  }

  #wire(tool: ListedTool): WireTool {
    let wire = this.#wireTools.get(tool);
    if (!wire) {
      const schemas = tool.outputSchema && this.#perOf(tool) ? this.#ownedSchemas : this.#schemas;
      wire = new WireTool(tool, schemas, this.#repairs.of(`the tool "${tool.name}"`));
      this.#wireTools.set(tool, wire);
    }
    return wire;
  }
}
