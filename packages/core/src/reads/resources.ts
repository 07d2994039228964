import type {
  Caller,
  ReadOptions,
  Resource,
  ResourceResult,
  ResourceTemplate,
} from '../contract/index.js';
import type { Core } from '../core.js';
import { copyDigits } from '../json/exact-number.js';
import type { Instance } from '../lifecycle/instance.js';
import { ToolyardError } from '../toolyard-error.js';
import { lacks, listFromAll, readFrom, refreshIfExpired } from './read.js';
import { allowed, guardRead } from './read-guards.js';
import { templateFit } from './uri-template.js';

type Owned<Item> = Item & { extension: string };

/** The resources of all extensions, and which extension a URI belongs to. */
export class ResourceDirectory {
  /** The last lists, kept only to route by, and only until something changes. */
  #resources: Owned<Resource>[] = [];
  #templates: Owned<ResourceTemplate>[] = [];

  constructor(private readonly core: Core) {
    const forget = (): void => {
      this.#resources = [];
      this.#templates = [];
    };
    core.services.events.on('status', forget);
    core.services.events.on('resources', ({ uri }) => uri === undefined && forget());
  }

  async list(caller?: Caller): Promise<Owned<Resource>[]> {
    const all = await listFromAll(this.core, 'hasResources', ({ resources }, signal) =>
      resources?.list({ signal }),
    );
    this.#resources = all.map(owned).filter(({ uri }) => typeof uri === 'string');
    return allowed(this.core, this.#resources, { kind: 'resource', caller }, ({ uri }) => uri);
  }

  async listTemplates(caller?: Caller): Promise<Owned<ResourceTemplate>[]> {
    const all = await listFromAll(this.core, 'hasResources', ({ resources }, signal) =>
      resources?.listTemplates?.({ signal }),
    );
    this.#templates = all.map(owned).filter(({ uriTemplate }) => typeof uriTemplate === 'string');
    return allowed(this.core, this.#templates, { kind: 'resource', caller }, (t) => t.uriTemplate);
  }

  read(uri: string, options: ReadOptions): Promise<ResourceResult> {
    const find = () => this.find(uri, options);
    return readFrom(this.core, uri, options, find, async ({ resources }, call, { owner }) => {
      if (!resources) lacks(owner.name, 'has no resources');
      const result = await resources.read(uri, call);
      // The contents of a folder have URIs of their own.
      const others = result?.contents?.flatMap?.((one) =>
        one?.uri === uri ? [] : { resource: one },
      );
      this.core.links.note(others, owner.name, call);
      return result;
    });
  }

  /** The one extension that owns a URI or template, once the guards have let the caller have it. */
  async find(uri: string, options: ReadOptions): Promise<{ owner: Instance }> {
    const { extension, caller } = options;
    const name = extension ?? this.#giver(uri, options) ?? (await this.#ownerName(uri, caller));
    const owner = this.core.registry.supervisor(name).instance;
    await guardRead(this.core, { kind: 'resource', extension: owner.name, name: uri, caller });
    return { owner };
  }

  #giver(uri: string, options: ReadOptions): string | undefined {
    const extensions = this.core.links.take(uri, options);
    if (extensions.length < 2) return extensions[0];
    const message = `"${uri}" was given by each of: ${extensions.join(', ')}. Get the link again from the one that you mean and read it next, or say which with the option "extension".`;
    throw new ToolyardError('NAME_CONFLICT', message, { details: { extensions, linked: true } });
  }

  async #ownerName(uri: string, caller: Caller | undefined): Promise<string> {
    const fetch = () => {
      this.core.services.expiredLists.delete('resources');
      return Promise.all([this.list(), this.listTemplates()]);
    };
    if (this.#listedBy(uri).length > 0) await refreshIfExpired(this.core, 'resources', fetch);
    if (this.#listedBy(uri).length === 0) await fetch();
    let owners = this.#listedBy(uri);
    if (owners.length === 0) owners = this.#likelyOwners(uri);
    if (owners.length > 1) {
      const claims = owners.map((extension) => ({ extension }));
      const open = await allowed(this.core, claims, { kind: 'resource', caller }, () => uri);
      owners = open.length > 0 ? namesOf(open) : owners.slice(0, 1);
    }
    if (owners.length > 1) {
      const message = `"${uri}" may belong to any of: ${owners.join(', ')}. Say which with the option "extension".`;
      throw new ToolyardError('NAME_CONFLICT', message, { details: { extensions: owners } });
    }
    if (owners[0] !== undefined) return owners[0];
    const message = `No extension has the resource "${uri}". List the resources to see their URIs.`;
    throw new ToolyardError('NOT_FOUND', message);
  }

  /** The extensions that list the URI or, failing that, have the template that fits it best. */
  #listedBy(uri: string): string[] {
    const exact = this.#resources.filter((resource) => resource.uri === uri);
    if (exact.length > 0) return namesOf(exact);
    const fits = this.#templates.map(({ uriTemplate }) => templateFit(uriTemplate, uri));
    const best = fits.reduce((a, b) => Math.max(a, b), 0);
    return namesOf(this.#templates.filter((_, index) => fits[index] === best));
  }

  /** A URI may be in no list and no link. Then the scheme, or being alone, decides. */
  #likelyOwners(uri: string): string[] {
    const scheme = uri.slice(0, uri.indexOf(':') + 1);
    const alike = namesOf([
      ...this.#resources.filter((resource) => resource.uri.startsWith(scheme)),
      ...this.#templates.filter(({ uriTemplate }) => uriTemplate.startsWith(scheme)),
    ]);
    if (alike.length === 1) return alike;
    const all = this.core.registry.instances();
    const able = all.filter(({ list }) => list.offered && list.listing?.hasResources);
    return able.length === 1 ? able.map(({ name }) => name) : [];
  }
}

function owned<Item>({ owner, item }: { owner: Instance; item: Item }): Owned<Item> {
  return copyDigits(item, { ...item, extension: owner.name });
}

function namesOf(items: readonly { extension: string }[]): string[] {
  return [...new Set(items.map(({ extension }) => extension))];
}
