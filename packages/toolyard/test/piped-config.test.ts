import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { daemonProject } from './daemon-project.js';
import { BIN } from './project.js';

function withPipe(context, ...args) {
  const { folder, file, write, environment, records } = daemonProject();
  write({ extensions: { todo: { type: 'platform' } } });
  const line = ['-c', '"$@" --config <(cat "$0")', file, process.execPath, BIN, ...args];
  const options = { cwd: folder, env: { ...process.env, ...environment }, encoding: 'utf8' };
  return { ...spawnSync(needProgram(context, 'bash'), line, options), daemons: records() };
}

test('a command reads its config from a pipe', (context) => {
  expect(withPipe(context, 'list')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('todo'),
  });
});

test.for(['serve', 'daemon start', 'install cursor'])(
  '"%s" refuses a pipe, which it would have to read again',
  (command, context) => {
    expect(withPipe(context, ...command.split(' '))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is a pipe'),
      daemons: [],
    });
  },
);
