import { Dispatcher } from './calls/dispatcher.js';
import { Pipeline } from './calls/pipeline.js';
import { Router } from './calls/router.js';
import { GuardedViews } from './catalog/guarded-views.js';
import type { Attachment } from './contract/attachment.js';
import type { CallOptions, DispatchedCall, RequestOptions } from './contract/call.js';
import type { ExtensionConfig, InvalidEntry } from './contract/config.js';
import type { ExtensionStatus, ManagerEvents } from './contract/events.js';
import type {
  Completion,
  CompletionRequest,
  PromptResult,
  Resource,
  ResourceResult,
  ResourceTemplate,
} from './contract/extension.js';
import type { Model } from './contract/host.js';
import type { ManagerOptions } from './contract/manager-options.js';
import type { JsonObject, ListedTool, ToolResult } from './contract/tool.js';
import { Cleanups } from './lifecycle/cleanups.js';
import { type AddOutcome, Registry } from './lifecycle/registry.js';
import { type ListedPrompt, PromptDirectory } from './reads/prompt-directory.js';
import { type ListOptions, Readers } from './reads/readers.js';
import { type ReadOptions, ResourceDirectory } from './reads/resource-directory.js';
import { Subscriptions } from './reads/subscriptions.js';
import { createServices, type Services } from './services.js';

/** Starts extensions of any type, offers their tools as one list, and routes calls to them. */
export class ExtensionManager implements AsyncDisposable {
  /** The host's model, if it gave one. */
  readonly model: Model | undefined;
  readonly #services: Services;
  readonly #registry: Registry;
  readonly #views: GuardedViews;
  readonly #dispatcher: Dispatcher;
  readonly #readers: Readers;
  readonly #resources: ResourceDirectory;
  readonly #prompts: PromptDirectory;
  readonly #subscriptions: Subscriptions;
  readonly #cleanups: Cleanups;
  #closing: Promise<void> | undefined;

  constructor(options: ManagerOptions = {}) {
    const services = createServices(options, this);
    const { events } = services;
    const registry = new Registry(services);
    const { catalog } = registry;
    const views = new GuardedViews(catalog, services);
    const dispatcher = new Dispatcher(
      new Pipeline(new Router(registry, views), views, services),
      services,
    );
    const { requests } = dispatcher;
    const readers = new Readers(registry, services);
    const resources = new ResourceDirectory(registry, readers, requests);
    this.model = options.model;
    this.#services = services;
    this.#registry = registry;
    this.#views = views;
    this.#dispatcher = dispatcher;
    this.#readers = readers;
    this.#resources = resources;
    this.#prompts = new PromptDirectory({ registry, readers, requests, resources, events });
    this.#subscriptions = new Subscriptions(readers, events);
    this.#cleanups = new Cleanups((message) => events.warn(message));

    events.on('resources', ({ uri }) => uri === undefined && resources.forget());
    events.on('prompts', () => this.#prompts.forget());
    events.on('status', () => {
      resources.forget();
      this.#prompts.forget();
      this.#subscriptions.renew();
    });

    const attachment: Attachment = {
      manager: this,
      store: services.store,
      knownTools: () => new Map([...catalog.table.routes].map(([name, { tool }]) => [name, tool])),
      currentTools: (caller) => views.list(caller),
      rulesChanged: () => views.rulesChanged(),
      expectExtensions: (search) => registry.expect(search),
      warn: (message, extension) => events.warn(message, extension),
      metric: (metric, extension) => events.metric(metric, extension),
      defer: (cleanup) => void this.#cleanups.defer(cleanup),
    };
    for (const part of [...services.guards, ...(options.middleware ?? [])])
      part.attach?.(attachment);
  }

  /** Grows whenever the list of tools may have changed. */
  get toolsVersion(): number {
    return this.#registry.catalog.version;
  }

  /**
   * Starts an extension, and resolves when it can be used. For a name that is known, an unchanged
   * config does nothing; a changed one or a rotated secret replaces it, unless the new one fails.
   */
  addExtension(config: ExtensionConfig): Promise<void> {
    return this.#registry.add(config);
  }

  /**
   * Adds all in parallel and never rejects. An entry that is refused shows in `status()`. Those
   * that are known already take the order in which they are given.
   */
  addExtensions(configs: readonly (ExtensionConfig | InvalidEntry)[]): Promise<AddOutcome[]> {
    return this.#registry.addAll(configs);
  }

  /** Resolves when its processes are gone. With `drain`, its calls in flight finish first. */
  removeExtension(name: string, options: { drain?: boolean } = {}): Promise<void> {
    return this.#registry.remove(name, options.drain ?? false);
  }

  /** Starts an extension that is known but not running. */
  async enableExtension(name: string): Promise<void> {
    await this.#registry.get(name).enable();
  }

  /** Stops an extension and takes its tools off the list, but keeps its config. */
  async disableExtension(name: string): Promise<void> {
    await this.#registry.get(name).disable();
  }

  /** Stops an extension and starts it again. New calls wait for it; those in flight fail. */
  async restartExtension(name: string): Promise<void> {
    await this.#registry.get(name).restart();
  }

  /** Resolves when no extension is `starting`. */
  ready(): Promise<void> {
    return this.#registry.ready();
  }

  /** How each extension is doing, in config order. Refused entries come last. */
  status(): ExtensionStatus[] {
    return this.#registry.status();
  }

  /** The tools that the caller may use: frozen, sorted, and the same array until it changes. */
  listTools(options?: ListOptions): Promise<readonly ListedTool[]> {
    const waiting = this.#registry.listed();
    return waiting
      ? waiting.then(() => this.#views.list(options?.caller))
      : this.#views.list(options?.caller);
  }

  /** Calls a tool by its public name, waiting for its extension if that is starting. */
  callTool(name: string, args?: JsonObject, options: CallOptions = {}): Promise<ToolResult> {
    return this.#dispatcher.call(name, args, options);
  }

  /** Like `callTool`, with this call's progress and logs as a stream. */
  dispatchToolCall(name: string, args?: JsonObject, options: CallOptions = {}): DispatchedCall {
    return this.#dispatcher.dispatch(name, args, options);
  }

  /** The resources of all extensions, fetched now. */
  listResources(options: ListOptions = {}): Promise<(Resource & { extension: string })[]> {
    return this.#resources.list(options);
  }

  /** The resource templates of all extensions, fetched now. */
  listResourceTemplates(
    options: ListOptions = {},
  ): Promise<(ResourceTemplate & { extension: string })[]> {
    return this.#resources.listTemplates(options);
  }

  /** Reads from the extension that lists the URI or has a template for it. */
  readResource(uri: string, options: ReadOptions = {}): Promise<ResourceResult> {
    return this.#resources.read(uri, options);
  }

  /** Makes the resource's updates arrive as `resources` events, until the function given is called. */
  subscribeResource(
    uri: string,
    options: ListOptions & { extension?: string } = {},
  ): Promise<() => Promise<void>> {
    return this.#dispatcher.requests.run(uri, options, async () =>
      this.#subscriptions.add(await this.#resources.ownerOf(uri, options), uri),
    );
  }

  /** The prompts of all extensions under public names, fetched now. */
  listPrompts(options: ListOptions = {}): Promise<ListedPrompt[]> {
    return this.#prompts.list(options);
  }

  /** Fills in a prompt, by its public name. */
  getPrompt(
    name: string,
    args: Record<string, string> = {},
    options: RequestOptions = {},
  ): Promise<PromptResult> {
    return this.#prompts.get(name, args, options);
  }

  /** Suggests values for an argument of a prompt (by its public name) or of a template. */
  complete(request: CompletionRequest, options: ReadOptions = {}): Promise<Completion> {
    return this.#prompts.complete(request, options);
  }

  /** What the extensions want a model to know about their tools. */
  listInstructions(
    options: ListOptions = {},
  ): Promise<{ extension: string; instructions: string }[]> {
    return this.#readers.instructions(options);
  }

  /** Listens to an event, until the function that it returns is called. */
  on<Name extends keyof ManagerEvents>(
    event: Name,
    listener: (event: ManagerEvents[Name]) => void,
  ): () => void {
    return this.#services.events.on(event, listener);
  }

  /** Text or JSON data with every secret that the manager knows masked. The input is not changed. */
  redact<Value>(value: Value): Value {
    return this.#services.redactor.value(value);
  }

  /** Stops everything, and resolves when every process and container is gone. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #close(): Promise<void> {
    const { requests } = this.#dispatcher;
    requests.refuseNew();
    const stopping = this.#registry.close();
    requests.cancelAll();
    await stopping;
    await this.#services.background.done();
    await this.#cleanups.run();
  }
}
