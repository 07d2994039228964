import {
  type ExtensionManager,
  isJsonObject,
  type JsonObject,
  type ListedTool,
} from '@toolyard/core';
import type { Asker } from '../protocol/messages.js';
import type { RepairLog } from '../repair/repair-log.js';
import { changed } from '../repair/rules.js';
import { AppDirectory, type AppResource } from './app-directory.js';
import { appUriOf, isAppUri } from './ui-meta.js';

/** Makes the MCP Apps of several extensions work as those of one server. */
export class Apps {
  readonly #manager: ExtensionManager;
  readonly #repairs: RepairLog;
  readonly #directories = new WeakMap<readonly ListedTool[], AppDirectory>();
  readonly #aliases = new WeakSet<ListedTool>();

  constructor(manager: ExtensionManager, repairs: RepairLog) {
    this.#manager = manager;
    this.#repairs = repairs;
  }

  /** The tools as a host of apps gets them. They may be fewer than the caller has, as in search mode. */
  async tools(tools: readonly ListedTool[], asker: Asker): Promise<readonly ListedTool[]> {
    if (!tools.some(appUriOf)) return tools;
    const directory = await this.#directory(asker);
    const taken = new Set(tools.map(({ name }) => name));
    const aliases = tools
      .flatMap((tool) => directory.aliasOf(tool, this.#repairs.of(`the tool "${tool.name}"`)) ?? [])
      .filter(({ name }) => !taken.has(name));
    for (const alias of aliases) this.#aliases.add(alias);
    return [...tools.map((tool) => directory.listed(tool)), ...aliases];
  }

  /** Whether `tools` added this one, under the name by which an app calls another. */
  isAlias(tool: ListedTool): boolean {
    return this.#aliases.has(tool);
  }

  /** The public name of the tool that an app calls by this name, or else the name itself. */
  async publicName(name: string, asker: Asker): Promise<string> {
    return (await this.#directory(asker)).publicName(name);
  }

  /** The resources with the URIs that the tools give for them. */
  async resources(resources: (AppResource & JsonObject)[], asker: Asker): Promise<JsonObject[]> {
    if (!resources.some(({ uri }) => isAppUri(uri))) return resources;
    const directory = await this.#directory(asker);
    return resources.map((resource) => changed(resource, { uri: directory.publicUri(resource) }));
  }

  /** Reads the app at a URI, which only its tool may name. Gives `undefined` if there is none. */
  async read(
    uri: string,
    asker: Asker,
    read: (resource: AppResource) => Promise<JsonObject>,
  ): Promise<JsonObject | undefined> {
    const resource = isAppUri(uri) ? (await this.#directory(asker)).resourceAt(uri) : undefined;
    if (!resource) return undefined;
    const result = await read(resource);
    if (resource.uri === uri || !Array.isArray(result?.contents)) return result;
    const contents = result.contents.map((part: unknown) =>
      isJsonObject(part) && part.uri === resource.uri ? changed(part, { uri }) : part,
    );
    return changed(result, { contents });
  }

  async #directory({ caller, session }: Asker): Promise<AppDirectory> {
    const tools = await this.#manager.listTools({ caller, session });
    const directory = this.#directories.get(tools) ?? new AppDirectory(tools);
    this.#directories.set(tools, directory);
    return directory;
  }
}
