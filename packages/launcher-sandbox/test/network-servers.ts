import dns from 'node:dns/promises';
import { once } from 'node:events';
import type { AddressInfo, Server, Socket } from 'node:net';
import { onTestFinished, vi } from 'vitest';

/** Listens on a loopback port until the test ends. `sockets` are the open connections. */
export async function listen(server: Server) {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(
      socket.on('close', () => sockets.delete(socket)).on('error', () => socket.destroy()),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { port: (server.address() as AddressInfo).port, sockets };
}

/** Stands in for the system's resolver until the test ends. It gives every name 127.0.0.1. */
export function injectResolver() {
  const resolve = vi.fn(async (_name: string) => [{ address: '127.0.0.1', family: 4 }]);
  const spy = vi
    .spyOn(dns, 'lookup')
    .mockImplementation(((name: string) => resolve(name)) as never);
  onTestFinished(() => spy.mockRestore());
  return resolve;
}
