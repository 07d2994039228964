import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Incoming, mcpSession } from './mcp-session.js';
import { processBody } from './work.js';

const sessions = new Map<unknown, ReturnType<typeof mcpSession>>();

const server = createServer(async (request, response) => {
  let id = request.headers['mcp-session-id'];
  if (request.method === 'DELETE') sessions.delete(id);
  if (request.method !== 'POST')
    return response.writeHead(request.method === 'DELETE' ? 200 : 405).end();
  const message: Incoming | undefined = await text(request).then(JSON.parse, () => undefined);
  if (message?.method === 'initialize') {
    id = randomUUID();
    sessions.set(id, mcpSession(processBody()));
  }
  const receive = sessions.get(id);
  if (!receive || !message) return response.writeHead(id ? 404 : 400).end();
  response.writeHead(message.id === undefined ? 202 : 200, {
    'content-type': 'text/event-stream',
    'mcp-session-id': id,
  });
  await receive(message, (answer) => response.write(`data: ${JSON.stringify(answer)}\n\n`));
  return response.end();
});

server.listen(Number(process.argv[2]), '127.0.0.1', () => process.send?.(server.address() ?? {}));
process.on('disconnect', () => process.exit());
