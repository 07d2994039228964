import { messageOf, ToolyardError } from '@toolyard/core/errors';
import { writeFileAtomic } from '@toolyard/sdk/node';
import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';
import type { Answerers } from '../operations/operation.js';
import type { Declared } from '../operations/types.js';
import { readSaved } from './saved-types.js';

/** Some servers list a tool only to a host that can answer it. The daemon declares the same. */
const AS_THE_DAEMON: Answerers = {
  elicitation: () => ({ action: 'cancel' }),
  sampling() {
    throw new ToolyardError('UNAVAILABLE', '"toolyard types" has no model to ask.');
  },
};

export async function types(
  session: Session,
  file: string | undefined,
  { check = false, dryRun = false }: { check?: boolean; dryRun?: boolean },
): Promise<void> {
  const { output } = session;
  if (file === undefined) {
    if (check)
      throw usageError('Name the file to check, as in "toolyard types tools.d.ts --check".');
    const { declarations, tools } = await declareAll(session);
    return output.result({ tools, declarations }, () => declarations);
  }
  const saved = await readSaved(file);
  const { declarations, tools } = await declareAll(session);
  const upToDate = saved === declarations;
  const written = !upToDate && !check && !dryRun;
  if (written) await save(file, declarations);
  if (check && !upToDate) session.exitCode = 1;
  output.result({ tools, file, upToDate: upToDate || written, written }, () => {
    const count = `${tools.length} ${tools.length === 1 ? 'tool' : 'tools'}`;
    if (upToDate) return `${file} is up to date, with ${count}.`;
    if (!check) return `${written ? 'Wrote' : 'Would write'} the types of ${count} to ${file}.`;
    const state = saved === undefined ? 'does not exist' : 'is out of date';
    return `${file} ${state}. Run this command without --check to write it.`;
  });
}

/** The declarations, unless some would be missing from them. */
async function declareAll(session: Session): Promise<Declared> {
  const declared = await session.perform('types', {}, AS_THE_DAEMON);
  const { unlisted, hasProblems } = declared;
  if (unlisted.length === 0 && !hasProblems) return declared;
  session.reportFailures(unlisted);
  const names = unlisted.map(({ status }) => status.name).join(', ');
  throw new ToolyardError(
    'UNAVAILABLE',
    names
      ? `No types were made, because the tools of ${names} would be missing. Fix that ("toolyard doctor" helps), or leave an extension out with "toolyard disable".`
      : 'No types were made, because the config or a plugin has an error, so tools may be missing. "toolyard doctor" shows it.',
  );
}

async function save(file: string, declarations: string): Promise<void> {
  await writeFileAtomic(file, declarations).catch((cause) => {
    throw new ToolyardError('UNAVAILABLE', `${file} cannot be written: ${messageOf(cause)}`, {
      cause,
    });
  });
}
