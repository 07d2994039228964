import { isJsonObject, type LaunchContext, messageOf } from '@toolyard/core';
import type Docker from 'dockerode';
import { hasStatus } from './engine.js';
import { jsonLines } from './json-lines.js';

/** Describes an image, after pulling it if the engine does not have it. */
export async function ensureImage(
  docker: Docker,
  image: string,
  context: LaunchContext,
): Promise<Docker.ImageInspectInfo> {
  try {
    return await docker.getImage(image).inspect();
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
  }
  try {
    await pull(docker, image, context);
  } catch (cause) {
    throw new Error(
      `the image "${image}" is not on the engine and could not be pulled (${messageOf(cause).trim()}). Check its name; build it, or run \`docker pull\` if it needs a login.`,
      { cause },
    );
  }
  return docker.getImage(image).inspect();
}

/** Logs each step of each layer, and its progress in tenths. */
async function pull(docker: Docker, image: string, { log, signal }: LaunchContext): Promise<void> {
  log({ level: 'info', logger: 'docker', message: `Pulling ${image}` });
  const last = new Map<unknown, string>();
  for await (const step of jsonLines(await docker.pull(image, { abortSignal: signal }))) {
    const error = step.error ?? (isJsonObject(step.errorDetail) && step.errorDetail.message);
    if (error) throw new Error(String(error));
    const { current, total } = isJsonObject(step.progressDetail) ? step.progressDetail : {};
    const tenths = Math.floor((10 * Number(current)) / Number(total));
    const share = Number.isFinite(tenths) && `${10 * tenths}%`;
    const message = [`Pulling ${image}:`, step.id, step.status, share].filter(Boolean).join(' ');
    if (last.get(step.id) === message) continue;
    last.set(step.id, message);
    log({
      level: 'info',
      logger: 'docker',
      message,
      data: { image, layer: step.id, current, total },
    });
  }
}
