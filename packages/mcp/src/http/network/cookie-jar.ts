/*! The build includes set-cookie-parser. Copyright (c) 2015 Nathan Friedly, MIT License. */
import { type Cookie, parseString } from 'set-cookie-parser';

const MAX_COOKIES = 50;
const MAX_COOKIE_CHARS = 4096;
/** Many servers refuse a request whose headers pass 16 KiB. */
const MAX_CHARS = 12 * 1024;
const SENDABLE = /^[\x20-\x7e\x80-\xff]+$/;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

interface Kept {
  origin: string;
  path: string;
  name: string;
  pair: string;
  expiresAt: number;
}

/** A bounded set of cookies. Unlike a browser's, each goes back only to the origin that set it. */
export class CookieJar {
  /** The least recently set is first. */
  #kept: Kept[] = [];

  get isEmpty(): boolean {
    return this.#kept.length === 0;
  }

  /** Takes one `Set-Cookie` header, and gives the value if it is kept. */
  set(header: string, url: URL): string | undefined {
    const cookie = parseString(header, { decodeValues: false, silent: true });
    if (!cookie?.name || !mayComeFrom(cookie, url)) return undefined;
    const { name, value, maxAge, expires } = cookie;
    const pair = `${name}=${value}`;
    if (pair.length > MAX_COOKIE_CHARS || !SENDABLE.test(pair)) return undefined;
    const { origin, pathname } = url;
    const path = cookie.path?.startsWith('/') ? cookie.path : folderOf(pathname);
    const now = Date.now();
    const expiresAt = maxAge === undefined ? (expires?.getTime() ?? Infinity) : now + maxAge * 1000;
    this.#kept = this.#kept
      .filter((old) => old.name !== name || old.path !== path || old.origin !== origin)
      .concat({ origin, path, name, pair, expiresAt })
      .filter((kept) => kept.expiresAt > now);
    const chars = () => this.#kept.reduce((sum, kept) => sum + kept.pair.length, 0);
    while (this.#kept.length > MAX_COOKIES || chars() > MAX_CHARS) this.#kept.shift();
    return expiresAt > now ? value : undefined;
  }

  /** The `Cookie` header for a request. A cookie that is in the `given` one keeps its value. */
  header(url: URL, given: string | null, only?: RegExp): string {
    const taken = given?.split(';').map((pair) => pair.split('=')[0]?.trim()) ?? [];
    const now = Date.now();
    const pairs = this.#kept
      .filter(({ origin, path }) => origin === url.origin && isWithin(url.pathname, path))
      .filter(({ name, expiresAt }) => expiresAt > now && !taken.includes(name))
      .filter(({ name }) => only?.test(name) ?? true)
      .sort((one, other) => other.path.length - one.path.length)
      .map(({ pair }) => pair);
    return [...(given ? [given.replace(/;\s*$/, '')] : []), ...pairs].join('; ');
  }
}

function mayComeFrom({ secure, domain }: Cookie, { protocol, hostname }: URL): boolean {
  if (secure && protocol !== 'https:' && !LOOPBACK.test(hostname)) return false;
  return !domain || `.${hostname}`.endsWith(domain.toLowerCase().replace(/^\.?/, '.'));
}

function folderOf(pathname: string): string {
  return pathname.slice(0, pathname.lastIndexOf('/')) || '/';
}

function isWithin(pathname: string, path: string): boolean {
  return pathname === path || pathname.startsWith(path.endsWith('/') ? path : `${path}/`);
}
