// A server of the 2.x SDK. With `modern-only` it refuses `initialize`; with `slow` it starts late.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  completable,
  inputRequired,
  McpServer,
  ResourceTemplate,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const text = (value) => ({ content: [{ type: 'text', text: value }] });
const read = (uri) => ({ contents: [{ uri: uri.href, text: `at ${uri.href}` }] });
const form = {
  type: 'object',
  properties: { name: { type: 'string' }, title: { type: 'string', default: 'Dr' } },
};

function create({ era }) {
  const capabilities = { logging: {}, resources: { subscribe: true } };
  const server = new McpServer(
    { name: 'two', version: '2.0.0' },
    { capabilities, instructions: 'Be brief.' },
  );
  const tool = (name, run) =>
    server.registerTool(name, { inputSchema: z.object({}) }, (_, context) => run(context.mcpReq));
  let cancelled = 0;
  tool('era', () => text(era));
  tool('meta', ({ _meta }) => text(_meta.trace));
  tool('report', async (request) => {
    await request.log('warning', 'careful');
    await request.notify({
      method: 'notifications/progress',
      params: { progressToken: request._meta.progressToken, progress: 1 },
    });
    return text('reported');
  });
  tool('wait', async ({ signal, notify, _meta }) => {
    const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve));
    await notify({
      method: 'notifications/progress',
      params: { progressToken: _meta.progressToken, progress: 0 },
    });
    await aborted;
    return text(String(++cancelled));
  });
  tool('cancelled', () => text(String(cancelled)));
  tool('grow', () => {
    tool('extra', () => text('extra'));
    return text('grown');
  });
  tool('touch', async () => {
    await server.server.sendResourceUpdated({ uri: 'note://today' });
    return text('touched');
  });
  tool('greet', ({ inputResponses }) => {
    const answer = inputResponses?.who?.content;
    if (answer) return text(`${answer.title} ${answer.name}`);
    return inputRequired({
      inputRequests: { who: inputRequired.elicit({ message: 'Who?', requestedSchema: form }) },
    });
  });
  server.registerResource('today', 'note://today', {}, read);
  server.registerResource(
    'days',
    new ResourceTemplate('day://{day}', { list: undefined }),
    {},
    read,
  );
  const argsSchema = z.object({ tone: completable(z.string(), (start) => [`${start}ndly`]) });
  server.registerPrompt('review', { argsSchema }, ({ tone }) => ({
    messages: [{ role: 'user', content: { type: 'text', text: `Review ${tone}` } }],
  }));
  if (era === 'legacy') {
    server.server.setRequestHandler('resources/subscribe', () => ({}));
    server.server.setRequestHandler('resources/unsubscribe', () => ({}));
  }
  return server;
}

if (process.argv.includes('slow')) await sleep(2200);
serveStdio(create, { legacy: process.argv.includes('modern-only') ? 'reject' : 'serve' });
