import { existsSync } from 'node:fs';
import type { Destination } from './destination.js';
import { RELAY_PATH } from './inside/paths.js';

/** Below the ports that the system hands out, and not one that servers favour. */
const PROXY_PORT = 31_280;
const BASH = '/bin/bash';

/**
 * A command that starts the relay, waits until it listens, and then becomes the command that follows
 * it. So the server has the streams, signals and exit code to itself, and the relay is not its child.
 */
export function relayPrefix(loopback: readonly Destination[], variables: readonly string[]) {
  let port = PROXY_PORT;
  while (loopback.some((listed) => listed.port === port)) port++;
  // Only addresses and numbers go into the script.
  const args = [port, ...loopback.flatMap((listed) => [listed.host, listed.port])].join(' ');
  // With no variables the relay has no secret, and reads no certificates or options of the server's.
  const relay = `/usr/bin/env -i ELECTRON_RUN_AS_NODE=1 "$1" --no-warnings ${RELAY_PATH} ${args}`;
  const script = [
    `(said=$(exec ${relay} </dev/null 2>&1 &)`,
    'case $said in *ready) exit; esac',
    `printf 'The relay for sandbox.network did not start: %s\\n' "$said" >&2; exit 1) || exit`,
    'shift; exec "$@"',
  ].join('; ');
  // Dash drops a variable whose name it could not use itself, such as `api-key`.
  const needsBash = variables.some((name) => !/^[A-Za-z_]\w*$/.test(name)) && existsSync(BASH);
  const shell = needsBash ? [BASH, '--norc', '-p'] : ['/bin/sh'];
  return {
    proxyUrl: `http://127.0.0.1:${port}`,
    prefix: [...shell, '-c', script, 'sh', process.execPath],
  };
}
