import { connect, type Socket } from 'node:net';
import { domainToASCII } from 'node:url';
import { ESTABLISHED } from '../established.js';
import { SOCKET_PATH } from './paths.js';

/** Connects to the proxy. */
export function connectToProxy(): Socket {
  return connect({ path: SOCKET_PATH, allowHalfOpen: true });
}

/** Asks the proxy for a connection. `done` is called once, with the proxy's reason if it makes none. */
export function requestTunnel(host: string, port: number, done: (error?: Error) => void): Socket {
  const authority = host.includes(':') ? `[${host}]` : domainToASCII(host);
  const socket = connectToProxy();
  let received = Buffer.alloc(0);
  const onData = (chunk: Buffer) => {
    received = Buffer.concat([received, chunk]);
    if (received.toString('latin1', 0, ESTABLISHED.length) !== ESTABLISHED) return;
    socket.off('data', onData).off('close', onClose).off('end', destroy).pause();
    socket.unshift(received.subarray(ESTABLISHED.length));
    done();
  };
  const onClose = () => {
    const reason = received.toString().split('\r\n\r\n')[1]?.trim();
    const error = new Error(reason || "The sandbox's proxy closed the connection.");
    done(Object.assign(error, { code: 'ECONNREFUSED', syscall: 'connect', address: host, port }));
  };
  const destroy = () => socket.destroy();
  socket.on('data', onData).on('close', onClose).on('end', destroy).on('error', destroy);
  socket.write(`CONNECT ${authority}:${port} HTTP/1.1\r\n\r\n`);
  return socket;
}
