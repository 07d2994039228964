import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { ToolyardError } from '@toolyard/core';

const SCHEME = /^(?:redis|valkey)(s?):$/;
/** An unescaped `?` or `#` in a password makes the start of that password look like the address. */
const REST_OF_PASSWORD = /^[?#][^=]*@/;

/** The URL in the form that the client reads, or `CONFIG_INVALID`. */
export function parseRedisUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const scheme = url && SCHEME.exec(url.protocol);
  if (!url?.host || !scheme || !/^\/?\d*$/.test(url.pathname)) throw invalid();
  if (REST_OF_PASSWORD.test(url.search + url.hash)) throw invalid();
  const switches = ['tls', 'ssl'].map((name) => takeSwitch(url, name));
  url.protocol = scheme[1] || switches.includes(true) ? 'rediss:' : 'redis:';
  url.username = withPercentEscaped(url.username);
  url.password = withPercentEscaped(url.password);
  return url;
}

/** Hosts that route TLS by name need to be sent it, which Node does only when asked. */
export function tlsOptionsOf({ protocol, hostname }: URL): ConnectionOptions | undefined {
  if (protocol !== 'rediss:') return undefined;
  const name = hostname.replace(/^\[|\]$|\.$/g, '');
  return isIP(name) ? {} : { servername: name };
}

/** Removes a switch from the query, where the client would take even "false" for on. */
function takeSwitch({ searchParams }: URL, name: string): boolean {
  const value = searchParams.get(name) ?? '';
  if (/^(true|1|false|0)$/i.test(value)) searchParams.delete(name);
  return /^(true|1)$/i.test(value);
}

/** A `%` that begins no escape stands for itself. */
function withPercentEscaped(part: string): string {
  const escaped = part.replace(/%(?![0-9a-f]{2})/gi, '%25');
  try {
    decodeURIComponent(escaped);
  } catch {
    throw invalid();
  }
  return escaped;
}

function invalid(): ToolyardError {
  return new ToolyardError(
    'CONFIG_INVALID',
    'The Redis URL must have the form redis://[:password@]host[:port][/database], or rediss:// for TLS. Percent-encode special characters in the password.',
  );
}
