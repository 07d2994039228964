import {
  type CallContext,
  type Content,
  type Extension,
  isJsonObject,
  type JsonObject,
  messageOf,
  type Tool,
  type ToolResult,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { RPC_CODE } from '../protocol/error-codes.js';
import { malformed, rpcCodeOf } from '../session/rpc-error.js';
import { allPages } from './all-pages.js';
import type { Connection } from './connection.js';
import { type MirroredParam, mirroredParams, paramHeaders } from './param-headers.js';

const TOOLS = { list: 'tools', method: 'tools/list', member: 'tools', key: 'name' } as const;

/** Listing and calling a server's tools. */
export function toolsOf(connection: Connection): Pick<Extension, 'listTools' | 'callTool'> {
  const { session, exchange, capabilities, context } = connection;
  const usesHeaders = session.envelope !== undefined && session.pipe.hasPerRequestStream === true;
  let mirrored = new Map<unknown, MirroredParam[]>();

  async function listTools({ signal }: { signal: AbortSignal }): Promise<Tool[]> {
    // Asked even of a server that declares no tools, as many forget to.
    const listed = await allPages(connection, TOOLS, signal).catch((error) => {
      const code = rpcCodeOf(error);
      if (code === RPC_CODE.methodNotFound || (code !== undefined && !capabilities.tools))
        return [];
      throw error;
    });
    // The manager checks each definition, and repairs or sets aside those that are malformed.
    return (usesHeaders ? withValidMarks(listed) : listed) as Tool[];
  }

  function withValidMarks(tools: unknown[]): unknown[] {
    mirrored = new Map();
    return tools.filter((tool) => {
      if (!isJsonObject(tool)) return true;
      try {
        mirrored.set(tool.name, mirroredParams(tool.inputSchema));
        return true;
      } catch (error) {
        context.warn(`The tool "${tool.name}" was set aside, because ${messageOf(error)}.`);
        return false;
      }
    });
  }

  async function callWithHeaders(name: string, args: JsonObject, call: CallContext) {
    const attempt = () => {
      const headers = paramHeaders(mirrored.get(name) ?? [], args);
      return exchange('tools/call', { name, arguments: args }, { call, headers });
    };
    try {
      return toolResult(await attempt());
    } catch (error) {
      // The tool did not run: its marks have changed since it was listed.
      if (rpcCodeOf(error) !== RPC_CODE.headerMismatch) throw error;
      await listTools(call);
      context.toolsChanged();
      return toolResult(await attempt());
    }
  }

  const callPlainly: Extension['callTool'] = (name, args, call) =>
    exchange('tools/call', { name, arguments: args }, { call }).then(toolResult);

  return { listTools, callTool: usesHeaders ? callWithHeaders : callPlainly };
}

function toolResult(result: JsonObject): ToolResult {
  if (hasContent(result)) return result;
  if (result.content === undefined || result.content === null)
    return keepExactNumbers(result, { ...result, content: [] });
  throw malformed('tools/call', 'has a `content` that is not a list of parts with a `type`');
}

function hasContent(result: JsonObject): result is ToolResult {
  return Array.isArray(result.content) && result.content.every(isContent);
}

function isContent(part: unknown): part is Content {
  return isJsonObject(part) && typeof part.type === 'string';
}
