import type { Caller, RequestOptions } from '../contract/call.js';
import type { Resource, ResourceResult, ResourceTemplate } from '../contract/extension.js';
import type { EventHub } from '../event-hub.js';
import type { Instance } from '../lifecycle/instance.js';
import type { Registry } from '../lifecycle/registry.js';
import { ToolyardError } from '../toolyard-error.js';
import type { Reader } from './reader.js';
import { templateFit } from './uri-template.js';

/** Options of reading a resource. */
export interface ReadOptions extends RequestOptions {
  /** The owner. Needed only when the URI does not tell. */
  extension?: string;
}

type Owned<Item> = Item & { extension: string };

/** The resources of all extensions, and which extension a URI belongs to. */
export class ResourceDirectory {
  readonly #registry: Registry;
  readonly #reader: Reader;
  /** The last lists, kept only to route by, and only while the same extensions are there. */
  #resources: Owned<Resource>[] = [];
  #templates: Owned<ResourceTemplate>[] = [];

  constructor(registry: Registry, reader: Reader, events: EventHub) {
    this.#registry = registry;
    this.#reader = reader;
    events.on('status', () => this.#forget());
    events.on('resources', ({ uri }) => uri === undefined && this.#forget());
  }

  async list(caller?: Caller): Promise<Owned<Resource>[]> {
    const lists = await this.#reader.gather('hasResources', ({ resources }, signal) =>
      resources?.list({ signal }),
    );
    this.#resources = owned(lists).filter(({ uri }) => typeof uri === 'string');
    return this.#reader.allowed(this.#resources, 'resource', ({ uri }) => uri, caller);
  }

  async listTemplates(caller?: Caller): Promise<Owned<ResourceTemplate>[]> {
    const lists = await this.#reader.gather('hasResources', ({ resources }, signal) =>
      resources?.listTemplates?.({ signal }),
    );
    this.#templates = owned(lists).filter(({ uriTemplate }) => typeof uriTemplate === 'string');
    return this.#reader.allowed(
      this.#templates,
      'resource',
      ({ uriTemplate }) => uriTemplate,
      caller,
    );
  }

  read(uri: string, options: ReadOptions): Promise<ResourceResult> {
    return this.#reader.read(uri, options, async () => {
      const owner = await this.ownerOf(uri, options);
      return {
        owner,
        read({ resources }, call) {
          if (resources) return resources.read(uri, call);
          throw new ToolyardError('NOT_FOUND', `Extension "${owner.name}" has no resources.`);
        },
      };
    });
  }

  /** The one extension that owns a URI or template, once the guards have let the caller have it. */
  async ownerOf(
    uri: string,
    { extension, caller }: { extension?: string; caller?: Caller },
  ): Promise<Instance> {
    const owner = this.#registry.supervisor(extension ?? (await this.#find(uri, caller))).instance;
    await this.#reader.guard({ kind: 'resource', extension: owner.name, name: uri, caller });
    return owner;
  }

  #forget(): void {
    this.#resources = [];
    this.#templates = [];
  }

  async #find(uri: string, caller: Caller | undefined): Promise<string> {
    let owners = this.#listing(uri);
    if (owners.length === 0) {
      await Promise.all([this.list(), this.listTemplates()]);
      owners = this.#listing(uri);
    }
    if (owners.length === 0) owners = this.#likely(uri);
    if (owners.length > 1) {
      const open = await this.#reader.allowed(
        owners.map((extension) => ({ extension })),
        'resource',
        () => uri,
        caller,
      );
      owners = open.length > 0 ? open.map(({ extension }) => extension) : owners.slice(0, 1);
    }
    const [owner, ...others] = owners;
    if (owner === undefined)
      throw new ToolyardError(
        'NOT_FOUND',
        `No extension has the resource "${uri}". List the resources to see their URIs.`,
      );
    if (others.length === 0) return owner;
    throw new ToolyardError(
      'NAME_CONFLICT',
      `"${uri}" may belong to any of: ${owners.join(', ')}. Say which with the option "extension".`,
      { details: { extensions: owners } },
    );
  }

  /** The extensions that list the URI or, failing that, have the template that fits it best. */
  #listing(uri: string): string[] {
    const exact = this.#resources.filter((resource) => resource.uri === uri);
    if (exact.length > 0) return namesOf(exact);
    const fits = this.#templates.map(({ uriTemplate }) => templateFit(uriTemplate, uri));
    const best = fits.reduce((a, b) => Math.max(a, b), 0);
    return namesOf(this.#templates.filter((_, index) => fits[index] === best));
  }

  /** A tool may link to a resource that is never listed. Then the scheme, or being alone, decides. */
  #likely(uri: string): string[] {
    const scheme = uri.slice(0, uri.indexOf(':') + 1);
    const alike = namesOf([
      ...this.#resources.filter((resource) => resource.uri.startsWith(scheme)),
      ...this.#templates.filter(({ uriTemplate }) => uriTemplate.startsWith(scheme)),
    ]);
    if (alike.length === 1) return alike;
    const able = this.#registry
      .instances()
      .filter(({ list }) => list.offered && list.listing?.hasResources);
    return able.length === 1 ? able.map(({ name }) => name) : [];
  }
}

function owned<Item>(lists: { owner: Instance; items: Item[] }[]): Owned<Item>[] {
  return lists.flatMap(({ owner, items }) =>
    items.map((item) => ({ ...item, extension: owner.name })),
  );
}

function namesOf(items: readonly { extension: string }[]): string[] {
  return [...new Set(items.map(({ extension }) => extension))];
}
