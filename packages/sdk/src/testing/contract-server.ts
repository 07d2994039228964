import { isJsonObject, type JsonObject } from '@toolyard/core';
import { contractTools } from './contract-tools.js';
import { ServedTasks } from './served-tasks.js';

const METHOD_NOT_FOUND = -32601;
const INVALID_PARAMS = -32602;
const TASK_METHOD = /^tasks\/(get|result|cancel)$/;
const TASKS = { tasks: { cancel: {}, requests: { tools: { call: {} } } } };

/**
 * The contract's tools as an MCP server (2025-11-25) for one connection. Give the function that it
 * returns each parsed JSON-RPC message that arrives.
 */
export function contractServer(connection: {
  /** Sends one JSON-RPC message to the client. */
  send(message: JsonObject): void;
  /** Ends the connection as a failure would. */
  crash(): void;
  /** What the client connected with, for the case `credentials`. Default none. */
  credential?: string | undefined;
  /** Offers tasks, for the case `tasks`. Default false. */
  tasks?: boolean | undefined;
}): (message: unknown) => void {
  const send = (message: JsonObject) => connection.send({ jsonrpc: '2.0', ...message });
  const running = new Map<unknown, AbortController>();
  const tools = contractTools({
    toolsChanged: () => send({ method: 'notifications/tools/list_changed' }),
    crash: () => connection.crash(),
    tasks: connection.tasks,
  });
  const tasks = connection.tasks ? new ServedTasks() : undefined;

  async function call(id: unknown, params: JsonObject): Promise<void> {
    const controller = new AbortController();
    const { progressToken } = objectOrEmpty(params._meta);
    const run = (signal: AbortSignal) =>
      tools.call(String(params.name), objectOrEmpty(params.arguments), {
        signal,
        credential: connection.credential,
        progress(progress) {
          if (progressToken === undefined) return;
          send({ method: 'notifications/progress', params: { progressToken, ...progress } });
        },
      });
    if (tasks && params.task) return send({ id, result: tasks.start(run) });
    running.set(id, controller);
    const result = await run(controller.signal);
    running.delete(id);
    if (!controller.signal.aborted) send({ id, result });
  }

  async function answerAboutTask(id: unknown, method: string, { taskId }: JsonObject) {
    const result = await tasks?.answer(method, taskId);
    const error = { code: INVALID_PARAMS, message: 'The task is unknown, or has ended.' };
    send(result ? { id, result } : { id, error });
  }

  return (message) => {
    const { id, method, params } = objectOrEmpty(message);
    if (method === 'notifications/cancelled') running.get(objectOrEmpty(params).requestId)?.abort();
    if (id === undefined || method === undefined) return;
    if (method === 'tools/call') void call(id, objectOrEmpty(params));
    else if (method === 'tools/list') send({ id, result: { tools: tools.list() } });
    else if (tasks && TASK_METHOD.test(String(method)))
      void answerAboutTask(id, String(method), objectOrEmpty(params));
    else if (method === 'ping') send({ id, result: {} });
    else if (method === 'initialize') {
      const serverInfo = { name: 'contract', version: '1.0.0' };
      const capabilities = { tools: { listChanged: true }, ...(tasks && TASKS) };
      send({ id, result: { protocolVersion: '2025-11-25', capabilities, serverInfo } });
    } else send({ id, error: { code: METHOD_NOT_FOUND, message: `Method not found: ${method}` } });
  };
}

function objectOrEmpty(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}
