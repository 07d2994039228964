import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** The path that a request may have, or why it is refused. */
export type Admission = { path: string } | { status: number; reason: string };

/**
 * Checks Host, Origin and the token, which is the query's `token` or the path's first segment.
 * No cookie carries it, since a browser would send that to every other port of this machine too.
 * A public path needs no token.
 */
export function admit(
  request: IncomingMessage,
  token: string,
  isPublic: (path: string) => boolean = () => false,
): Admission {
  const { host = '', origin } = request.headers;
  const [, port = '80'] = /^(?:127\.0\.0\.1|localhost)(?::(\d+))?$/i.exec(host) ?? ['', ''];
  if (Number(port) !== request.socket.localPort) {
    return { status: 403, reason: 'The playground answers only as 127.0.0.1 or localhost.' };
  }
  if (origin !== undefined && origin !== `http://${host}`) {
    return { status: 403, reason: 'The playground answers only its own page.' };
  }
  const [path = '', query = ''] = (request.url ?? '').split('?');
  if (isPublic(path)) return { path };
  if (isSame(new URLSearchParams(query).get('token') ?? '', token)) return { path };
  const [, first = '', ...rest] = path.split('/');
  if (isSame(first, token)) return { path: `/${rest.join('/')}` };
  return {
    status: 401,
    reason: 'The token is missing or old. Open the address that the playground printed.',
  };
}

function isSame(given: string, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(token));
}
