import { spawnSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { PYTHON_SOURCE } from '../servers/python-source.js';
import { builtFile, entrySubject, type Subject } from './subject.js';

/** A plain server, a lazy one that stops when idle, and one that resists being stopped. */
export function stdioSubjects(folder: string): Subject[] {
  const stdio = { type: 'stdio', cmd: process.execPath, args: [builtFile('stdio-server'), folder] };
  return [
    entrySubject({ ...stdio, name: 'stdio' }, { weight: 22 }),
    entrySubject({ ...stdio, name: 'lazy', lazy: true, idle_timeout: 0.02 }, { weight: 8 }),
    entrySubject(
      { ...stdio, name: 'stubborn', args: [...stdio.args, 'stubborn'] },
      { weight: 6, leastFaults: 3 },
    ),
  ];
}

/** The plain server in a container of this image, which must have `node`. None without an image. */
export function containerSubjects(folder: string, image: string | undefined): Subject[] {
  if (image === undefined) return [];
  const server = join(folder, 'stdio-server.mjs');
  copyFileSync(builtFile('stdio-server'), server);
  const container = { image, mounts: [`${folder}:${folder}:rw`] };
  const config = { type: 'stdio', name: 'container', cmd: 'node', args: [server], container };
  return [entrySubject(config, { weight: 6, leastFaults: 4 })];
}

/** None where uv is not installed. */
export function pythonSubjects(): Subject[] {
  if (spawnSync('uvx', ['--version']).status !== 0) return [];
  const config = {
    type: 'inline_python',
    name: 'python',
    code: PYTHON_SOURCE,
    startup_timeout: 180,
  };
  return [entrySubject(config, { weight: 4, leastFaults: 2 })];
}
