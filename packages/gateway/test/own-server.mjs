import { completable, McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { hostServer, text } from './host-server.mjs';

const { TOKEN = 'nobody' } = process.env;
if (TOKEN === 'broken') process.exit(1);

/** All that it offers bears the name of its token. */
await hostServer(() => {
  const server = new McpServer(
    { name: 'own', version: '1.0.0' },
    {
      capabilities: { logging: {}, resources: { subscribe: true } },
      instructions: `For ${TOKEN}.`,
    },
  );
  const inner = server.server;
  const add = (name, run) => server.registerTool(name, { inputSchema: z.looseObject({}) }, run);
  const outputSchema = z.object({ [TOKEN]: z.number() });
  server.registerTool('whoami', { outputSchema }, () => ({
    ...text(TOKEN),
    structuredContent: { [TOKEN]: process.pid },
  }));
  add(`of_${TOKEN}`, () => text(TOKEN));
  add('pid', () => text(process.pid));
  add('grow', () => add('extra', () => text('extra')) && text('grown'));
  add('touch', () => inner.sendResourceUpdated({ uri: 'note://own' }).then(() => text('touched')));
  add('capabilities', () => text(Object.keys(inner.getClientCapabilities()).sort()));

  server.registerResource(TOKEN, 'note://own', {}, ({ href }) => ({
    contents: [{ uri: href, text: TOKEN }],
  }));
  for (const method of ['resources/subscribe', 'resources/unsubscribe'])
    inner.setRequestHandler(method, () => ({}));
  const argsSchema = z.object({ name: completable(z.string(), () => [TOKEN]) });
  server.registerPrompt(TOKEN, { argsSchema }, () => ({ messages: [] }));

  // What it does on its own account, outside any call.
  const log = (data) => inner.sendLoggingMessage({ level: 'info', data });
  const tell = (answer) => answer.then(JSON.stringify, ({ message }) => message).then(log);
  process.on('SIGUSR2', () => log(`log of ${TOKEN}`));
  process.on('SIGHUP', () => tell(inner.createMessage({ messages: [], maxTokens: 9 })));
  inner.oninitialized = () => inner.getClientCapabilities().roots && tell(inner.listRoots());
  return server;
});
