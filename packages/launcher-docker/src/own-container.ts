import { randomBytes } from 'node:crypto';
import { Duplex } from 'node:stream';
import { type LaunchContext, type LaunchSpec, messageOf, type Process } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import type Docker from 'dockerode';
import { archiveOf, filesOf } from './carried-files.js';
import { Channel } from './channel.js';
import { followContainer } from './container-fate.js';
import {
  containerSettings,
  FILES_FOLDER,
  FILES_VOLUME,
  type ImageConfig,
  memoryLimitMb,
  networkOf,
} from './container-settings.js';
import { type Engine, hasStatus, isGone } from './engine.js';
import { runScript } from './exec.js';
import { failureHint } from './failure-hint.js';
import { AFTER_END_OF_INPUT_MS, AFTER_TERM_MS, REPORT_MS } from './grace-periods.js';
import { ensureImage } from './image.js';
import { startWatchdog } from './watchdog.js';

/** When the host dies this script's input ends, and it kills all in the container but the init. */
const LEASH = 'echo ready; read -r _; kill -KILL -1';

/** How long the engine has to remove a container before it is taken to be stuck. */
const REMOVAL_MS = 30_000;

/** Runs the process as the one job of a new container, which is removed when it ends. */
export async function startInOwn(
  { docker, address }: Engine,
  config: ImageConfig,
  spec: LaunchSpec,
  context: LaunchContext,
): Promise<Process> {
  const files = filesOf(spec);
  const image = await ensureImage(docker, config.image, context);
  const settings = await containerSettings(docker, config, image, spec, context);
  const name = `toolyard-${randomBytes(8).toString('hex')}`;
  const container = docker.getContainer(name);
  const warn = (message: string) => context.log({ level: 'warning', logger: 'docker', message });
  const reportUnlessGone = (error: unknown) => {
    if (!isGone(error) && !hasStatus(error, 409))
      warn(`Stopping the container ${name} failed: ${messageOf(error)}`);
  };
  const remove = () => container.remove({ force: true, v: true }).catch(reportUnlessGone);
  const fate = await followContainer(docker, name, {
    onOom() {
      const limit = memoryLimitMb(config, spec);
      warn(
        `A process passed the container's memory limit of ${limit} MB (memory_mb), and was killed.`,
      );
    },
    onLost: (reason) =>
      warn(
        `The engine's events broke off (${reason}), so the container is given up. Check that the engine runs and, on Podman, that its events_logger is not "none".`,
      ),
  });

  let callOffWatchdog: (() => Promise<void>) | undefined;
  let channel: Channel | undefined;
  try {
    callOffWatchdog = await startWatchdog(address, name);
    context.signal.throwIfAborted();
    await docker.createContainer({ name, ...settings });
    if (spec.files)
      await container.putArchive(await archiveOf(FILES_FOLDER, files), { path: FILES_VOLUME });
    channel = await attach(docker, name);
    context.signal.throwIfAborted();
    await container.start();
  } catch (error) {
    channel?.destroy();
    await remove();
    fate.abandon();
    await callOffWatchdog?.();
    throw error;
  }

  const main = channel;
  void main.closed.then(fate.expectEnd);
  const hint = failureHint(main.stderr, spec.cmd, networkOf(config) !== 'none');
  // A shell inside is far lighter than the watchdog, which stays only for an image without one.
  const leash = runScript(container, ['sh', '-c', LEASH]).then(
    async ({ channel }) => {
      await callOffWatchdog();
      return channel;
    },
    (error) => {
      const message = `No shell in the container, so a watchdog looks after it: ${messageOf(error)}`;
      context.log({ level: 'debug', logger: 'docker', message });
    },
  );
  const exited = fate.gone.then(async (exit) => {
    // With neither code nor signal the events broke off, and the container may still be there.
    if (exit.code === null && exit.signal === null) await settlesWithin(REPORT_MS, remove());
    main.hurry();
    await settlesWithin(REPORT_MS, Promise.all([main.closed, leash]));
    main.destroy();
    void leash.then((channel) => channel?.destroy());
    await callOffWatchdog();
    hint(exit);
    return exit;
  });
  return {
    write: (text) => main.write(text),
    untilDrained: () => main.untilDrained(),
    onStdout: (listener) => main.stdout.listen(listener),
    onStderr: (listener) => main.stderr.listen(listener),
    exited,
    async stop({ force = false } = {}) {
      if (!force) {
        main.endInput();
        if (await settlesWithin(AFTER_END_OF_INPUT_MS, exited)) return;
        void container.kill({ signal: 'SIGTERM' }).catch(reportUnlessGone);
        if (await settlesWithin(AFTER_TERM_MS, exited)) return;
      }
      void remove();
      if (!(await settlesWithin(REMOVAL_MS, exited))) {
        warn(`The engine has not removed the container ${name}. Remove it with \`docker rm -f\`.`);
        fate.abandon();
      }
      await exited;
    },
  };
}

/** dockerode's own `attach` posts its options as a body, which can end up in the process's input. */
function attach(docker: Docker, name: string): Promise<Channel> {
  const request = {
    path: `/containers/${name}/attach?`,
    method: 'POST',
    options: { stream: true, stdin: true, stdout: true, stderr: true },
    file: Buffer.alloc(0),
    hijack: true,
    isStream: true,
    statusCodes: { 200: true },
  };
  return new Promise((resolve, reject) => {
    docker.modem.dial(request, (error, socket) => {
      if (socket instanceof Duplex) resolve(new Channel(socket));
      else reject(error ?? new Error('the engine did not hand over its connection'));
    });
  });
}
