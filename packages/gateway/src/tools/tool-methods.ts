import {
  type CallOptions,
  type ExtensionManager,
  isJsonObject,
  type JsonObject,
  type RequestOptions,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import type { Apps } from '../apps/apps.js';
import type { LoginRequests } from '../login-requests/login-requests.js';
import { LOGIN_TOOL, loginArguments } from '../login-requests/login-tool.js';
import type { ClientRequest } from '../protocol/messages.js';
import { factsOf, failureResult, RpcError } from '../protocol/rpc-error.js';
import { declares } from '../questions/capabilities.js';
import type { RepairLog } from '../repair/repair-log.js';
import { asksForInput, toolResult } from '../repair/results.js';
import { TASKS_REVISION } from '../tasks/task-forms.js';
import type { TaskStarts } from '../tasks/task-starts.js';
import { APP_HOST_CALL, CLIENT_CALL } from './client-call.js';
import { fittedTo, withoutSchema } from './structured-content.js';
import { ToolLists, type ToolSource } from './tool-lists.js';
import type { WireTool } from './wire-tool.js';

/** Lists and calls tools in the forms that stock clients take. */
export class ToolMethods {
  readonly lists: ToolLists;
  readonly #source: ToolSource;
  readonly #logins: LoginRequests;
  readonly #apps: Apps;
  readonly #tasks: TaskStarts;

  constructor(
    manager: ExtensionManager,
    source: ToolSource,
    repairs: RepairLog,
    logins: LoginRequests,
    apps: Apps,
    tasks: TaskStarts,
  ) {
    this.#tasks = tasks;
    this.#apps = apps;
    this.#source = source;
    this.#logins = logins;
    this.lists = new ToolLists(manager, source, repairs, apps);
  }

  async list(request: ClientRequest): Promise<JsonObject[]> {
    const tools = await this.lists.list(request, (tool) => this.#tasks.markOf(tool, request));
    // An extension with bare names, such as another gateway, may have that name itself.
    if (tools.some(({ name }) => name === LOGIN_TOOL)) return tools;
    return tools.concat(await this.#logins.tools(request));
  }

  call(request: ClientRequest, options: CallOptions): Promise<JsonObject> {
    const { params } = request;
    const { name } = params;
    const args = params.arguments ?? {};
    if (typeof name !== 'string' || !isJsonObject(args)) {
      return Promise.reject(
        new RpcError(
          RPC_CODE.invalidParams,
          'tools/call takes "name", a string, and "arguments", an object.',
        ),
      );
    }
    const hostsApps = declares(request.declared, 'apps');
    const { prepareArgs, toolFilter } = hostsApps ? APP_HOST_CALL : CLIENT_CALL;
    options.prepareArgs = prepareArgs;
    options.toolFilter = toolFilter;
    const takesTask = this.#tasks.areTakenBy(request);
    if (!takesTask && options.relay && !this.#tasks.waits())
      options.relay = { ...options.relay, refusesTasks: true };
    const send = (publicName: string): Promise<JsonObject> =>
      takesTask
        ? this.#start(name, publicName, args, request, options)
        : this.#source
            .callTool(publicName, args, options)
            .then((result) => this.fitted(name, result, request));
    const passOn = (): Promise<JsonObject> =>
      (hostsApps && this.lists.mayBeAppsName(name, request)
        ? this.#apps.publicName(name, request).then(send)
        : send(name)
      ).catch((thrown) => this.#failure(name, thrown, request, options));
    const login = loginArguments(name, args);
    if (!login) return passOn();
    return this.#logIn(login, request).then(
      (result) => result ?? passOn(),
      (thrown) => this.#failure(name, thrown, request, options),
    );
  }

  /** Gives `undefined` if the name is not that of the gateway's own tool for this caller. */
  async #logIn(args: JsonObject, request: ClientRequest): Promise<JsonObject | undefined> {
    // Listing also starts the caller's instances, which shows what they lack.
    if (await this.lists.find(LOGIN_TOOL, request)) return undefined;
    return this.#logins.call(args, request);
  }

  async #start(
    name: string,
    publicName: string,
    args: JsonObject,
    request: ClientRequest,
    options: RequestOptions,
  ): Promise<JsonObject> {
    const { lists } = this;
    // A name with a prefix starts its own extension, and must not wait for the lists of others.
    const tool = await (name.includes('__')
      ? lists.assumed(name, request)
      : lists.find(name, request));
    const task = await this.#tasks.start(tool, request, publicName, args, options);
    if (!task)
      return this.fitted(name, await this.#source.callTool(publicName, args, options), request);
    // Only in the extension may a call that could have been a task be answered with its result.
    if (task.result && request.revision !== TASKS_REVISION)
      return this.fitted(name, task.result, request);
    return this.#tasks.created(task, request);
  }

  /** A tool's result in the form that the client takes. */
  fitted(
    name: string,
    result: ToolResult,
    request: ClientRequest,
  ): JsonObject | Promise<JsonObject> {
    if (asksForInput(result, request.revision)) return result;
    // Asking for the list starts lazy extensions, which an ordinary call in a session must not do.
    if (!request.shared && !isAltered(result))
      return repaired(name, result, this.lists.shown(name, request), request);
    return this.lists.assumed(name, request).then((tool) => repaired(name, result, tool, request));
  }

  /** What a model can act on becomes a result. The rest is for the client itself. */
  async #failure(
    name: string,
    thrown: unknown,
    request: ClientRequest,
    { relay }: RequestOptions,
  ): Promise<JsonObject> {
    if (!(thrown instanceof ToolyardError)) throw thrown;
    const login = await this.#logins.neededFor(thrown, request);
    // A client that asked for a task can read nothing else as a result.
    if (request.revision === TASKS_REVISION && this.#tasks.areTakenBy(request))
      throw login ?? thrown;
    // A client repeats its call after a login, and a tool that called another may have done part of its work.
    if (login && this.lists.isOfAnother(name, login.extension, request))
      return login.asText(request.method);
    if (login) throw login;
    const { rpcCode, rpcMessage } = thrown.details ?? {};
    const isRetry =
      relay?.round?.requestState !== undefined || relay?.round?.inputResponses !== undefined;
    const isForClient =
      rpcCode === RPC_CODE.missingCapability ||
      rpcCode === RPC_CODE.urlElicitationRequired ||
      isRetry;
    if (rpcMessage !== undefined && isForClient) throw thrown;
    // A tool that is listed may have been asked to call one that is not.
    if (thrown.code === 'TOOL_NOT_FOUND' && !(await this.lists.offers(name, request))) throw thrown;
    return failureResult(thrown.message, factsOf(thrown));
  }
}

/** Whether a result is other than what the tool that was called gave. */
function isAltered({ _meta }: ToolResult): boolean {
  return _meta?.['toolyard/truncated'] !== undefined || _meta?.['toolyard/served_by'] !== undefined;
}

function repaired(
  name: string,
  given: ToolResult,
  tool: WireTool | undefined,
  { revision, repairs }: ClientRequest,
): JsonObject | Promise<JsonObject> {
  const note = repairs.of(`a result of "${name}"`);
  const result = toolResult(given, revision, note);
  const fitted = tool
    ?.output(revision)
    ?.then((output) =>
      output ? fittedTo(output, result, revision, note) : withoutSchema(result, revision),
    );
  return fitted ?? withoutSchema(result, revision);
}
