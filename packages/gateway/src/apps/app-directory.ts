import { type ListedTool, ToolyardError } from '@toolyard/core';
import { isForApps } from '@toolyard/mcp/protocol';
import type { Note } from '../repair/repair-log.js';
import { appUriOf, asAppsKnowIt, withAppUri } from './ui-meta.js';

/** An app's page, as its own extension names it. */
export interface AppResource {
  extension: string;
  uri: string;
}

/**
 * The apps among one caller's tools. To a host the gateway is one server, so nothing in a request says
 * which app made it. Only a URI or a name that belongs to one extension is resolved.
 */
export class AppDirectory {
  readonly #publicNames: ReadonlySet<string>;
  /** The extensions whose tools name each URI. */
  readonly #owners = new Map<string, Set<string>>();
  /** Every app has a qualified URI, so that one which a client has kept outlasts the overlap. */
  readonly #qualified = new Map<string, AppResource>();
  /** The tools that apps may call, by the names that their servers gave them. */
  readonly #byOwnName = new Map<string, ListedTool[]>();

  constructor(tools: readonly ListedTool[]) {
    this.#publicNames = new Set(tools.map(({ name }) => name));
    const withApps = new Set<string>();
    for (const tool of tools) {
      const uri = appUriOf(tool);
      if (uri === undefined) continue;
      const { extension } = tool;
      withApps.add(extension);
      this.#owners.set(uri, (this.#owners.get(uri) ?? new Set<string>()).add(extension));
      this.#qualified.set(qualified({ extension, uri }), { extension, uri });
    }
    for (const tool of tools) {
      if (!withApps.has(tool.extension) || !isForApps(tool)) continue;
      const { originalName } = tool;
      this.#byOwnName.set(originalName, [...(this.#byOwnName.get(originalName) ?? []), tool]);
    }
  }

  /** The URI under which clients get a resource: its own, unless another extension's app has it too. */
  publicUri(resource: AppResource): string {
    const owners = this.#owners.get(resource.uri);
    const isShared = owners?.has(resource.extension) && owners.size > 1;
    return isShared ? qualified(resource) : resource.uri;
  }

  /** The app at a URI, if it is one's. Throws if it may be that of several extensions. */
  resourceAt(uri: string): AppResource | undefined {
    const owners = [...(this.#owners.get(uri) ?? [])];
    const [extension] = owners;
    if (extension === undefined) return this.#qualified.get(uri);
    if (owners.length === 1) return { extension, uri };
    const choices = owners.map((owner) => qualified({ extension: owner, uri }));
    throw new ToolyardError(
      'NAME_CONFLICT',
      `Several extensions have an app at "${uri}". List the tools again, or read one of: ${choices.join(', ')}.`,
    );
  }

  /** The public name of the tool that an app means. Throws if it may mean one of several. */
  publicName(name: string): string {
    if (this.#publicNames.has(name)) return name;
    const tools = this.#byOwnName.get(name) ?? [];
    if (tools.length <= 1) return tools[0]?.name ?? name;
    const names = tools.map((tool) => tool.name);
    throw new ToolyardError(
      'NAME_CONFLICT',
      `"${name}" may mean any of ${names.join(', ')}, and the gateway cannot tell which app is calling. Call one by its full name, or serve these extensions from separate gateways.`,
      { details: { suggestions: names } },
    );
  }

  /** The tool with the URI under which clients get its app. */
  listed(tool: ListedTool): ListedTool {
    const own = appUriOf(tool);
    const uri = own && this.publicUri({ extension: tool.extension, uri: own });
    return uri && uri !== own ? withAppUri(tool, uri) : tool;
  }

  /** A second entry for the tool, since a host may refuse an app's call of a name that is not listed. */
  aliasOf(tool: ListedTool, note: Note): ListedTool | undefined {
    const { name, originalName } = tool;
    const rivals = this.#byOwnName.get(originalName) ?? [];
    if (name === originalName || !rivals.some((rival) => rival.name === name)) return undefined;
    if (rivals.length === 1 && !this.#publicNames.has(originalName)) return asAppsKnowIt(tool);
    note(`apps cannot call it as "${originalName}", since another extension has that name too`);
    return undefined;
  }
}

function qualified({ extension, uri }: AppResource): string {
  return `ui://toolyard/${encodeURIComponent(extension)}/${uri.slice('ui://'.length)}`;
}
