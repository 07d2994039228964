// A server with the official SDK's tasks extension of 2026. Run as a program, it serves on stdio.
import { fileURLToPath } from 'node:url';
import { McpServer } from '@modelcontextprotocol/server';
import { InMemoryTaskStore, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const said = (text) => ({ content: [{ type: 'text', text }] });
const requestedSchema = { type: 'object', properties: { name: { type: 'string' } } };

/** Makes servers that share their tasks. `hold` runs until `release` is called, and `ask` asks for a name. */
export function taskServers() {
  const store = new InMemoryTaskStore();
  const held = [];
  function create() {
    const tasks = new TasksExtension(store, { defaultPollIntervalMs: 50 });
    const server = new McpServer({ name: 'tasks', version: '1.0.0' }, { extensions: [tasks] });
    const taskTool = (name, work) =>
      server.registerTool(name, {}, async (context) => {
        const created = await tasks.create(context);
        const task = store.handle(created.taskId);
        work(task).catch((error) => task.fail({ code: -32603, message: error.message }));
        return created;
      });
    taskTool('hold', async (task) => {
      held.push(task);
      await task.status('Holding');
    });
    taskTool('ask', async (task) => {
      const question = {
        method: 'elicitation/create',
        params: { message: 'Who?', requestedSchema },
      };
      const { who } = await task.requireInput({ who: question });
      await task.complete(said(`Hello, ${who.content.name}`));
    });
    taskTool('fail', () => Promise.reject(new Error('Out of paper')));
    server.registerTool('release', {}, async () => {
      for (const task of held) await task.complete(said('Released'));
      return said('Done');
    });
    return server;
  }
  return { create, held };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) serveStdio(taskServers().create);
