import { once } from 'node:events';
import { isIP, type Socket } from 'node:net';
import { basicCredentials } from '@toolyard/sdk/http';
import { authorityOf, type Destination } from './destination.js';
import { NotConnected } from './not-connected.js';

const MAX_HEAD_BYTES = 16 * 1024;

/** The value of `Proxy-Authorization` for the host's own proxy, if its URL has a login. */
export function authorizationFor(proxy: URL): string | undefined {
  return proxy.username || proxy.password ? `Basic ${basicCredentials(proxy)}` : undefined;
}

/** The failure for a status of the host's own proxy. Nothing else of its answer is passed on. */
export function refusedUpstream(status: number): NotConnected {
  const reason = status === 407 ? 'refused its login' : `answered with status ${status}`;
  return new NotConnected(502, `Toolyard's own proxy ${reason}`);
}

/** Asks the host's own proxy, to which `socket` leads, to connect it to the destination. */
export function openTunnel(socket: Socket, proxy: URL, to: Destination): Promise<void> {
  return (proxy.protocol === 'socks5:' ? socksTunnel : httpTunnel)(socket, proxy, to);
}

async function httpTunnel(socket: Socket, proxy: URL, to: Destination): Promise<void> {
  const authority = authorityOf(to.host, to.port);
  const authorization = authorizationFor(proxy);
  const login = authorization ? `Proxy-Authorization: ${authorization}\r\n` : '';
  socket.write(`CONNECT ${authority} HTTP/1.1\r\nHost: ${authority}\r\n${login}\r\n`);
  // Byte by byte, since what follows the head belongs to the tunnel.
  let head = '';
  while (!/\n\r?\n$/.test(head.slice(-3))) {
    if (head.length >= MAX_HEAD_BYTES) throw unreadable();
    head += (await take(socket, 1)).toString('latin1');
  }
  const status = Number(/^HTTP\/1\.[01] (\d{3})/.exec(head)?.[1]);
  if (Number.isNaN(status)) throw unreadable();
  if (status < 200 || status > 299) throw refusedUpstream(status);
}

/** RFC 1928, with the login of RFC 1929. */
async function socksTunnel(socket: Socket, proxy: URL, to: Destination): Promise<void> {
  const counted = (text: string) => [text.length, ...Buffer.from(text, 'latin1')];
  const ask = (bytes: number[], answerBytes: number) => {
    socket.write(Buffer.from(bytes));
    return take(socket, answerBytes);
  };
  const [version, method] = await ask(authorizationFor(proxy) ? [5, 2, 0, 2] : [5, 1, 0], 2);
  if (version !== 5) throw unreadable();
  if (method === 2) {
    const [user = '', ...password] = atob(basicCredentials(proxy)).split(':');
    const [, failed] = await ask([1, ...counted(user), ...counted(password.join(':'))], 2);
    if (failed) throw refusedUpstream(407);
  } else if (method !== 0) throw refusedUpstream(407);

  const host =
    isIP(to.host) === 4 ? [1, ...to.host.split('.').map(Number)] : [3, ...counted(to.host)];
  const [, failure, , type] = await ask([5, 1, 0, ...host, to.port >> 8, to.port & 255], 4);
  if (failure) throw new NotConnected(502, `Toolyard's own proxy answered with error ${failure}`);
  const addressBytes = type === 3 ? (await take(socket, 1)).readUInt8() : type === 4 ? 16 : 4;
  await take(socket, addressBytes + 2);
}

async function take(socket: Socket, bytes: number): Promise<Buffer> {
  for (;;) {
    const chunk: Buffer | null = socket.read(bytes);
    if (chunk?.length === bytes) return chunk;
    if (chunk || socket.destroyed || socket.readableEnded) throw unreadable();
    const done = new AbortController();
    const events = ['readable', 'end', 'close'].map((it) =>
      once(socket, it, { signal: done.signal }),
    );
    await Promise.race(events).finally(() => done.abort());
  }
}

function unreadable(): NotConnected {
  return new NotConnected(502, "Toolyard's own proxy gave no answer that could be read");
}
