import type { Script, Wire } from '../../../test-support/scripted-server.js';

const RELATED = 'io.modelcontextprotocol/related-task';
const question = {
  message: 'Who?',
  requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
};

/**
 * A server whose tool `t` runs only as a task, in the form of its revision. With `asks` the task wants a
 * name, and otherwise it works until the test changes it. All connections to the script share its tasks.
 */
export function taskServer(revision: string) {
  const isModern = revision === '2026-07-28';
  const tasks = new Map<string, Wire>();
  const finish = (taskId: string, text: string, more: Wire = {}) =>
    Object.assign(tasks.get(taskId) ?? {}, {
      status: 'completed',
      inputRequests: undefined,
      result: { content: [{ type: 'text', text }], ...more },
    });
  const capabilities = isModern
    ? { tools: {}, extensions: { 'io.modelcontextprotocol/tasks': {} } }
    : { tools: {}, tasks: { cancel: {}, requests: { tools: { call: {} } } } };

  function start({ arguments: args, task, _meta }: Wire): Wire {
    const declared = _meta?.['io.modelcontextprotocol/clientCapabilities']?.extensions;
    if (!(isModern ? declared?.['io.modelcontextprotocol/tasks'] : task))
      return { error: { code: -32600, message: 'It needs a task.' } };
    const createdAt = new Date().toISOString();
    const made = {
      taskId: `own-${tasks.size}`,
      status: 'working',
      createdAt,
      lastUpdatedAt: createdAt,
      ...(isModern ? { ttlMs: 600_000, pollIntervalMs: 50 } : { ttl: 600_000, pollInterval: 50 }),
    };
    const inputRequests = { who: { method: 'elicitation/create', params: question } };
    const asking = args.asks && { status: 'input_required', ...(isModern && { inputRequests }) };
    tasks.set(made.taskId, { ...made, ...asking });
    return { result: isModern ? { resultType: 'task', ...made } : { task: made } };
  }

  const script: Script = async ({ method, params }, server) => {
    if (method === (isModern ? 'server/discover' : 'initialize'))
      return { result: { supportedVersions: [revision], protocolVersion: revision, capabilities } };
    const execution = isModern ? undefined : { taskSupport: 'required' };
    if (method === 'tools/list')
      return { result: { tools: [{ name: 't', inputSchema: { type: 'object' }, execution }] } };
    if (method === 'tools/call') return start(params);
    if (!method.startsWith('tasks/')) return undefined;
    const { taskId } = params;
    const task = tasks.get(taskId);
    if (!task) return { error: { code: -32602, message: 'No such task.' } };
    if (method === 'tasks/cancel') task.status = 'cancelled';
    if (method === 'tasks/update') finish(taskId, `Hi ${params.inputResponses.who.content.name}`);
    if (method !== 'tasks/result') return { result: task };
    const _meta = { [RELATED]: { taskId } };
    if (task.status === 'input_required') {
      const { result } = await server.ask('elicitation/create', { ...question, _meta });
      finish(taskId, `Hi ${result?.content.name}`);
    }
    return { result: { ...task.result, _meta } };
  };
  return { script, tasks, finish };
}
