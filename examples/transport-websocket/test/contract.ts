import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { test } from 'node:test';
import { contractServer, testTransport } from '@toolyard/sdk/testing';
import { WebSocketServer } from 'ws';
import websocket from '../src/index.js';

testTransport(test, async () => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (socket) => {
    const receive = contractServer({
      send: (message) => socket.send(JSON.stringify(message)),
      crash: () => socket.terminate(),
    });
    socket.on('message', (data) => receive(JSON.parse(String(data))));
  });
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    transport: websocket(),
    config: { type: 'websocket', name: 'subject', uri: `ws://127.0.0.1:${port}` },
    running: () => server.clients.size,
    dispose() {
      for (const socket of server.clients) socket.terminate();
      server.close();
    },
  };
});
