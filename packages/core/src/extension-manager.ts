import { callTool } from './calls/call-tool.js';
import { dispatch } from './calls/dispatch.js';
import { GuardedViews } from './catalog/guarded-views.js';
import type {
  CallOptions,
  CommonConfig,
  Completion,
  CompletionRequest,
  DispatchedCall,
  ExtensionStatus,
  InvalidEntry,
  JsonObjectLike,
  ListedTool,
  ListOptions,
  ManagerEvents,
  ManagerOptions,
  ManagerParts,
  Model,
  PromptResult,
  ReadOptions,
  RequestOptions,
  Resource,
  ResourceResult,
  ResourceTemplate,
  ToolResult,
  UseOptions,
} from './contract/index.js';
import type { Core } from './core.js';
import { type AddOutcome, Registry } from './lifecycle/registry.js';
import { extensionKey } from './naming/public-name.js';
import { PartChanges } from './part-changes.js';
import { checkParts } from './parts.js';
import { complete } from './reads/complete.js';
import { type ListedPrompt, PromptDirectory } from './reads/prompts.js';
import { guardedInstructions } from './reads/read-guards.js';
import { ResourceDirectory } from './reads/resources.js';
import { Subscriptions } from './reads/subscriptions.js';
import { Links } from './requests/links.js';
import { Requests } from './requests/requests.js';
import { createServices } from './services.js';

/** Starts extensions of any type, offers their tools as one list, and routes calls to them. */
export class ExtensionManager implements AsyncDisposable {
  readonly #core: Core;
  readonly #resources: ResourceDirectory;
  readonly #prompts: PromptDirectory;
  readonly #subscriptions: Subscriptions;
  readonly #partChanges: PartChanges;
  #closing: Promise<void> | undefined;

  constructor(options: ManagerOptions = {}) {
    const services = createServices(options, this);
    const registry = new Registry(services);
    const views = new GuardedViews(registry.catalog, services);
    const requests = new Requests(services, (...nested) => callTool(this.#core, ...nested));
    const links = new Links(
      (name) => !!registry.instance(extensionKey(name))?.list.listing?.hasResources,
    );
    this.#core = { services, registry, views, requests, links };
    this.#resources = new ResourceDirectory(this.#core);
    this.#prompts = new PromptDirectory(this.#core);
    this.#subscriptions = new Subscriptions(services.events);
    this.#partChanges = new PartChanges(this.#core, this);
    this.#partChanges.use(options);
  }

  /** The host's model, if it gave one. */
  get model(): Model | undefined {
    return this.#core.services.parts.model;
  }

  /** Grows whenever the list of tools may have changed. */
  get toolsVersion(): number {
    return this.#core.registry.catalog.version;
  }

  /** Adds parts, and returns what removes them. That resolves when they have been cleaned up. */
  use(parts: ManagerParts, options?: UseOptions): () => Promise<void> {
    checkParts(parts);
    return this.#partChanges.use(parts, options);
  }

  /**
   * Starts an extension, and resolves when it can be used. For a name that is known, an unchanged
   * config does nothing; a changed one or a rotated secret replaces it, unless the new one fails.
   */
  async addExtension(config: CommonConfig & JsonObjectLike): Promise<void> {
    await this.#core.registry.add(config);
  }

  /**
   * Adds all in parallel and never rejects. An entry that is refused shows in `status()`. Those
   * that are known already take the order in which they are given.
   */
  addExtensions(
    configs: readonly ((CommonConfig & JsonObjectLike) | InvalidEntry)[],
  ): Promise<AddOutcome[]> {
    return this.#core.registry.addAll(configs);
  }

  /** Resolves when its processes are gone. With `drain`, its calls in flight finish first. */
  removeExtension(name: string, options: { drain?: boolean } = {}): Promise<void> {
    return this.#core.registry.remove(name, options.drain ?? false);
  }

  /** Starts an extension that is known but not running. */
  async enableExtension(name: string): Promise<void> {
    await this.#core.registry.supervisor(name).enable();
  }

  /** Stops an extension and takes its tools off the list, but keeps its config. */
  async disableExtension(name: string): Promise<void> {
    await this.#core.registry.supervisor(name).disable();
  }

  /** Stops an extension and starts it again. New calls wait for it; those in flight fail. */
  async restartExtension(name: string): Promise<void> {
    await this.#core.registry.supervisor(name).restart();
  }

  /** Resolves when no extension is `starting`. */
  ready(): Promise<void> {
    return this.#core.registry.readiness.started();
  }

  /** How each extension is doing, in config order. Refused entries come last. */
  status(): ExtensionStatus[] {
    return this.#core.registry.status();
  }

  /** The tools that the caller may use: frozen, sorted, and the same array until it changes. */
  async listTools(options?: ListOptions): Promise<readonly ListedTool[]> {
    const { readiness } = this.#core.registry;
    if (readiness.listsPending) await readiness.allListed();
    return await this.#core.views.list(options?.caller);
  }

  /** Calls a tool by its public name, waiting for its extension if that is starting. */
  callTool(name: string, args?: JsonObjectLike, options: CallOptions = {}): Promise<ToolResult> {
    return callTool(this.#core, name, args, options);
  }

  /** Like `callTool`, with this call's progress and logs as a stream. */
  dispatchToolCall(name: string, args?: JsonObjectLike, options: CallOptions = {}): DispatchedCall {
    return dispatch(options, (heard) => callTool(this.#core, name, args, heard));
  }

  /** The resources of all extensions, fetched now. */
  listResources(options: ListOptions = {}): Promise<(Resource & { extension: string })[]> {
    return this.#resources.list(options.caller);
  }

  /** The resource templates of all extensions, fetched now. */
  listResourceTemplates(
    options: ListOptions = {},
  ): Promise<(ResourceTemplate & { extension: string })[]> {
    return this.#resources.listTemplates(options.caller);
  }

  /** Reads from the extension that gave the caller the URI, or else lists it or has a template for it. */
  readResource(uri: string, options: ReadOptions = {}): Promise<ResourceResult> {
    return this.#resources.read(uri, options);
  }

  /**
   * Makes the resource's updates arrive as `resources` events, until the function given is called.
   * That function's `extension` names the owner.
   */
  subscribeResource(
    uri: string,
    options: Pick<ReadOptions, 'caller' | 'session' | 'extension'> = {},
  ): Promise<(() => Promise<void>) & { readonly extension?: string }> {
    const { requests } = this.#core;
    return requests.run(requests.create(uri, options), async () =>
      this.#subscriptions.add(
        (await this.#resources.find(uri, options)).owner,
        uri,
        options.caller,
      ),
    );
  }

  /** The prompts of all extensions under public names, fetched now. */
  listPrompts(options: ListOptions = {}): Promise<ListedPrompt[]> {
    return this.#prompts.list(options.caller);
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
    const directories = { prompts: this.#prompts, resources: this.#resources };
    return complete(this.#core, directories, request, options);
  }

  /** What the extensions want a model to know about their tools. */
  listInstructions(
    options: ListOptions = {},
  ): Promise<{ extension: string; instructions: string }[]> {
    return guardedInstructions(this.#core, options.caller);
  }

  /** Listens to an event, until the function that it returns is called. */
  on<Name extends keyof ManagerEvents>(
    event: Name,
    listener: (event: ManagerEvents[Name]) => void,
  ): () => void {
    return this.#core.services.events.on(event, listener);
  }

  /**
   * Text or JSON data with every secret that the manager knows masked. The input is not changed. For
   * what is to be saved or sent, `wordsOf` names the one extension whose secrets are masked even if they
   * are ordinary words, such as `postgres`, or is `false` for none.
   */
  redact<Value>(value: Value, options?: { wordsOf?: string | false }): Value {
    const wordsOf = options?.wordsOf;
    return this.#core.services.redactor.of(wordsOf === false ? '' : wordsOf).value(value);
  }

  /** Stops everything, and resolves when every process and container is gone. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Sends a `warning` event. */
  protected warn(message: string, extension?: string): void {
    this.#core.services.events.warn(message, extension);
  }

  async #close(): Promise<void> {
    const { services, registry, requests } = this.#core;
    services.closed = true;
    const stopping = registry.close();
    requests.cancelAll();
    await stopping;
    await services.background.done();
    await this.#partChanges.close();
  }
}
