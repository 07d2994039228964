import type { ConnectContext } from '@toolyard/core';

/** The proxy variables of an extension. Its own, in either case, hides both cases of the host's. */
export function proxyVariables(context: ConnectContext): Record<string, string | undefined> {
  const entries = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY'].flatMap((upper) => {
    const names = [upper, upper.toLowerCase()];
    const isOwn = names.some((name) => Object.hasOwn(context.env, name));
    return names.map((name) => [name, isOwn ? context.env[name] : context.expand(`\${${name}:-}`)]);
  });
  return Object.fromEntries(entries);
}
