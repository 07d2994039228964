import { resolve } from 'node:path';
import type { ContainerConfig, LaunchContext, LaunchSpec } from '@toolyard/core';
import type Docker from 'dockerode';
import { placed } from './carried-files.js';
import { resolveMount } from './mounts.js';

export type ImageConfig = Extract<ContainerConfig, { image: string }>;

/** The root is read-only, so files are carried into a volume that goes with the container. */
export const FILES_VOLUME = '/.toolyard';
export const FILES_FOLDER = 'files';

const DEFAULT_MEMORY_MB = 1024;
const MAX_PROCESSES = 512;

/** Package managers would otherwise retry for minutes before they say what is missing. */
const OFFLINE = { npm_config_offline: 'true', UV_OFFLINE: '1', PIP_RETRIES: '0' };

/** The lower of the config's limit and the launch's own. */
export function memoryLimitMb(config: ImageConfig, spec: LaunchSpec): number {
  const limits = [config.memory_mb, spec.limits?.memoryMb].filter((it) => it !== undefined);
  return limits.length > 0 ? Math.min(...limits) : DEFAULT_MEMORY_MB;
}

/** The name of the network to join. */
export function networkOf({ network }: ImageConfig): string {
  return network === true ? 'default' : network || 'none';
}

/** Everything that confines a container of our own. */
export async function containerSettings(
  docker: Docker,
  config: ImageConfig,
  image: Docker.ImageInspectInfo,
  spec: LaunchSpec,
  { extension, workingDirectory }: LaunchContext,
): Promise<Docker.ContainerCreateOptions> {
  const mounts = (config.mounts ?? []).map((mount) => resolveMount(mount, workingDirectory));
  const project = mounts.find(({ source }) => source === resolve(workingDirectory))?.target;
  const base = project ?? image.Config?.WorkingDir ?? '';
  const { command, cwd } = placed(spec, `${FILES_VOLUME}/${FILES_FOLDER}`, base);
  const memory = Math.round(memoryLimitMb(config, spec) * 2 ** 20);
  const env = {
    ...(!image.Config?.Env?.some((it) => it.startsWith('HOME=')) && { HOME: '/tmp' }),
    ...(networkOf(config) === 'none' && OFFLINE),
    ...spec.env,
  };
  return {
    Image: image.Id,
    Entrypoint: command.slice(0, 1),
    Cmd: command.slice(1),
    Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
    WorkingDir: cwd,
    User: mounts.length > 0 ? await hostUser(docker) : undefined,
    Labels: { 'toolyard.extension': extension },
    Healthcheck: { Test: ['NONE'] },
    Volumes: spec.files ? { [FILES_VOLUME]: {} } : {},
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
    OpenStdin: true,
    StdinOnce: true,
    HostConfig: {
      AutoRemove: true,
      Init: true,
      NetworkMode: networkOf(config),
      ReadonlyRootfs: true,
      CapDrop: ['ALL'],
      SecurityOpt: ['no-new-privileges'],
      Memory: memory,
      MemorySwap: memory,
      NanoCpus: config.cpus && Math.round(config.cpus * 1e9),
      PidsLimit: MAX_PROCESSES,
      // The engine's log would keep a copy of every call's result on disk.
      LogConfig: { Type: 'none', Config: {} },
      Tmpfs: mounts.some(({ target }) => target === '/tmp') ? {} : { '/tmp': 'rw,exec,mode=1777' },
      Mounts: mounts.map(({ source, target, writable }) => ({
        Type: 'bind',
        Source: source,
        Target: target,
        ReadOnly: !writable,
      })),
    },
  };
}

/** Without capabilities, only the owner's user can use mounted files as their owner does. */
async function hostUser(docker: Docker): Promise<string | undefined> {
  if (process.platform !== 'linux') return undefined;
  const info: { SecurityOptions?: string[] } = await docker.info();
  // A rootless engine maps the container's root to the host's user.
  const isRootless = info.SecurityOptions?.includes('name=rootless');
  return isRootless ? '0:0' : `${process.getuid?.()}:${process.getgid?.()}`;
}
