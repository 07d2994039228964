import {
  type CallContext,
  type Extension,
  isJsonObject,
  type JsonObject,
  messageOf,
  type Tool,
} from '@toolyard/core';
import { RPC_CODE } from '../protocol/error-codes.js';
import { type MirroredParam, mirroredParams, paramHeaders } from '../protocol/param-headers.js';
import { rpcCodeOf } from '../session/rpc-error.js';
import { allPages } from './all-pages.js';
import type { Connection } from './connection.js';
import { toolResult } from './tool-result.js';

const TOOLS = { list: 'tools', method: 'tools/list', member: 'tools', key: 'name' } as const;

/** Listing and calling a server's tools. */
export function toolsOf(connection: Connection): Pick<Extension, 'listTools' | 'callTool'> {
  const { session, exchange, context } = connection;
  const usesHeaders = session.envelope !== undefined && session.pipe.hasPerRequestStream === true;
  let mirrored = new Map<unknown, MirroredParam[]>();
  /** The tools whose data may be null: only 2026-07-28 allows that, and only a schema tells it from none. */
  let withSchema = new Set<unknown>();

  async function listTools({ signal }: { signal: AbortSignal }): Promise<Tool[]> {
    // Asked even of a server that declares no tools, as many forget to.
    const listed = await allPages(connection, TOOLS, signal);
    const typed = session.envelope ? listed.filter(isJsonObject) : [];
    withSchema = new Set(typed.filter((tool) => tool.outputSchema).map((tool) => tool.name));
    // The manager checks each definition, and repairs or sets aside those that are malformed.
    return (usesHeaders ? withValidMarks(listed) : listed) as Tool[];
  }

  function withValidMarks(tools: unknown[]): unknown[] {
    mirrored = new Map();
    return tools.filter((tool) => {
      if (!isJsonObject(tool)) return true;
      try {
        const params = mirroredParams(tool.inputSchema);
        // Few tools have any, and each caller's connection has this table.
        if (params.length > 0) mirrored.set(tool.name, params);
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
      return toolResult(await attempt(), withSchema.has(name));
    } catch (error) {
      // The tool did not run: its marks have changed since it was listed.
      if (rpcCodeOf(error) !== RPC_CODE.headerMismatch) throw error;
      await listTools(call);
      context.toolsChanged();
      return toolResult(await attempt(), withSchema.has(name));
    }
  }

  const callPlainly: Extension['callTool'] = (name, args, call) =>
    exchange('tools/call', { name, arguments: args }, { call }).then((result) =>
      toolResult(result, withSchema.has(name)),
    );

  return { listTools, callTool: usesHeaders ? callWithHeaders : callPlainly };
}
