import {
  type Caller,
  isJsonObject,
  type JsonObject,
  type ListedTool,
  type RequestOptions,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { copyExactNumber, exactNumber, stringifyJson } from '@toolyard/core/json';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import type { ServeOptions } from '../options.js';
import { factsOf, RpcError } from '../protocol/rpc-error.js';
import { type WireTool, wireTool } from './wire-tool.js';

/** Whether a client speaks 2026-07-28 or an earlier revision. */
export type Era = 'modern' | 'legacy';

type ToolSource = NonNullable<ServeOptions['tools']>;

/** Lists and calls tools in the forms that stock clients take. */
export class ToolMethods {
  readonly #source: ToolSource;
  readonly #wireTools = new WeakMap<ListedTool, Promise<WireTool>>();
  readonly #byName = new WeakMap<readonly ListedTool[], Map<string, ListedTool>>();

  constructor(source: ToolSource) {
    this.#source = source;
  }

  async list(caller: Caller, era: Era): Promise<JsonObject[]> {
    const tools = await this.#source.listTools({ caller });
    return (await Promise.all(tools.map((tool) => this.#wire(tool)))).map((tool) => tool[era]);
  }

  /** The tool of this name in the caller's list. */
  async find(name: string, caller: Caller | undefined): Promise<ListedTool | undefined> {
    const tools = await this.#source.listTools({ caller });
    const byName = this.#byName.get(tools) ?? new Map(tools.map((tool) => [tool.name, tool]));
    this.#byName.set(tools, byName);
    return byName.get(name);
  }

  call(params: JsonObject, era: Era, options: RequestOptions): Promise<JsonObject> {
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
    return this.#source.callTool(name, args, options).then(
      (result) =>
        mayBreakSchema(result)
          ? this.#fit(name, result, era, options.caller)
          : inShapeOf(era, result),
      (thrown) => this.#failure(name, thrown, options),
    );
  }

  #wire(tool: ListedTool): Promise<WireTool> {
    const known = this.#wireTools.get(tool);
    if (known) return known;
    const made = wireTool(tool).catch((error: unknown) => {
      this.#wireTools.delete(tool);
      throw error;
    });
    this.#wireTools.set(tool, made);
    return made;
  }

  /** A client throws away a result that breaks the output schema, unless it is an error with no data. */
  async #fit(
    name: string,
    result: ToolResult,
    era: Era,
    caller: Caller | undefined,
  ): Promise<JsonObject> {
    const tool = await this.find(name, caller);
    const wire = tool && (await this.#wire(tool));
    const { structuredContent, ...rest } = result;
    const fits = structuredContent !== undefined && !wire?.check?.(structuredContent).problems;
    if (fits || !wire?.[era].outputSchema) return inShapeOf(era, result);
    return { ...rest, content: withText(result), isError: true };
  }

  /** What a model can act on becomes a result. The rest is for the client itself. */
  async #failure(
    name: string,
    thrown: unknown,
    { caller, relay }: RequestOptions,
  ): Promise<JsonObject> {
    if (!(thrown instanceof ToolyardError)) throw thrown;
    const { rpcCode, rpcMessage } = thrown.details ?? {};
    const isRetry =
      relay?.round?.requestState !== undefined || relay?.round?.inputResponses !== undefined;
    const isForClient =
      rpcCode === RPC_CODE.missingCapability ||
      rpcCode === RPC_CODE.urlElicitationRequired ||
      isRetry;
    if (rpcMessage !== undefined && isForClient) throw thrown;
    // A tool that is listed may have been asked to call one that is not.
    if (thrown.code === 'TOOL_NOT_FOUND' && !(await this.find(name, caller))) throw thrown;
    const content = [{ type: 'text', text: `${thrown.message} (${thrown.code})` }];
    return { content, isError: true, _meta: { 'toolyard/failure': factsOf(thrown) } };
  }
}

/** Whether a result is other than what the tool that was called gave on success. */
function mayBreakSchema({ isError, structuredContent, resultType, _meta }: ToolResult): boolean {
  if (resultType === 'input_required') return false;
  if (isError) return structuredContent !== undefined;
  return _meta?.['toolyard/truncated'] !== undefined || _meta?.['toolyard/served_by'] !== undefined;
}

/** Before 2026-07-28 `structuredContent` had to be an object. */
function inShapeOf(era: Era, result: ToolResult): JsonObject {
  const data = result.structuredContent;
  if (era === 'modern' || data === undefined || isJsonObject(data)) return result;
  const wrapped = copyExactNumber(result, 'structuredContent', { result: data }, 'result');
  return {
    ...result,
    content: withText(result),
    structuredContent: data === null ? undefined : wrapped,
  };
}

function withText(result: ToolResult): ToolResult['content'] {
  const { content, structuredContent } = result;
  if (structuredContent == null || content.some(({ type }) => type === 'text')) return content;
  const text = exactNumber(result, 'structuredContent') ?? stringifyJson(structuredContent);
  return [...content, { type: 'text', text }];
}
