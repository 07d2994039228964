import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { complain, readKey, type UserMessage, userSession } from './user-session.js';

const [folder = ''] = process.argv.slice(2);
const sessions = new Map<unknown, { key?: string; receive: ReturnType<typeof userSession> }>();

// A socket that the server closed just as it was used again would fail a healthy caller.
const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
  const { authorization: key, cookie } = request.headers;
  const { mark, bad } = readKey(key);
  let id = request.headers['mcp-session-id'];
  if (bad) return response.writeHead(401).end(`${mark} may not use ${key}`);
  if (cookie && cookie !== `user=${mark}`)
    complain(folder, 'crossing', `the cookie ${cookie} came with ${mark}'s key`);
  const message: UserMessage | undefined = await text(request)
    .then(JSON.parse)
    .catch(() => undefined);
  if (message?.method === 'initialize') {
    const opened = randomUUID();
    sessions.set(opened, { key, receive: userSession(folder, key, () => sessions.delete(opened)) });
    id = opened;
  }
  const session = sessions.get(id);
  if (!session) return response.writeHead(id ? 404 : 400).end();
  if (session.key !== key)
    complain(folder, 'crossing', `a session of ${session.key} was used with ${key}`);
  if (request.method === 'DELETE') sessions.delete(id);
  response.writeHead(message && message.id === undefined ? 202 : 200, {
    'content-type': 'text/event-stream',
    'mcp-session-id': id,
    'set-cookie': `user=${mark}`,
  });
  if (request.method === 'GET') return response.write(': open\n\n');
  if (!message) return response.end();
  await session.receive(message, (sent) => response.write(`data: ${JSON.stringify(sent)}\n\n`));
  return message.params?.arguments?.mode === 'crash' ? response.destroy() : response.end();
});

server.listen(0, '127.0.0.1', () => process.send?.(server.address() ?? {}));
process.on('disconnect', () => process.exit());
