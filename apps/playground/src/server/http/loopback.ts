import { once } from 'node:events';
import type { Server } from 'node:http';
import { messageOf } from '@toolyard/core';

/** Listens on 127.0.0.1 alone, and gives the port. */
export async function bindLoopback(server: Server, port: number): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((cause) => {
    const mend = 'Choose another with --port, or leave it out to take a free one.';
    throw new Error(`Port ${port} cannot be used (${messageOf(cause)}). ${mend}`, { cause });
  });
  const address = server.address();
  return typeof address === 'object' && address ? address.port : port;
}

/** Stops listening and drops every connection. */
export async function closeServer(server: Server): Promise<void> {
  server.close().closeAllConnections();
  await once(server, 'close');
}
