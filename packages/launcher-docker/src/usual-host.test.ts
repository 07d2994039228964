import { expect, test } from 'vitest';
import { usualHost } from './usual-host.js';

const environment = { HOME: '/home/u', XDG_RUNTIME_DIR: '/run/user/7' };

test.for([
  [['/var/run/docker.sock', '/run/user/7/docker.sock'], '/var/run/docker.sock'],
  [['/home/u/.docker/run/docker.sock'], '/home/u/.docker/run/docker.sock'],
  [['/run/user/7/docker.sock'], '/run/user/7/docker.sock'],
  [['/run/podman/podman.sock', '/run/user/7/podman/podman.sock'], '/run/user/7/podman/podman.sock'],
  [['/run/podman/podman.sock'], '/run/podman/podman.sock'],
  [[], '/var/run/docker.sock'],
] as [string[], string][])('of the sockets %j it chooses %s', ([present, chosen]) => {
  expect(usualHost(environment, 'linux', (path) => present.includes(path))).toBe(
    `unix://${chosen}`,
  );
});

test('on Windows it chooses the named pipe', () => {
  expect(usualHost(environment, 'win32', () => true)).toBe('npipe:////./pipe/docker_engine');
});
