import { type ConnectContext, ToolyardError } from '@toolyard/core';
import { basicCredentials } from '../endpoint.js';

type Variables = Pick<ConnectContext, 'env' | 'expand' | 'conceal'>;

/** The proxy that the variables choose for a URL, as curl reads them, with its credentials. */
export function proxyFor(
  url: URL,
  context: Variables,
): { uri: string; token?: string } | undefined {
  const own = `${url.protocol.slice(0, -1).toUpperCase()}_PROXY`;
  const name = [own, 'ALL_PROXY'].find((candidate) => variable(candidate, context));
  if (!name) return undefined;
  const exceptions = variable('NO_PROXY', context)
    .toLowerCase()
    .split(/[\s,]+/);
  if (exceptions.some((exception) => matches(url, exception))) return undefined;

  const value = variable(name, context);
  const address = value.includes('://') ? value : `http://${value}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `${name} is not the URL of an HTTP proxy. Write it like http://proxy.example.com:3128, ` +
        `or add ${url.hostname} to NO_PROXY.`,
    );
  }
  const proxy = new URL(address);
  if (!proxy.username && !proxy.password) return { uri: proxy.origin };
  return { uri: proxy.origin, token: `Basic ${basicCredentials(proxy, context)}` };
}

function variable(name: string, context: Variables): string {
  const lower = name.toLowerCase();
  const ofHost = () => context.expand(`\${${lower}:-}`) || context.expand(`\${${name}:-}`);
  return (context.env[lower] ?? context.env[name] ?? ofHost()).trim();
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
