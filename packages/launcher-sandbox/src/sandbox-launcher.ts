import {
  type LaunchContext,
  type Launcher,
  type LaunchSpec,
  messageOf,
  type Process,
} from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import { hostLauncher } from '@toolyard/sdk/node';
import { adviceFor, downloadsItself, readAdvice, unseenPaths } from './advice.js';
import { findBubblewrap, ISOLATION } from './availability.js';
import { trace } from './files/trace.js';
import { watchSettings } from './files/watch-settings.js';
import { type Command, layOut } from './layout.js';
import type { NetworkAccess } from './network-access.js';
import type { SandboxLauncherOptions } from './options.js';
import { sandboxedProcess } from './sandboxed-process.js';
import { systemCallFilter } from './system-calls.js';

const loadNetwork = lazyImport(async () => (await import('./network/open-network.js')).openNetwork);

/** Without them, npm tries to reach its registry for over a minute before it fails. */
const OFFLINE = { npm_config_offline: 'true', UV_OFFLINE: '1' };

/** Starts each process in a bubblewrap sandbox of its own, or refuses it where there can be none. */
export function sandboxLauncher(options: SandboxLauncherOptions = {}): Launcher {
  const host = hostLauncher({
    searchPaths: options.searchPaths,
    wrap: (command, spec, context) => wrap(command, spec, context, options),
  });
  return {
    async start(spec, context) {
      // Where there is no sandbox, that matters more than a command that is missing too.
      findBubblewrap(options);
      return host.start(spec, context);
    },
  };
}

async function wrap(
  command: Command,
  spec: LaunchSpec,
  context: LaunchContext,
  options: SandboxLauncherOptions,
) {
  const { sandbox = {} } = context;
  const file = findBubblewrap(options);
  const hosts = typeof sandbox.network === 'object' ? sandbox.network : [];
  const isShared = sandbox.network === true;
  const allowed = { ...sandbox, network: isShared || (hosts.length > 0 && hosts) };
  const { view, env, settings, namesSocket } = await layOut(
    command,
    spec,
    { ...context, sandbox: allowed },
    options,
  );
  const warn = (message: string) => context.log({ level: 'warning', message });
  // A server such as the filesystem one starts all the same, and then finds nothing.
  const paths = spec.fromCall ? [] : command.args.filter((arg) => /^\.|\//.test(arg));
  for (const path of unseenPaths(paths, command, view)) warn(readAdvice(path));

  let started: Process | undefined;
  let exposure: string | undefined;
  const stopWatching = watchSettings(settings, (path) => {
    exposure = `${path} was made or replaced while the sandbox could write to its folder, so the process was ended. If that was not your doing, check the file before Toolyard reads it.`;
    warn(exposure);
    void started?.stop({ force: true });
  });
  let network: NetworkAccess | undefined;
  try {
    if (hosts.length > 0) network = await (await loadNetwork())(hosts, env, context);
  } catch (error) {
    stopWatching();
    throw error;
  }

  const mounts = (network?.mounts ?? [])
    .filter(({ source, target }) => source !== target || !view.shows(target))
    .flatMap(({ source, target }) => ['--ro-bind', source, target]);
  for (const { source, target, writable } of spec.codeMounts ?? [])
    mounts.push(writable ? '--bind' : '--ro-bind', source, trace(target)?.real ?? target);
  const variables = {
    ...(!allowed.network && downloadsItself(command) && OFFLINE),
    ...env,
    ...network?.env,
  };
  // They go through a pipe: arguments can be read by anybody, and as bubblewrap's own variables,
  // one such as LD_PRELOAD would run code outside the sandbox.
  const setVariables = Object.entries(variables).map(
    ([name, value]) => `--setenv\0${name}\0${value}\0`,
  );
  const inputs: (Uint8Array | string)[] = [
    Buffer.from(setVariables.join('')),
    systemCallFilter({ unixSockets: !isShared || namesSocket }),
  ];
  const advise = (output: string) => {
    try {
      const circumstances = { command, spec, sandbox: allowed, view };
      return exposure ?? adviceFor(output, circumstances) ?? network?.advice?.();
    } catch (error) {
      warn(`The sandbox could not look into the failure: ${messageOf(error)}`);
      return undefined;
    }
  };
  return {
    file,
    // The host launcher has made a new session, so there is no terminal. Another would take the
    // program out of the process group, by which it is measured and stopped.
    args: [
      ...['--args', '3', '--seccomp', '4', ...ISOLATION],
      ...(isShared ? [] : ['--unshare-net']),
      ...view.options(mounts, (path) => 2 + inputs.push(path)),
      // Root owns the kernel's settings there, and needs no capability to change them.
      ...(process.geteuid?.() === 0 ? ['--remount-ro', '/proc'] : []),
      ...['--chdir', command.cwd, '--', ...(network?.prefix ?? []), command.file, ...command.args],
    ],
    cwd: '/',
    env: {},
    inputs,
    started(process: Process) {
      started = process;
      if (exposure) void process.stop({ force: true });
      return sandboxedProcess(process, { readsStdout: spec.fromCall ?? false, advise });
    },
    async release() {
      stopWatching();
      await network?.close();
    },
  };
}
