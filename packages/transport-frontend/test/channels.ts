import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocket, WebSocketServer } from 'ws';
import type { AttachOptions, Channel, FrontendBridge } from '../src/index.js';

/** Opens real channels whose host end is attached to a bridge. */
export interface Channels {
  open(options?: AttachOptions): { channel: Channel; cut(): void };
  close(): void;
}

export async function ports(bridge: FrontendBridge): Promise<Channels> {
  const opened: MessagePort[] = [];
  return {
    open(options) {
      const { port1, port2 } = new MessageChannel();
      bridge.attach(port1, options);
      opened.push(port2);
      return { channel: port2, cut: () => port2.close() };
    },
    close() {
      for (const port of opened) port.close();
    },
  };
}

export async function sockets(bridge: FrontendBridge): Promise<Channels> {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  const attachments: (AttachOptions | undefined)[] = [];
  server.on('connection', (socket, { url }) =>
    bridge.attach(socket, attachments[Number(url?.slice(1))]),
  );
  await once(server, 'listening');
  return {
    open(options) {
      const path = attachments.push(options) - 1;
      const socket = new WebSocket(
        `ws://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`,
      );
      return { channel: socket, cut: () => socket.terminate() };
    },
    close() {
      for (const socket of server.clients) socket.terminate();
      server.close();
    },
  };
}
