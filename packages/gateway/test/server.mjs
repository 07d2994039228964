import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { completable, inputRequired, McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { hostServer, text } from './host-server.mjs';

const anything = z.looseObject({});
const requestedSchema = { type: 'object', properties: { name: { type: 'string' } } };

await hostServer(() => {
  const server = new McpServer(
    { name: 'sample', version: '1.0.0' },
    { capabilities: { logging: {}, resources: { subscribe: true } }, instructions: 'Echo often.' },
  );
  const add = (name, run, inputSchema = anything) =>
    server.registerTool(name, { description: `The ${name} tool.`, inputSchema }, run);
  const progress = ({ _meta, notify }, step) =>
    notify({
      method: 'notifications/progress',
      params: { progressToken: _meta.progressToken, progress: step },
    });
  const waiting = new Set();
  let cancelled = 0;
  let onWait;

  add('echo', (args) => text(args.text), z.object({ text: z.string() }));
  add('pid', () => text(process.pid));
  add('report', async (_, { mcpReq }) => {
    await progress(mcpReq, 1);
    await mcpReq.log('debug', 'quiet');
    await mcpReq.log('warning', 'loud');
    return text('reported');
  });
  add('wait', async (_, { mcpReq }) => {
    mcpReq.signal.addEventListener('abort', () => cancelled++);
    onWait?.();
    await Promise.all([new Promise((resolve) => waiting.add(resolve)), progress(mcpReq, 0)]);
    return text('released');
  });
  const release = () => {
    for (const resolve of waiting) resolve();
  };
  add('release', () => text(release()));
  process.on('SIGUSR2', release);
  add('cancelled', () => text(cancelled));
  add('work', async ({ file, id }) => {
    appendFileSync(file, `${id}\n`);
    await sleep(20);
    return text(id);
  });
  add('ask', async ({ message = 'Who?', late }, { mcpReq }) => {
    const { who } = mcpReq.inputResponses ?? {};
    if (who) return text(`${message} ${who.content.name}`);
    if (late) {
      await new Promise((resolve) => {
        onWait = resolve;
        progress(mcpReq, 0);
      });
    }
    return inputRequired({
      inputRequests: { who: inputRequired.elicit({ message, requestedSchema }) },
      requestState: 'toolyard.1.asked',
    });
  });
  add('sample', (_, { mcpReq }) => {
    const { said } = mcpReq.inputResponses ?? {};
    if (said) return text(said.content.text);
    return inputRequired({
      inputRequests: { said: inputRequired.createMessage({ messages: [], maxTokens: 9 }) },
    });
  });
  add('roots', (_, { mcpReq }) => {
    const { listed } = mcpReq.inputResponses ?? {};
    if (listed) return text(listed.roots[0].uri);
    return inputRequired({ inputRequests: { listed: inputRequired.listRoots() } });
  });
  add('grow', () => add('extra', () => text('extra')) && text('grown'));
  add('touch', () =>
    server.server.sendResourceUpdated({ uri: 'note://one' }).then(() => text('touched')),
  );

  server.registerResource('one', 'note://one', {}, ({ href }) => ({
    contents: [{ uri: href, text: 'One.' }],
  }));
  for (const method of ['resources/subscribe', 'resources/unsubscribe'])
    server.server.setRequestHandler(method, () => ({}));
  const argsSchema = z.object({ name: completable(z.string(), (start) => [`${start}da`]) });
  server.registerPrompt('greet', { argsSchema }, ({ name }) => ({
    messages: [{ role: 'user', content: { type: 'text', text: `Greet ${name}.` } }],
  }));
  return server;
});
