import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';

/** One request, on a socket of its own. */
export async function ask(url: string, method: string, params: object): Promise<object> {
  const socket = new WebSocket(url);
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'request', id: 1, method, params }));
  return new Promise((resolve) =>
    socket.on('message', (data) => {
      const message = JSON.parse(String(data));
      if (message.id === 1 && message.type !== 'event') resolve(message);
    }),
  );
}
