import { restartOwn, setCredential } from './callers/commands.js';
import { listenAs } from './callers/events.js';
import { beginLogin, finishLogin, logout } from './callers/logins.js';
import { createScope } from './callers/scope.js';
import { guardedStatus, statusFor } from './callers/status.js';
import { callTool } from './calls/call-tool.js';
import { currentTools } from './calls/current-tools.js';
import { dispatch } from './calls/dispatch.js';
import { GuardedViews } from './catalog/guarded-views.js';
import type {
  TypedArguments,
  TypedCallOptions,
  TypedResult,
  TypedToolName,
} from './contract/declared-tools.js';
import type {
  Caller,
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
  Scope,
  ScopeOptions,
  Task,
  TaskHandle,
  ToolResult,
  UseOptions,
} from './contract/index.js';
import type { Core } from './core.js';
import { Audience } from './lifecycle/audience.js';
import { type AddOutcome, Registry } from './lifecycle/registry.js';
import { extensionKey } from './naming/public-name.js';
import { PartChanges } from './part-changes.js';
import { checkParts } from './parts.js';
import { complete } from './reads/complete.js';
import { type ListedPrompt, PromptDirectory } from './reads/prompts.js';
import { guardedInstructions } from './reads/read-guards.js';
import { ResourceDirectory } from './reads/resources.js';
import { Links } from './requests/links.js';
import { Requests } from './requests/requests.js';
import { createServices } from './services.js';
import { TaskTable } from './tasks/task-table.js';

/** Starts extensions of any type, offers their tools as one list, and routes calls to them. */
export class ExtensionManager implements AsyncDisposable {
  readonly #core: Core;
  readonly #resources: ResourceDirectory;
  readonly #prompts: PromptDirectory;
  readonly #tasks: TaskTable;
  readonly #partChanges: PartChanges;
  #closing: Promise<void> | undefined;

  constructor(options: ManagerOptions = {}) {
    const services = createServices(options, this);
    const registry = new Registry(services);
    const views = new GuardedViews(registry.catalog, services);
    const requests = new Requests(services, (...nested) => callTool(this.#core, ...nested));
    const links = new Links(
      (name, asker) => !!this.#audience(asker).peek(extensionKey(name))?.list.listing?.hasResources,
    );
    this.#core = { services, registry, views, requests, links };
    this.#resources = new ResourceDirectory(this.#core);
    this.#prompts = new PromptDirectory(this.#core);
    this.#tasks = new TaskTable(this.#core);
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

  /**
   * Stops an extension and starts it again. New calls wait for it; those in flight fail.
   * With `per`, all instances stop until they are next used. With a caller or session, its own restarts.
   */
  async restartExtension(name: string, options?: ListOptions): Promise<void> {
    if (options?.caller || options?.session) await restartOwn(this.#core, name, options);
    else await this.#core.registry.supervisor(name).restart();
  }

  /** Resolves when no extension is `starting`. */
  ready(): Promise<void> {
    return this.#core.registry.readiness.started();
  }

  /** How each extension is doing, in config order. Refused entries come last, and only for the host. */
  status(options: ListOptions = {}): ExtensionStatus[] {
    return statusFor(this.#audience(options));
  }

  /**
   * Like `status`, but only the extensions that guards let the caller know of. It starts none, and
   * first looks whether the caller has logged in or out on another replica.
   */
  async listExtensions(options: ListOptions = {}): Promise<ExtensionStatus[]> {
    return guardedStatus(this.#core, this.#audience(options));
  }

  /** Opens one conversation's view, which lasts until it is closed. */
  scope(options: ScopeOptions = {}): Scope {
    return createScope(this, this.#core, options);
  }

  /** Stores a caller's value of `${caller:NAME}`, or deletes it, and replaces the instances that use it. */
  async setCredential(
    name: string,
    value: string | undefined,
    options: { caller: Caller },
  ): Promise<void> {
    await setCredential(this.#core, name, value, options?.caller);
  }

  /**
   * Begins a login to an extension's server. Send the caller's browser to `url`; the provider sends
   * it back to `redirectUri`, by default the entry's. It can be finished for 10 minutes.
   */
  beginLogin(
    name: string,
    options: { caller?: Caller; redirectUri?: string } = {},
  ): Promise<{ url: string; expiresAt: number }> {
    return beginLogin(this.#core, name, options);
  }

  /**
   * Finishes a login, given the URL or the path and query at which the browser came back. Take the
   * caller from that browser's own session: only the one who began the login can finish it, and once.
   */
  finishLogin(
    callback: string | URL,
    options: { caller?: Caller } = {},
  ): Promise<{ extension: string }> {
    return finishLogin(this.#core, callback, options.caller);
  }

  /** Deletes a caller's login to an extension's server. `loggedOut` is false if there was none. */
  logout(name: string, options: { caller?: Caller } = {}): Promise<{ loggedOut: boolean }> {
    return logout(this.#core, name, options.caller);
  }

  /** The tools that the caller may use: frozen, sorted, and the same array until it changes. */
  async listTools(options?: ListOptions): Promise<readonly ListedTool[]> {
    const audience = this.#audience(options);
    if (audience.listsPending) await audience.allListed();
    return await currentTools(this.#core, audience);
  }

  /**
   * Calls a tool by its public name, waiting for its extension if that is starting. With the
   * declarations that `toolyard types` writes, the compiler checks the name, arguments and result.
   */
  callTool<
    Name extends string,
    Fields extends CallOptions['fields'] = undefined,
    Given = undefined,
  >(
    name: TypedToolName<Name, Given>,
    args?: TypedArguments<Name, Given>,
    options?: TypedCallOptions<Fields>,
  ): Promise<TypedResult<Name, Fields>>;
  callTool(name: string, args?: JsonObjectLike, options: CallOptions = {}): Promise<ToolResult> {
    return callTool(this.#core, name, args, options);
  }

  /** Like `callTool`, with this call's progress and logs as a stream. */
  dispatchToolCall(name: string, args?: JsonObjectLike, options: CallOptions = {}): DispatchedCall {
    return dispatch(options, (heard) => callTool(this.#core, name, args, heard));
  }

  /**
   * Calls a tool, and resolves as soon as its server has made a task of the call. For a tool that
   * answers at once, the task is already `completed`. `signal` and `timeoutMs` cover only the start.
   */
  startTask(name: string, args: JsonObjectLike = {}, options: CallOptions = {}): Promise<Task> {
    return this.#tasks.start(name, args, options);
  }

  /** How a task is doing, with its result once it has one. Another caller's is `NOT_FOUND`. */
  getTask(handle: TaskHandle | string, options: RequestOptions = {}): Promise<Task> {
    return this.#tasks.get(handle, options);
  }

  /** Settles as `callTool` does, and takes the task's questions. Giving up leaves the task running. */
  waitForTask(handle: TaskHandle | string, options: RequestOptions = {}): Promise<ToolResult> {
    return this.#tasks.wait(handle, options);
  }

  /** Cancels a task. One that has ended stays as it is. */
  cancelTask(handle: TaskHandle | string, options: RequestOptions = {}): Promise<Task> {
    return this.#tasks.cancel(handle, options);
  }

  /** The resources of all extensions, fetched now. */
  async listResources(options: ListOptions = {}): Promise<(Resource & { extension: string })[]> {
    return this.#resources.list(this.#audience(options));
  }

  /** The resource templates of all extensions, fetched now. */
  async listResourceTemplates(
    options: ListOptions = {},
  ): Promise<(ResourceTemplate & { extension: string })[]> {
    return this.#resources.listTemplates(this.#audience(options));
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
    return this.#resources.subscribe(uri, options);
  }

  /** The prompts of all extensions under public names, fetched now. */
  async listPrompts(options: ListOptions = {}): Promise<ListedPrompt[]> {
    return this.#prompts.list(this.#audience(options));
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
  async listInstructions(
    options: ListOptions = {},
  ): Promise<{ extension: string; instructions: string }[]> {
    return guardedInstructions(this.#core, this.#audience(options));
  }

  /**
   * Listens to an event, until the function that it returns is called. The host hears all, also of
   * callers' own instances. With `options`, the listener hears only what that caller may.
   */
  on<Name extends keyof ManagerEvents>(
    event: Name,
    listener: (event: ManagerEvents[Name]) => void,
    options?: ListOptions,
  ): () => void {
    if (options)
      return listenAs(this.#core, this.#resources.subscriptions, options, event, listener);
    return this.#core.services.events.on(event, listener);
  }

  /**
   * Text or JSON data with every secret that the manager knows masked. The input is not changed. For
   * what is to be saved or sent, `wordsOf` names the one extension whose secrets are masked even if they
   * are ordinary words, such as `postgres`, or is `false` for none. `callers: false` leaves out the secrets
   * of callers' own instances, for what must come out the same whichever callers there are.
   */
  redact<Value>(value: Value, options?: { wordsOf?: string | false; callers?: boolean }): Value {
    const { wordsOf, callers = true } = options ?? {};
    const { redactor } = this.#core.services;
    return (callers ? redactor.withInner : redactor)
      .of(wordsOf === false ? '' : wordsOf)
      .value(value);
  }

  /** Stops everything, and resolves when every process and container is gone. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Masks a secret of the host's own from now on. */
  protected conceal(secret: string): void {
    this.#core.services.redactor.conceal(secret);
  }

  /** Sends a `warning` event. */
  protected warn(message: string, extension?: string): void {
    this.#core.services.events.warn(message, extension);
  }

  #audience(options: ListOptions | undefined): Audience {
    return new Audience(this.#core.registry, options ?? {});
  }

  async #close(): Promise<void> {
    const { services, registry, requests } = this.#core;
    services.closed = true;
    const stopping = registry.close();
    requests.cancel('manager');
    await stopping;
    await services.background.done();
    await this.#partChanges.close();
  }
}
