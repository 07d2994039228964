// Loaded into every Node of the sandbox. Node's clients read no proxy variables, or only some do, but
// all of them connect through `Socket.prototype.connect`. A connection to another machine is led from
// there to a listener of this process that serves only it, and on through the proxy. So the socket
// stays an ordinary one, on which TLS, HTTP/2 and the rest work unchanged.
import { type EventEmitter, errorMonitor } from 'node:events';
import {
  createServer,
  isIP,
  type LookupFunction,
  Socket,
  type TcpSocketConnectOpts,
} from 'node:net';
import { splice } from '../splice.js';
import { requestTunnel } from './request-tunnel.js';

const LOOPBACK = /^(localhost\.?|127(\.\d+){3}|0\.0\.0\.0|::1?|::ffff:127(\.\d+){3})$/i;
/** Nothing in the sandbox may listen below this port. */
const FIRST_OPEN_PORT = 1024;

type Options = Partial<TcpSocketConnectOpts> & { path?: unknown };

const connect = Socket.prototype.connect;

Socket.prototype.connect = function (this: Socket, ...given: unknown[]): Socket {
  // `net.connect` passes its arguments as one array.
  const args: unknown[] = Array.isArray(given[0]) ? given[0] : given;
  const options = optionsOf(args);
  const host = options.host || 'localhost';
  const port = Number(options.port);
  const isTcp = !options.path && typeof host === 'string' && port > 0 && port <= 65_535;
  if (!isTcp) return Reflect.apply(connect, this, given);
  if (LOOPBACK.test(host) && port >= FIRST_OPEN_PORT) {
    reportIfRefused(this, host, port);
    return Reflect.apply(connect, this, given);
  }
  const listener = args.find((arg) => typeof arg === 'function');
  return Reflect.apply(connect, this, [{ ...options, ...detour(this, host, port) }, listener]);
};

function optionsOf([first, second]: unknown[]): Options {
  if (typeof first === 'object' && first !== null) return first;
  return { port: Number(first), ...(typeof second === 'string' ? { host: second } : {}) };
}

/** If nothing in the sandbox has a loopback port, the host's was meant. The proxy logs its refusal. */
function reportIfRefused(socket: EventEmitter, host: string, port: number): void {
  socket.once(errorMonitor, (error: NodeJS.ErrnoException) => {
    if (error.code !== 'ECONNREFUSED') return;
    const tunnel = requestTunnel(host, port, () => tunnel.destroy());
  });
}

/** The options that lead `socket` through the proxy. Its lookup takes as long as the tunnel does. */
function detour(socket: Socket, host: string, port: number) {
  let tunnel: Socket | undefined;
  let accepted: Socket | undefined;
  const entrance = createServer({ allowHalfOpen: true, noDelay: true }, (connection) => {
    entrance.close();
    if (!tunnel) return void connection.destroy();
    // Only the program's own socket decides whether the process stays.
    accepted = connection.unref();
    splice(accepted, tunnel.unref());
  });
  // With no address to look up, the port is known at once.
  entrance.on('error', (error) => socket.destroy(error)).listen({ port: 0, exclusive: true });
  const address = entrance.unref().address();
  socket.once('close', () => {
    entrance.close();
    if (accepted) accepted.ref().end();
    else tunnel?.destroy();
  });
  const lookup: LookupFunction = (_name, _options, done) => {
    tunnel = requestTunnel(host, port, (error) => done(error ?? null, '127.0.0.1', 4));
  };
  return {
    // Node looks up no address.
    host: isIP(host) ? 'localhost' : host,
    port: typeof address === 'object' ? (address?.port ?? 0) : 0,
    family: 4,
    autoSelectFamily: false,
    localAddress: undefined,
    lookup,
  };
}
