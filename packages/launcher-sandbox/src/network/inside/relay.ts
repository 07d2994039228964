// Runs inside the sandbox, beside the server, and ends with it. It decides nothing: all that it
// passes on is checked by the proxy. Arguments: the proxy's port, then each listed loopback address
// and its port.
import { once } from 'node:events';
import { closeSync, openSync, writeSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { splice } from '../splice.js';
import { connectToProxy, requestTunnel } from './request-tunnel.js';

function listen(host: string, port: number, serve: (client: Socket) => void): Promise<unknown> {
  const server = createServer({ allowHalfOpen: true, noDelay: true }, serve);
  // A connection that cannot be accepted, for want of files, must not end the relay.
  server.on('error', () => undefined);
  return once(server.listen(port, host), 'listening');
}

function forward(host: string, port: number): Promise<unknown> {
  // The host's server may listen on either of the two addresses.
  const target = host === '127.0.0.1' || host === '::1' ? 'localhost' : host;
  return listen(host, port, (client) => {
    client.on('error', () => client.destroy());
    const tunnel = requestTunnel(target, port, (error) =>
      error ? client.destroy() : splice(client, tunnel),
    );
  });
}

async function main([proxyPort, ...loopback]: string[]): Promise<void> {
  // A server that is told to stop may still have something to send.
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => undefined);
  const forwards = loopback.flatMap((host, index) =>
    index % 2 === 0 ? [forward(host, Number(loopback[index + 1]))] : [],
  );
  // The first connection tells the host that the socket is mounted.
  const first = connectToProxy();
  await Promise.all([
    once(first, 'connect'),
    listen('127.0.0.1', Number(proxyPort), (client) => splice(client, connectToProxy())),
    // There may be no IPv6, and a port below 1024 is reached only through the proxy.
    Promise.allSettled(forwards),
  ]);
  first.destroy();
}

// The shell that waits for the relay reads its output to the end.
main(process.argv.slice(2)).then(
  () => {
    writeSync(1, 'ready');
    for (const descriptor of [1, 2]) {
      closeSync(descriptor);
      // Or a connection would get this number, which Node never closes.
      openSync('/dev/null', 'w');
    }
  },
  (error) => {
    writeSync(1, String(error));
    process.exit(1);
  },
);
