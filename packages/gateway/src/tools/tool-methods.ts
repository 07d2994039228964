import {
  type Caller,
  isJsonObject,
  type JsonObject,
  type RequestOptions,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import type { ClientRequest } from '../protocol/messages.js';
import { factsOf, RpcError } from '../protocol/rpc-error.js';
import type { RepairLog } from '../repair/repair-log.js';
import { asksForInput, toolResult } from '../repair/results.js';
import { fittedTo, withoutSchema } from './structured-content.js';
import { ToolLists, type ToolSource } from './tool-lists.js';
import type { WireTool } from './wire-tool.js';

/** Lists and calls tools in the forms that stock clients take. */
export class ToolMethods {
  readonly lists: ToolLists;
  readonly #source: ToolSource;

  constructor(source: ToolSource, repairs: RepairLog) {
    this.#source = source;
    this.lists = new ToolLists(source, repairs);
  }

  call(request: ClientRequest, options: RequestOptions): Promise<JsonObject> {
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
    return this.#source.callTool(name, args, options).then(
      (result) => this.#success(name, result, request),
      (thrown) => this.#failure(name, thrown, request.caller, options),
    );
  }

  #success(name: string, result: ToolResult, request: ClientRequest) {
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
    caller: Caller,
    { relay }: RequestOptions,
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
    if (thrown.code === 'TOOL_NOT_FOUND' && !(await this.lists.find(name, caller))) throw thrown;
    const content = [{ type: 'text', text: `${thrown.message} (${thrown.code})` }];
    return { content, isError: true, _meta: { 'toolyard/failure': factsOf(thrown) } };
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
