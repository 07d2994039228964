import type { ReadOptions, Resource, ResourceResult, ResourceTemplate } from '../contract/index.js';
import type { Core } from '../core.js';
import { copyDigits } from '../json/exact-number.js';
import { Audience } from '../lifecycle/audience.js';
import type { Instance } from '../lifecycle/instance.js';
import { extensionKey } from '../naming/public-name.js';
import { ToolyardError } from '../toolyard-error.js';
import { ItemLists, type Listed } from './item-lists.js';
import { lacks, readFrom } from './read.js';
import { allowed, guardRead } from './read-guards.js';
import { Subscriptions } from './subscriptions.js';
import { templateFit } from './uri-template.js';

type Labelled<Item> = Item & { extension: string };

/** One audience's lists, to route by. */
type Known = [resources: Listed<Resource>[], templates: Listed<ResourceTemplate>[]];

/** The resources of all extensions, and which extension a URI belongs to. */
export class ResourceDirectory {
  readonly subscriptions: Subscriptions;
  readonly #resources: ItemLists<Resource>;
  readonly #templates: ItemLists<ResourceTemplate>;

  constructor(private readonly core: Core) {
    this.subscriptions = new Subscriptions(core.services.events);
    this.#resources = new ItemLists(core.services, 'resources', async ({ resources }, signal) =>
      having('uri', await resources?.list({ signal })),
    );
    this.#templates = new ItemLists(core.services, 'resources', async ({ resources }, signal) =>
      having('uriTemplate', await resources?.listTemplates?.({ signal })),
    );
  }

  async list(audience: Audience): Promise<Labelled<Resource>[]> {
    const all = (await this.#resources.fetch(audience)).map(labelled);
    return allowed(this.core, all, { kind: 'resource', caller: audience.caller }, ({ uri }) => uri);
  }

  async listTemplates(audience: Audience): Promise<Labelled<ResourceTemplate>[]> {
    const all = (await this.#templates.fetch(audience)).map(labelled);
    const { caller } = audience;
    return allowed(this.core, all, { kind: 'resource', caller }, (one) => one.uriTemplate);
  }

  read(uri: string, options: ReadOptions): Promise<ResourceResult> {
    const find = (audience: Audience) => this.find(uri, audience, options.extension);
    return readFrom(this.core, uri, options, find, async ({ resources }, call, { instance }) => {
      if (!resources) lacks(instance.name, 'has no resources');
      const result = await resources.read(uri, call);
      // The contents of a folder have URIs of their own.
      const others = result?.contents?.flatMap?.((one) =>
        one?.uri === uri ? [] : { resource: one },
      );
      this.core.links.note(others, instance.name, call);
      return result;
    });
  }

  subscribe(uri: string, options: ReadOptions): Promise<() => Promise<void>> {
    const { requests, registry } = this.core;
    return requests.run(requests.create(uri, options), async ({ lifetime }) => {
      const audience = new Audience(registry, options);
      const { instance } = await this.find(uri, audience, options.extension);
      const unsubscribe = await this.subscriptions.add(instance, uri, audience.caller);
      // The request has been cancelled meanwhile, so nobody else could end it.
      if (lifetime.ended) await unsubscribe();
      return unsubscribe;
    });
  }

  /** The one instance that has a URI or template, once the guards have let the caller have it. */
  async find(uri: string, audience: Audience, extension?: string): Promise<{ instance: Instance }> {
    const { caller } = audience;
    const name = extension ?? this.#giver(uri, audience) ?? (await this.#lister(uri, audience));
    const instance = audience.named(name);
    await guardRead(this.core, { kind: 'resource', extension: instance.name, name: uri, caller });
    return { instance };
  }

  #giver(uri: string, audience: Audience): string | undefined {
    const extensions = this.core.links
      .take(uri, audience)
      .filter((name) => audience.has(extensionKey(name)));
    if (extensions.length < 2) return extensions[0];
    const message = `"${uri}" was given by each of: ${extensions.join(', ')}. Get the link again from the one that you mean and read it next, or say which with the option "extension".`;
    throw new ToolyardError('NAME_CONFLICT', message, { details: { extensions, linked: true } });
  }

  async #lister(uri: string, audience: Audience): Promise<string> {
    const fetch = (): Promise<Known> => {
      this.#resources.markFresh(audience);
      return Promise.all([this.#resources.fetch(audience), this.#templates.fetch(audience)]);
    };
    const last = (): Known => [this.#resources.last(audience), this.#templates.last(audience)];
    if (listedBy(uri, last()).length > 0) await this.#resources.refreshIfExpired(audience, fetch);
    let names = listedBy(uri, last());
    if (names.length === 0) {
      const known = await fetch();
      names = listedBy(uri, known);
      if (names.length === 0) names = likelyFrom(uri, known, audience);
    }
    if (names.length > 1) {
      const claims = names.map((extension) => ({ extension }));
      const { caller } = audience;
      const open = await allowed(this.core, claims, { kind: 'resource', caller }, () => uri);
      names = open.length > 0 ? open.map(({ extension }) => extension) : names.slice(0, 1);
    }
    if (names.length > 1) {
      const message = `"${uri}" may belong to any of: ${names.join(', ')}. Say which with the option "extension".`;
      throw new ToolyardError('NAME_CONFLICT', message, { details: { extensions: names } });
    }
    if (names[0] !== undefined) return names[0];
    const message = `No extension has the resource "${uri}". List the resources to see their URIs.`;
    throw new ToolyardError('NOT_FOUND', message);
  }
}

/** The extensions that list the URI or, failing that, have the template that fits it best. */
function listedBy(uri: string, [resources, templates]: Known): string[] {
  const exact = resources.filter(({ item }) => item.uri === uri);
  if (exact.length > 0) return namesOf(exact);
  const fits = templates.map(({ item }) => templateFit(item.uriTemplate, uri));
  const best = fits.reduce((a, b) => Math.max(a, b), 0);
  return namesOf(templates.filter((_, index) => fits[index] === best));
}

/** A URI may be in no list and no link. Then the scheme, or being alone, decides. */
function likelyFrom(uri: string, [resources, templates]: Known, audience: Audience): string[] {
  const scheme = uri.slice(0, uri.indexOf(':') + 1);
  const alike = namesOf([
    ...resources.filter(({ item }) => item.uri.startsWith(scheme)),
    ...templates.filter(({ item }) => item.uriTemplate.startsWith(scheme)),
  ]);
  if (alike.length === 1) return alike;
  const able = audience
    .instances()
    .filter(({ list }) => list.offered && list.listing?.hasResources);
  return able.length === 1 ? able.map(({ name }) => name) : [];
}

function having<Item>(member: keyof Item, items: Item[] | undefined): Item[] {
  return [...(items ?? [])].filter((item) => typeof item?.[member] === 'string');
}

function labelled<Item>({ instance, item }: Listed<Item>): Labelled<Item> {
  return copyDigits(item, { ...item, extension: instance.name });
}

function namesOf(items: readonly Listed<unknown>[]): string[] {
  return [...new Set(items.map(({ instance }) => instance.name))];
}
