import { spawnSync } from 'node:child_process';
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
