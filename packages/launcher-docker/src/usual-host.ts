import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix } from 'node:path';

const SYSTEM_SOCKET = '/var/run/docker.sock';

/** Where an engine listens by default: the system's socket, else Docker Desktop's, a rootless one's or Podman's. */
export function usualHost(
  environment: Readonly<Record<string, string | undefined>>,
  platform: NodeJS.Platform = process.platform,
  exists: (path: string) => boolean = existsSync,
): string {
  if (platform === 'win32') return 'npipe:////./pipe/docker_engine';
  const { HOME = homedir(), XDG_RUNTIME_DIR } = environment;
  const ofUser = (name: string) => (XDG_RUNTIME_DIR ? [posix.join(XDG_RUNTIME_DIR, name)] : []);
  const sockets = [
    SYSTEM_SOCKET,
    posix.join(HOME, '.docker/run/docker.sock'),
    posix.join(HOME, '.docker/desktop/docker.sock'),
    ...ofUser('docker.sock'),
    ...ofUser('podman/podman.sock'),
    '/run/podman/podman.sock',
  ];
  return `unix://${sockets.find((socket) => exists(socket)) ?? SYSTEM_SOCKET}`;
}
