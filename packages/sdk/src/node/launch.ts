import { type ConnectContext, type LaunchSpec, type Process, ToolyardError } from '@toolyard/core';
import { expandSandbox } from './expand-sandbox.js';
import { hostLauncher } from './host/host-launcher.js';

// Shared so that one watchdog serves the whole host. It holds nothing while no process runs.
const defaultLauncher = hostLauncher();

/**
 * Starts a process for an extension: through the launch guards, then the chosen launcher. It is
 * stopped when the connection ends, if it has not ended before.
 */
export async function launch(spec: LaunchSpec, context: ConnectContext): Promise<Process> {
  const starting = start(spec, context);
  // Deferred ahead of the start, so that a connection which ends meanwhile waits for the process.
  const withdraw = context.defer(() =>
    starting.then(
      (started) => started.stop(),
      () => undefined, // The caller of `launch` gets this failure.
    ),
  );
  try {
    const started = await starting;
    if (context.signal.aborted) {
      await started.stop({ force: true });
      context.signal.throwIfAborted();
    }
    started.exited
      .then(() => started.stop())
      .then(withdraw, (error) => context.warn(`A process could not be cleaned up: ${error}`));
    return started;
  } catch (error) {
    withdraw();
    throw error;
  }
}

async function start(spec: LaunchSpec, context: ConnectContext): Promise<Process> {
  const { extension, workingDirectory, signal, container, launcher } = context;
  if (container && !launcher) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'It is to run in a container, but the manager has no container launcher. Give it `launchers.container`.',
    );
  }
  if (context.sandbox !== undefined && !launcher) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'It is to run in a sandbox, but the manager has no sandbox launcher. Give it `launchers.sandbox`.',
    );
  }
  const sandbox = context.sandbox === undefined ? undefined : expandSandbox(context);
  signal.throwIfAborted();
  const allowed = await context.guardLaunch(spec);
  signal.throwIfAborted();
  const started = await (launcher ?? defaultLauncher).start(allowed, {
    extension,
    workingDirectory,
    signal,
    container,
    ...(sandbox && { sandbox }),
    log: (entry) => context.log(entry),
  });
  return allowed.advice ? withAdvice(started, allowed.advice) : started;
}

/** The same process, with these sentences after the launcher's own in how it ended. */
function withAdvice(started: Process, advice: string): Process {
  return {
    pid: started.pid,
    write: (text) => started.write(text),
    untilDrained: () => started.untilDrained?.(),
    onStdout: (listener) => started.onStdout(listener),
    onStderr: (listener) => started.onStderr(listener),
    stop: (options) => started.stop(options),
    exited: started.exited.then((exit) => ({
      ...exit,
      advice: exit.advice ? `${exit.advice} ${advice}` : advice,
    })),
  };
}
