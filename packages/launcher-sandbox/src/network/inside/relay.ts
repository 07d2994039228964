// Runs inside the sandbox, beside the server, with none of its variables. It decides nothing: all that
// it passes on is checked by the proxy. Its arguments are the server's process id, the place that
// leads to the proxy, and those of the listed loopback ports. A place is `ADDRESS,PORT`, and then
// `,DESCRIPTOR` if it is open already.
import { once } from 'node:events';
import { closeSync, existsSync, openSync, writeSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { splice } from '../splice.js';
import { connectToProxy, requestTunnel } from './request-tunnel.js';

const WATCH_MS = 1000;
const WATCH_WHILE_STOPPING_MS = 5;

type Serve = (client: Socket, host: string, port: number) => void;

function listen(place: string, serve: Serve): Promise<unknown> {
  const [host = '', port, descriptor] = place.split(',');
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) =>
    serve(client, host, Number(port)),
  );
  // A connection that cannot be accepted, for want of files, must not end the relay.
  server.on('error', () => undefined);
  server.listen(descriptor ? { fd: Number(descriptor) } : { host, port: Number(port) });
  return once(server, 'listening');
}

const forward: Serve = (client, host, port) => {
  client.on('error', () => client.destroy());
  // The host's server may listen on either of the two addresses.
  const target = host === '127.0.0.1' || host === '::1' ? 'localhost' : host;
  const tunnel = requestTunnel(target, port, (error) =>
    error ? client.destroy() : splice(client, tunnel),
  );
};

/** The relay outlasts a signal, since a server that is told to stop may still have something to send. */
function endWith(serverId: string): void {
  const watch = (everyMs: number) =>
    setInterval(() => existsSync(`/proc/${serverId}`) || process.exit(), everyMs);
  let timer = watch(WATCH_MS);
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) {
    process.on(signal, () => {
      clearInterval(timer);
      timer = watch(WATCH_WHILE_STOPPING_MS);
    });
  }
}

async function main([serverId = '', proxy = '', ...loopback]: string[]): Promise<void> {
  endWith(serverId);
  // The first connection tells the host that the socket is mounted.
  const first = connectToProxy();
  await Promise.all([
    once(first, 'connect'),
    listen(proxy, (client) => splice(client, connectToProxy())),
    // There may be no IPv6, and a port below 1024 is reached only through the proxy.
    Promise.allSettled(loopback.map((place) => listen(place, forward))),
  ]);
  first.destroy();
}

// A shell that waits for the relay reads its output to the end.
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
