import {
  type CallContext,
  type Extension,
  isJsonObject,
  type JsonObject,
  messageOf,
  type Tool,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { taskSupportOf } from '@toolyard/sdk';
import { RPC_CODE } from '../protocol/error-codes.js';
import { type MirroredParam, mirroredParams, paramHeaders } from '../protocol/param-headers.js';
import { rpcCodeOf } from '../session/rpc-error.js';
import type { ServerTasks } from '../tasks/server-tasks.js';
import { allPages } from './all-pages.js';
import type { Connection } from './connection.js';
import { toolResult } from './tool-result.js';

const TOOLS = { list: 'tools', method: 'tools/list', member: 'tools', key: 'name' } as const;

type CallParams = { name: string; arguments: JsonObject; task?: JsonObject };

/** Listing and calling a server's tools. */
export function toolsOf(
  connection: Connection,
  serverTasks: ServerTasks,
): Pick<Extension, 'listTools' | 'callTool' | 'tasks'> {
  const { session, exchange, context } = connection;
  const usesHeaders = session.envelope !== undefined && session.pipe.hasPerRequestStream === true;
  let mirrored = new Map<unknown, MirroredParam[]>();
  /** The tools whose data may be null: only 2026-07-28 allows that, and only a schema tells it from none. */
  let withSchema = new Set<unknown>();
  let taskSupport = new Map<unknown, unknown>();

  async function listTools({ signal }: { signal: AbortSignal }): Promise<Tool[]> {
    // Asked even of a server that declares no tools, as many forget to.
    const listed = await allPages(connection, TOOLS, signal);
    const typed = session.envelope ? listed.filter(isJsonObject) : [];
    withSchema = new Set(typed.filter((tool) => tool.outputSchema).map((tool) => tool.name));
    if (!session.envelope) taskSupport = taskMarksOf(listed, connection.capabilities);
    // The manager checks each definition, and repairs or sets aside those that are malformed.
    const tools = usesHeaders ? withValidMarks(listed) : listed;
    return (session.declaresTasks ? tools.map(withTaskMark) : tools) as Tool[];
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

  async function sendWithHeaders(params: CallParams, call: CallContext): Promise<JsonObject> {
    const attempt = () => {
      const headers = paramHeaders(mirrored.get(params.name) ?? [], params.arguments);
      return exchange('tools/call', { ...params }, { call, headers });
    };
    try {
      return await attempt();
    } catch (error) {
      // The tool did not run: its marks have changed since it was listed.
      if (rpcCodeOf(error) !== RPC_CODE.headerMismatch) throw error;
      await listTools(call);
      context.toolsChanged();
      return attempt();
    }
  }

  function send(name: string, args: JsonObject, call: CallContext, asTask: boolean) {
    const params: CallParams = { name, arguments: args };
    if (asTask) {
      params.task = {};
      return serverTasks.request(name, call, (signal) =>
        exchange('tools/call', params, { call, signal }),
      );
    }
    return usesHeaders ? sendWithHeaders(params, call) : exchange('tools/call', params, { call });
  }

  return {
    listTools,
    callTool: (name, args, call) =>
      send(
        name,
        args,
        call,
        taskSupport.get(name) === 'required' && !call.relay?.refusesTasks,
      ).then((answer) => {
        const task = serverTasks.createdBy(answer, name, taskSupport.has(name));
        if (!task) return toolResult(answer, withSchema.has(name));
        return serverTasks
          .finish(task, call)
          .then((last) => toolResult(last, withSchema.has(name)));
      }),
    tasks: {
      async start(name, args, call) {
        const answer = await send(name, args, call, taskSupport.has(name));
        const task = serverTasks.createdBy(answer, name, taskSupport.has(name));
        if (!task) return { result: toolResult(answer, withSchema.has(name)) };
        return { task: { ...task.state, id: serverTasks.keep(task) } };
      },
      async wait(id, call, report) {
        const task = serverTasks.kept(id);
        return toolResult(await serverTasks.follow(task, call, report), withSchema.has(task.tool));
      },
      cancel: (id, call) => serverTasks.cancel(serverTasks.kept(id), call),
    },
  };
}

/** A modern server with tasks may make one of any call. Hosts learn that as they do of an older one. */
function withTaskMark(tool: unknown): unknown {
  if (!isJsonObject(tool) || tool.execution) return tool;
  return keepExactNumbers(tool, { ...tool, execution: { taskSupport: 'optional' } });
}

/** A server of 2025-11-25 says of each tool whether it may or must be called as a task. */
function taskMarksOf(tools: unknown[], { tasks }: JsonObject): Map<unknown, unknown> {
  // A tool that must be a task has no other way to run, even if its server forgot the capability.
  const counts = (mark: unknown) => mark === 'required' || (tasks && mark === 'optional');
  const marked = tools.filter(isJsonObject).filter((tool) => counts(taskSupportOf(tool)));
  return new Map(marked.map((tool) => [tool.name, taskSupportOf(tool)]));
}
