import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';

const HOST = fileURLToPath(new URL('./out-of-files.mjs', import.meta.url));

test.skipIf(process.platform === 'win32').each([0, 3])(
  'what fails with %i free file descriptors works once there are more',
  async (free) => {
    const { stdout } = await promisify(execFile)(
      'sh',
      ['-c', 'ulimit -n 128 && exec "$@"', 'sh', process.execPath, HOST, `${free}`],
      { cwd: scratchFolder() },
    );
    const { during, after } = JSON.parse(stdout);
    expect(after).toEqual({
      validation: expect.stringContaining('count must be integer'),
      gateway: 1,
      plugin: 'a.b',
      platform: 'ok',
      builtin: 'ok',
      http: 'ok',
      section: 'ok',
    });
    for (const use of Object.keys(after)) expect(during[use], use).toContain('EMFILE');
  },
);
