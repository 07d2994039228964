import { basename } from 'node:path';
import { pruneInstalls } from '@toolyard/lock';
import { printable } from '../cli/output.js';
import type { Session } from '../cli/session.js';
import { lockFilesBeside } from '../sections/lock-inputs.js';

/** `toolyard lock --prune`. It also works where there is no config. */
export async function prune(session: Session, { dryRun = false }): Promise<void> {
  const { config, output } = session;
  const locks = lockFilesBeside(config.find() === undefined ? [] : config.requireFiles());
  const installs = await pruneInstalls({ locks, dryRun });
  const gone = dryRun ? 'would be removed' : 'removed';
  output.result({ installs, dryRun }, () =>
    printable(
      installs
        .map(
          ({ folder, removed, reason }) =>
            `${basename(folder)}: ${removed ? gone : 'kept'}, ${reason}`,
        )
        .join('\n'),
    ),
  );
  if (!installs.some(({ removed }) => removed)) output.note('There is nothing to prune.');
  else if (dryRun) output.note('Nothing was changed.');
}
