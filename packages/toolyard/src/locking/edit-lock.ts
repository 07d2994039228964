import { existsSync } from 'node:fs';
import { type ExtensionConfig, messageOf, type SecretStore, ToolyardError } from '@toolyard/core';
import type { LockEntryReport, UpdateOptions } from '@toolyard/lock';
import type { Session } from '../cli/session.js';
import { readingConfig } from '../cli/usage-error.js';
import { LockProject } from './lock-project.js';
import { headline, scriptsNote } from './render-lock.js';

type Secrets = Pick<SecretStore, 'get'>;

/** What `add` did to the lock. */
export interface NewLock {
  report: LockEntryReport;
  /** Takes it back, for an entry that is not saved after all. */
  undo(): Promise<void>;
}

/**
 * Locks an entry that is about to be tried. It rejects for malware and, under `lock.required`, for
 * anything that leaves the entry unlocked. Otherwise that is a warning.
 */
export async function lockNewEntry(
  session: Session,
  entry: ExtensionConfig,
  secrets: Secrets,
): Promise<NewLock | undefined> {
  const { config, output, signal } = session;
  const project = await readingConfig(
    LockProject.open(config.toEditWith(), secrets, signal, { creating: true }),
  );
  const existed = existsSync(project.path);
  const { entries, changed } = await project
    .update([await project.entryOf(entry)], {
      releases: () => false,
      onEntry: ({ name }) => output.activity(`Locking ${name}…`),
    })
    .catch((error) => {
      signal.throwIfAborted();
      const failed: LockEntryReport = {
        name: entry.name,
        status: 'failed',
        reason: messageOf(error),
      };
      return { entries: [failed], changed: false };
    });
  const [report] = entries;
  if (!report) return undefined;
  const undo = async () => {
    if (changed) await releaseEntry(session, entry, secrets, { removeIfEmpty: !existed });
  };

  const { name, status, reason, roots, warnings = [] } = report;
  if (status === 'blocked' || (!roots && project.settings?.required)) {
    await undo();
    const why =
      status === 'blocked' ? reason : `lock.required is set, and it is not locked. ${reason}`;
    throw new ToolyardError('BLOCKED', `"${name}" was not added, and nothing was run. ${why}`);
  }
  if (roots) output.note(headline({ ...report, status: 'added' }));
  else output.warn(`${name} is not locked. ${reason}`);
  for (const note of scriptsNote(report, project.settings?.allow_scripts ?? [])) output.note(note);
  for (const warning of warnings) output.warn(`${name}: ${warning}`);
  return { report, undo };
}

/**
 * Drops the tree of an entry that has left the config, unless something else uses it, and gives its
 * key. In a dry run the entry is still there. The config is what was asked for, so a failure only warns.
 */
export async function releaseEntry(
  { config, output }: Session,
  entry: ExtensionConfig,
  secrets: Secrets,
  options: Pick<UpdateOptions, 'dryRun' | 'removeIfEmpty'> = {},
): Promise<string | undefined> {
  try {
    // It also cleans up after Ctrl-C.
    const { signal } = new AbortController();
    const project = await LockProject.open(config.toEditWith(), secrets, signal, {
      creating: true,
    });
    const { launch } = await project.entryOf(entry);
    if (launch.kind !== 'lockable') return undefined;
    const rest = (await project.entries()).filter(
      ({ name }) => !options.dryRun || name !== entry.name,
    );
    const releases = (key: string) => key === launch.key;
    return (await project.update(rest, { includes: () => false, releases, ...options })).unused[0];
  } catch (error) {
    output.warn(`The lock file still has the tree of ${entry.name}. ${messageOf(error)}`);
    return undefined;
  }
}
