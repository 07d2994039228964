import { existsSync, statSync } from 'node:fs';
import { usageError } from './usage-error.js';

/** For a command that reads its config again later, or has another process read it. */
export function refusePipes(files: readonly string[]): void {
  for (const file of files.filter((path) => path !== '/dev/null' && existsSync(path))) {
    // Without `bigint`, a look at a pipe makes Node resolve the links of imports wrongly.
    const found = statSync(file, { bigint: true });
    if (found.isFile() || found.isDirectory()) continue;
    throw usageError(
      `The config ${file} is a pipe or a device, and the gateway must be able to read it again. Save it to a file, and name that.`,
      'CONFIG_INVALID',
    );
  }
}
