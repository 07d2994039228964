import { randomBytes } from 'node:crypto';
import { type LaunchContext, type LaunchSpec, messageOf, type Process } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import type Docker from 'dockerode';
import { filesOf, placed } from './carried-files.js';
import { exitOf } from './container-fate.js';
import { type Engine, hasStatus } from './engine.js';
import { exec, runScript, type Script } from './exec.js';
import { FOLDER, LEASH, MARK, WRAPPER, WRITE_FILE } from './exec-scripts.js';
import { failureHint } from './failure-hint.js';
import { AFTER_END_OF_INPUT_MS, REPORT_MS } from './grace-periods.js';

/** How long the leash has to finish before the engine is taken to be stuck. */
const LEASH_MS = 15_000;

/** Runs the process in a container of the user's, and leaves nothing of it there. */
export async function startInExisting(
  { docker }: Engine,
  id: string,
  spec: LaunchSpec,
  context: LaunchContext,
): Promise<Process> {
  const files = filesOf(spec);
  const container = docker.getContainer(encodeURIComponent(id));
  const { Config, HostConfig } = await inspectRunning(container, id);
  const mark = randomBytes(8).toString('hex');
  const folder = spec.files ? `/tmp/toolyard-${mark}` : '';
  const { command, cwd } = placed(spec, folder, Config.WorkingDir);
  const Env = Object.entries({ ...spec.env, [MARK]: mark, [FOLDER]: cwd }).map((pair) =>
    pair.join('='),
  );
  const limitKb = spec.limits?.memoryMb ? String(Math.round(spec.limits.memoryMb * 1024)) : '';

  const main = await runScript(container, ['sh', '-c', WRAPPER, 'sh', ...command], { Env }).catch(
    (cause) => {
      const message = `"${id}" did not run \`sh\`, which is needed to end processes in it (${messageOf(cause)}). Use an image with a shell, or container: { image }.`;
      throw new Error(message, { cause });
    },
  );
  let leash: Script | undefined;
  const release = async (how: 'term' | 'kill') => {
    leash?.channel.write(`${how}\n`);
    if (leash) await settlesWithin(LEASH_MS, leash.channel.closed);
    leash?.channel.destroy();
  };
  try {
    leash = await runScript(container, [
      'sh',
      '-c',
      LEASH,
      'sh',
      main.greeting,
      mark,
      folder,
      limitKb,
    ]);
    for (const [path, content] of files) await writeFile(container, `${folder}/${path}`, content);
    context.signal.throwIfAborted();
  } catch (error) {
    main.channel.destroy();
    await release('kill');
    throw error;
  }

  let outOfMemory = false;
  leash.stdout.listen(() => {
    outOfMemory = true;
  });
  const hint = failureHint(main.channel.stderr, spec.cmd, HostConfig.NetworkMode !== 'none');
  main.channel.write('\n');
  const exited = main.exitCode().then(async (code) => {
    await release('kill');
    const exit = { ...exitOf(code), ...(outOfMemory && { outOfMemory }) };
    hint(exit);
    return exit;
  });
  return {
    write: (text) => main.channel.write(text),
    untilDrained: () => main.channel.untilDrained(),
    onStdout: (listener) => main.stdout.listen(listener),
    onStderr: (listener) => main.channel.stderr.listen(listener),
    exited,
    async stop({ force = false } = {}) {
      if (!force) main.channel.endInput();
      if (!force && (await settlesWithin(AFTER_END_OF_INPUT_MS, exited))) return;
      await release(force ? 'kill' : 'term');
      if (!(await settlesWithin(REPORT_MS, exited))) main.channel.destroy();
      await exited;
    },
  };
}

async function inspectRunning(container: Docker.Container, id: string) {
  const info = await container.inspect().catch((cause) => {
    if (!hasStatus(cause, 404)) throw cause;
    throw new Error(`there is no container "${id}". \`docker ps\` lists the running ones.`, {
      cause,
    });
  });
  if (info.State.Status === 'running') return info;
  throw new Error(`the container "${id}" is ${info.State.Status}, not running. Start it first.`);
}

async function writeFile(
  container: Docker.Container,
  path: string,
  content: Buffer,
): Promise<void> {
  const { channel, exitCode } = await exec(container, ['sh', '-c', WRITE_FILE, path]);
  channel.write(content);
  channel.endInput();
  if ((await exitCode()) === 0) return;
  throw new Error(
    `${path} could not be written. The container needs a writable /tmp, and \`cat\`.`,
  );
}
