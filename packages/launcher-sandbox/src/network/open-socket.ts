import { once } from 'node:events';
import { connect, isIP, type Socket, type TcpNetConnectOpts } from 'node:net';

/** The time for each address but the last. Node's 250 ms is too short for a distant server. */
const ATTEMPT_MS = 2000;
const KEEP_ALIVE_MS = 60_000;

/** A TCP connection that lasts until the signal aborts. */
export function open(options: TcpNetConnectOpts, signal: AbortSignal): Promise<Socket> {
  signal.throwIfAborted();
  const socket = connect({
    ...options,
    allowHalfOpen: true,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: KEEP_ALIVE_MS,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: ATTEMPT_MS,
  });
  return untilReady(socket, 'connect', signal);
}

/** TLS over a connection, checked against the certificates that the host trusts. */
export async function secure(socket: Socket, host: string, signal: AbortSignal): Promise<Socket> {
  const tls = await import('node:tls');
  signal.throwIfAborted();
  const secured = tls.connect({ socket, host, ...(isIP(host) ? {} : { servername: host }) });
  return untilReady(secured, 'secureConnect', signal);
}

async function untilReady(socket: Socket, event: string, signal: AbortSignal): Promise<Socket> {
  signal.addEventListener('abort', () => socket.destroy());
  // Whoever has the socket learns of a failure when it closes.
  socket.on('error', () => socket.destroy());
  await once(socket, event, { signal });
  return socket;
}
