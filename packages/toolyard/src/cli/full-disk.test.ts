import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, project } from '../../test/project.js';

test.runIf(existsSync('/dev/full'))('a result that cannot be written is a plain error', () => {
  const { file, server, write } = project();
  write({ extensions: { a: server('a') } });
  const full = openSync('/dev/full', 'w');
  onTestFinished(() => closeSync(full));
  const { status, stderr } = spawnSync(process.execPath, [BIN, 'config', '--config', file], {
    stdio: ['ignore', full, 'pipe'],
    encoding: 'utf8',
  });
  expect(stderr).toMatch(/^error: The result could not be written: ENOSPC.*\n$/);
  expect(status).toBe(1);
});
