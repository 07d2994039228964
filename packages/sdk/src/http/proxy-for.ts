import { ToolyardError } from '@toolyard/core';
import type { HttpClientOptions } from './http-client.js';

type Environment = HttpClientOptions['environment'];

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Whether the variables name a proxy at all. */
export function namesProxy(environment: Environment): boolean {
  return ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY'].some((name) => variable(name, environment));
}

/** The proxy that the variables choose for a URL, as curl reads them, with its credentials. */
export function proxyFor(url: URL, options: HttpClientOptions): URL | undefined {
  const { environment, proxyLoopback } = options;
  if (!proxyLoopback && LOOPBACK.test(url.hostname)) return undefined;
  const own = `${url.protocol.slice(0, -1).toUpperCase()}_PROXY`;
  const name = [own, 'ALL_PROXY'].find((candidate) => variable(candidate, environment));
  if (!name) return undefined;
  const exceptions = variable('NO_PROXY', environment)
    .toLowerCase()
    .split(/[\s,]+/);
  if (exceptions.some((exception) => matches(url, exception))) return undefined;

  // undici always lets a SOCKS proxy look the name up, which is what `socks5h` asks for.
  const value = variable(name, environment).replace(/^socks(5h)?:(?=\/\/)/i, 'socks5:');
  const address = value.includes('://') ? value : `http://${value}`;
  if (/^(https?|socks5):\/\/[^/]/i.test(address) && URL.canParse(address)) return new URL(address);
  throw new ToolyardError(
    'CONFIG_INVALID',
    `${name} is not the URL of an HTTP or SOCKS5 proxy. Write it like ` +
      `http://proxy.example.com:3128, or add ${url.hostname} to NO_PROXY.`,
  );
}

function variable(name: string, environment: Environment): string {
  return (environment[name.toLowerCase()] || environment[name] || '').trim();
}

function matches(url: URL, exception: string): boolean {
  if (exception === '*') return true;
  if (exception.includes('/')) return isInNetwork(url.hostname, exception);
  if (`[${exception}]` === url.hostname) return true;
  const [, host, port] = /^\*?\.?(.+?)(?::(\d+))?$/.exec(exception) ?? [];
  if (!host) return false;
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  return url.hostname === host || url.hostname.endsWith(`.${host}`);
}

function isInNetwork(hostname: string, network: string): boolean {
  const [base = '', bits] = network.split('/');
  const prefixOf = (address: string) =>
    /^\d+(\.\d+){3}$/.test(address)
      ? Math.floor(
          address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0) /
            2 ** (32 - Number(bits)),
        )
      : Number.NaN;
  return prefixOf(hostname) === prefixOf(base);
}
