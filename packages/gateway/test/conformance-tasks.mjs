// The tools that the conformance suite's scenarios for tasks ask for by name.
import { setTimeout as sleep } from 'node:timers/promises';
import { inputRequired } from '@modelcontextprotocol/server';
import {
  declaresTasksExtension,
  InMemoryTaskStore,
  TasksExtension,
} from '@modelcontextprotocol/server/ext/tasks';
import * as z from 'zod';
import { text } from './host-server.mjs';

const store = new InMemoryTaskStore();
const form = (message) => ({
  method: 'elicitation/create',
  params: {
    message,
    requestedSchema: {
      type: 'object',
      properties: { name: { type: 'string' }, confirm: { type: 'boolean' } },
    },
  },
});

export const tasksExtension = () => new TasksExtension(store, { defaultPollIntervalMs: 50 });

export function addTaskTools(server, tasks) {
  const add = (name, shape, run) =>
    server.registerTool(name, { description: name, inputSchema: z.object(shape) }, run);
  const start = async (context, work) => {
    const task = await tasks.create(context);
    const handle = store.handle(task.taskId);
    work(handle).then(handle.complete, ({ message }) => handle.fail({ code: -32603, message }));
    return task;
  };
  const answersTo = async (handle, questions) =>
    text(JSON.stringify(await handle.requireInput(questions)));

  add('greet', { name: z.string() }, ({ name }) => text(`Hello, ${name}!`));
  add('slow_compute', { seconds: z.number(), label: z.string() }, ({ seconds }, context) => {
    if (!declaresTasksExtension(context)) return text('Computed.');
    return start(context, async ({ signal }) => {
      // The suite counts on a long one still running, and only waits for a short one.
      if (seconds >= 10) await sleep(seconds * 1000, undefined, { signal, ref: false });
      return text('Computed.');
    });
  });
  add('failing_job', {}, (_, context) =>
    start(context, async () => ({ ...text('Failed on purpose.'), isError: true })),
  );
  add('protocol_error_job', {}, (_, context) =>
    start(context, () => Promise.reject(new Error('Broken on purpose.'))),
  );
  add('confirm_delete', { filename: z.string() }, ({ filename }, context) =>
    start(context, (handle) => answersTo(handle, { confirm: form(`Delete ${filename}?`) })),
  );
  add('multi_input', {}, (_, context) =>
    start(context, (handle) => answersTo(handle, { name: form('Who?'), confirm: form('Sure?') })),
  );
  add('test_tool_with_task', {}, (_, context) => {
    const answer = context.mcpReq.inputResponses?.user_name;
    if (!answer) return inputRequired({ inputRequests: { user_name: form('Who?') } });
    return start(context, async () => text(`Hello, ${answer.content.name}!`));
  });
}
