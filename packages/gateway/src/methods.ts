import {
  type ExtensionManager,
  type JsonObject,
  type RequestOptions,
  ToolyardError,
} from '@toolyard/core';
import * as z from 'zod';
import type { ClientRequest } from './protocol/messages.js';
import { parseParams } from './protocol/params.js';
import {
  INVALID_PARAMS,
  METHOD_NOT_FOUND,
  RESOURCE_NOT_FOUND,
  RpcError,
} from './protocol/rpc-error.js';
import { asListed, atItsOwner } from './resources.js';
import type { Era, ToolMethods } from './tools/tool-methods.js';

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

  constructor(manager: ExtensionManager, tools: ToolMethods) {
    this.#manager = manager;
    this.#tools = tools;
  }

  run(request: ClientRequest, era: Era, options: RequestOptions): Promise<JsonObject> {
    return request.method === 'tools/call'
      ? this.#tools.call(request.params, era, options)
      : this.#runOther(request, era, options);
  }

  async #runOther(request: ClientRequest, era: Era, options: RequestOptions): Promise<JsonObject> {
    const manager = this.#manager;
    const { method, caller } = request;
    switch (method) {
      case 'tools/list':
        return { tools: await this.#tools.list(caller, era) };
      case 'prompts/list':
        return { prompts: asListed(await manager.listPrompts({ caller }), 'name') };
      case 'resources/list':
        return { resources: asListed(await manager.listResources({ caller }), 'uri') };
      case 'resources/templates/list':
        return {
          resourceTemplates: asListed(
            await manager.listResourceTemplates({ caller }),
            'uriTemplate',
          ),
        };
      case 'resources/read':
        return this.#read(parseParams(readParams, request).uri, era, options);
      case 'prompts/get': {
        const params = parseParams(promptParams, request);
        return manager.getPrompt(params.name, params.arguments ?? {}, options);
      }
      case 'completion/complete': {
        const params = parseParams(completionParams, request);
        return {
          completion: await atItsOwner((extension) =>
            manager.complete(params, { ...options, extension }),
          ),
        };
      }
      default:
        throw new RpcError(METHOD_NOT_FOUND, `Method not found: ${method.slice(0, 100)}`);
    }
  }

  async #read(uri: string, era: Era, options: RequestOptions): Promise<JsonObject> {
    try {
      return await atItsOwner((extension) =>
        this.#manager.readResource(uri, { ...options, extension }),
      );
    } catch (error) {
      if (!(error instanceof ToolyardError && error.code === 'NOT_FOUND')) throw error;
      throw new RpcError(era === 'modern' ? INVALID_PARAMS : RESOURCE_NOT_FOUND, error.message, {
        uri,
      });
    }
  }
}
