import { isIP } from 'node:net';

/** Where a connection is to go. */
export interface Destination {
  /** In the form that `canonicalHost` gives. */
  host: string;
  port: number;
}

const NAME = /^(?=.{1,253}$)[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*$/;
const HOST_AND_PORT = /^(\[[^\]]*\]|[^:]*)(?::([^:]*))?$/;
const MAPPED_IPV4 = /^::ffff:([0-9a-f]{1,4}):([0-9a-f]{1,4})$/;

/**
 * The one spelling of a host in which hosts are compared, looked up and shown: a name in lower-case
 * ASCII with no final dot, or an address with no brackets. `undefined` if the text is no host.
 */
export function canonicalHost(text: string): string | undefined {
  const written = isIP(text) === 6 ? `[${text}]` : text;
  // The URL parser would skip these, or take them for the end of the host.
  if (!/^(\[[0-9a-f:.]+\]|[^\p{Cc}\s/\\?#@:%]+)$/iu.test(written)) return undefined;
  if (!URL.canParse(`http://${written}`)) return undefined;
  const host = new URL(`http://${written}`).hostname.replace(/^\[|[\].]$/g, '');
  const [, high, low] = MAPPED_IPV4.exec(host) ?? [];
  if (high && low) return ipv4Of(high, low);
  return isIP(host) || NAME.test(host) ? host : undefined;
}

/** The IPv4 address that two groups of an IPv6 address hold. */
export function ipv4Of(...groups: [high: string, low: string]): string {
  return groups
    .map((group) => Number.parseInt(group || '0', 16))
    .flatMap((value) => [value >> 8, value & 255])
    .join('.');
}

/** Cuts `host:port` in two, as written. An IPv6 address needs brackets only ahead of a port. */
export function splitPort(text: string): [host: string, port: string | undefined] {
  const [, host = text, port] = HOST_AND_PORT.exec(text) ?? [];
  return [host, port];
}

/** The number of a TCP port, if the text is one. */
export function portOf(text: string): number | undefined {
  return /^[1-9]\d{0,4}$/.test(text) && Number(text) <= 65_535 ? Number(text) : undefined;
}

/** Reads `host:port`. `undefined` if either is malformed, or the port is missing with no default. */
export function parseDestination(text: string, defaultPort?: number): Destination | undefined {
  const [writtenHost, writtenPort] = splitPort(text);
  const host = canonicalHost(writtenHost);
  const port = writtenPort === undefined ? defaultPort : portOf(writtenPort);
  return host && port ? { host, port } : undefined;
}

/** `host:port` as a URL or a config has it, or the host alone. */
export function authorityOf(host: string, port?: number): string {
  const shown = host.includes(':') ? `[${host}]` : host;
  return port === undefined ? shown : `${shown}:${port}`;
}
