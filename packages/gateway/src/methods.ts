import {
  type ExtensionManager,
  isJsonObject,
  type JsonObject,
  type RequestOptions,
  type ResultMeta,
  ToolyardError,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import type { Apps } from './apps/apps.js';
import type { LoginRequests } from './login-requests/login-requests.js';
import type { Owners } from './owners.js';
import type { Asker, ClientRequest } from './protocol/messages.js';
import { parseParams } from './protocol/params.js';
import { RpcError } from './protocol/rpc-error.js';
import { asListed } from './repair/lists.js';
import { completionResult, promptResult, readResult } from './repair/results.js';
import type { ToolMethods } from './tools/tool-methods.js';

const strings = z.record(z.string(), z.string());
const readParams = z.object({ uri: z.string() });
const promptParams = z.object({ name: z.string(), arguments: strings.nullish() });
const completionParams = z.object({
  ref: z.discriminatedUnion('type', [
    z.object({ type: z.literal('ref/prompt'), name: z.string() }),
    z.object({ type: z.literal('ref/resource'), uri: z.string() }),
  ]),
  argument: z.object({ name: z.string(), value: z.string() }),
  context: z.object({ arguments: strings.optional() }).optional(),
});

/** The methods that both eras have, answered by the manager. */
export class Methods {
  readonly #manager: ExtensionManager;
  readonly #tools: ToolMethods;
  readonly #owners: Owners;
  readonly #logins: LoginRequests;
  readonly #apps: Apps;

  constructor(
    manager: ExtensionManager,
    tools: ToolMethods,
    owners: Owners,
    logins: LoginRequests,
    apps: Apps,
  ) {
    this.#apps = apps;
    this.#logins = logins;
    this.#manager = manager;
    this.#tools = tools;
    this.#owners = owners;
  }

  /** `options` must be this request's own, since a call adds to them: a copy would slow each one. */
  run(request: ClientRequest, options: RequestOptions): Promise<JsonObject> {
    return request.method === 'tools/call'
      ? this.#tools.call(request, options)
      : this.#runOther(request, options).catch(async (thrown) => {
          throw (await this.#logins.neededFor(thrown, request)) ?? thrown;
        });
  }

  async #runOther(request: ClientRequest, options: RequestOptions): Promise<JsonObject> {
    const manager = this.#manager;
    const { method, caller, session, revision, repairs } = request;
    const asker = { caller, session };
    switch (method) {
      case 'tools/list':
        return { tools: await this.#tools.list(request) };
      case 'prompts/list':
        return { prompts: asListed('prompt', await manager.listPrompts(asker), repairs) };
      case 'resources/list': {
        const resources = await this.#apps.resources(await manager.listResources(asker), asker);
        return { resources: asListed('resource', resources, repairs) };
      }
      case 'resources/templates/list': {
        const templates = await manager.listResourceTemplates(asker);
        return { resourceTemplates: asListed('template', templates, repairs) };
      }
      case 'resources/read': {
        const { uri } = parseParams(readParams, request);
        const result = await this.#read(uri, asker, options);
        return readResult(result, uri, revision, repairs.of('a resource that was read'));
      }
      case 'prompts/get': {
        const params = parseParams(promptParams, request);
        const result = await manager.getPrompt(params.name, params.arguments ?? {}, options);
        return promptResult(result, revision, repairs.of(`the prompt "${params.name}"`));
      }
      case 'completion/complete': {
        const params = parseParams(completionParams, request);
        const completion = await this.#owners.use((extension) =>
          manager.complete(params, { ...options, extension }),
        );
        return completionResult(completion, repairs.of('a completion'));
      }
      default:
        throw new RpcError(RPC_CODE.methodNotFound, `Method not found: ${method.slice(0, 100)}`);
    }
  }

  async #read(uri: string, asker: Asker, options: RequestOptions): Promise<JsonObject> {
    try {
      const page = await this.#apps.read(uri, asker, (own) =>
        this.#manager.readResource(own.uri, { ...options, extension: own.extension }),
      );
      if (page) return page;
      return await this.#owners.use(async (extension, among) => {
        const result = await this.#manager.readResource(uri, { ...options, extension });
        if (extension === undefined || !among) return result;
        const meta = isJsonObject(result._meta) && result._meta;
        const _meta: ResultMeta = { ...meta, 'toolyard/read_from': { extension, among } };
        return keepExactNumbers(result, { ...result, _meta });
      });
    } catch (error) {
      if (!(error instanceof ToolyardError && error.code === 'NOT_FOUND')) throw error;
      throw new RpcError(RPC_CODE.resourceNotFound, error.message, { uri });
    }
  }
}
