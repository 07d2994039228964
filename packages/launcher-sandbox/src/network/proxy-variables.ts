import { isLoopbackHost } from './address-scope.js';
import { canonicalHost, splitPort } from './destination.js';
import { PRELOAD_PATH } from './inside/paths.js';

type Variables = Readonly<Record<string, string | undefined>>;

/** Python reads these in any case. */
const NAMES_PROXY = /^(http|https|all)_proxy$/i;
const NAMES_EXCEPTIONS = /^no_proxy$/i;
const USUAL_NAMES = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((it) => [
  it,
  it.toLowerCase(),
]);

/**
 * What to lay over a server's variables so that its clients use the proxy at `url`. Any other proxy
 * is out of its reach, and the address of the host's may hold a password.
 */
export function proxyVariables(
  url: string,
  env: Variables,
  host: Variables,
): Record<string, string> {
  const laid: Record<string, string> = {
    NODE_OPTIONS: `--require ${PRELOAD_PATH} ${env.NODE_OPTIONS ?? ''}`.trim(),
  };
  // An exception is of use only for a server inside the sandbox, which only the entry can know of.
  const exceptions = ownNames(NAMES_EXCEPTIONS, env, host)
    .flatMap((name) => env[name]?.split(/[\s,]+/) ?? [])
    .filter((exception) => isLoopbackHost(canonicalHost(splitPort(exception)[0]) ?? ''));
  for (const name of [...USUAL_NAMES, ...Object.keys(env)]) {
    if (NAMES_PROXY.test(name)) laid[name] = url;
    if (NAMES_EXCEPTIONS.test(name)) laid[name] = [...new Set(exceptions)].join(',');
  }
  return laid;
}

/** The variables by which an entry names a proxy of its own. */
export function ownProxyNames(env: Variables, host: Variables): string[] {
  return ownNames(NAMES_PROXY, env, host);
}

function ownNames(pattern: RegExp, env: Variables, host: Variables): string[] {
  return Object.keys(env).filter(
    (name) => pattern.test(name) && env[name] && env[name] !== host[name],
  );
}
