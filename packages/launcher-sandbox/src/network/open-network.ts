import { mkdtemp, rmdir, unlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type LaunchContext, ToolyardError } from '@toolyard/core';
import { notInBundle } from '@toolyard/sdk';
import { hasCode } from '@toolyard/sdk/node';
import type { NetworkAccess } from '../network-access.js';
import { AllowList } from './allow-list.js';
import { PRELOAD_PATH, RELAY_PATH, SOCKET_PATH } from './inside/paths.js';
import { startProxy } from './proxy.js';
import { ownProxyNames, proxyVariables } from './proxy-variables.js';
import { relayPrefix } from './relay-prefix.js';

/** The path of a socket has at most 107 bytes, of which ours take 35. */
const LONGEST_TMPDIR = 70;

/** Starts the proxy for one process, and says what its sandbox needs in order to reach it. */
export async function openNetwork(
  hosts: readonly string[],
  env: Readonly<Record<string, string>>,
  context: Pick<LaunchContext, 'log'>,
): Promise<NetworkAccess> {
  const list = new AllowList(hosts);
  const programs = relayPrograms();
  const warn = (message: string) => context.log({ level: 'warning', message });
  for (const name of ownProxyNames(env, process.env)) {
    warn(`The entry's ${name} is not used under sandbox.network. Set it for Toolyard instead.`);
  }

  const parent = Buffer.byteLength(tmpdir()) > LONGEST_TMPDIR ? '/tmp' : tmpdir();
  const folder = await mkdtemp(join(parent, 'toolyard-network-'));
  const socket = join(folder, 'proxy.sock');
  const unlessGone = (error: unknown) => {
    if (!hasCode(error, 'ENOENT'))
      warn(`The folder of the sandbox's proxy could not be removed: ${error}`);
  };
  // `rm` would look at the socket, after which Node's module loader follows no links for a while.
  const removeFolder = async () => {
    await unlink(socket).catch(unlessGone);
    await rmdir(folder).catch(unlessGone);
  };
  let lastWarning: string | undefined;
  const proxy = await startProxy(socket, {
    list,
    environment: process.env,
    warn(message) {
      lastWarning = message;
      warn(message);
    },
  }).catch(async (error) => {
    await removeFolder();
    throw error;
  });
  // Once it is mounted, the socket needs no name on the host. Without one, no other sandbox can come
  // upon it, and a host that is killed leaves nothing behind.
  void proxy.reached.then(removeFolder);

  const relay = relayPrefix(list.loopback(), Object.keys(env));
  return {
    mounts: [...programs, { source: socket, target: SOCKET_PATH }],
    env: { ...proxyVariables(relay.proxyUrl, env, process.env), ...relay.env },
    prefix: relay.prefix,
    advice: () => lastWarning,
    async close() {
      await proxy.close();
      await removeFolder();
    },
  };
}

/** The files that a sandbox needs in order to run the relay. */
function relayPrograms(): NetworkAccess['mounts'] {
  if (process.versions.bun) {
    const message =
      'A list of hosts in sandbox.network needs Node. Run Toolyard on Node, or set network to true or false.';
    throw new ToolyardError('CONFIG_INVALID', message);
  }
  try {
    const require = createRequire(import.meta.url);
    return [
      { source: require.resolve(/* webpackIgnore: true */ '#relay'), target: RELAY_PATH },
      { source: require.resolve(/* webpackIgnore: true */ '#preload'), target: PRELOAD_PATH },
      { source: process.execPath, target: process.execPath },
    ];
  } catch (cause) {
    throw notInBundle('A list of hosts in sandbox.network', '@toolyard/launcher-sandbox', cause);
  }
}
