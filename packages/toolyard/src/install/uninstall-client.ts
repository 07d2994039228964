import { rm, rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { hasCode } from '@toolyard/sdk/node';
import { userFileOf } from '../clients/client-files.js';
import type { Client, Desktop } from '../clients/clients.js';
import { type Backup, Backups } from './backups.js';
import { despiteRewrites, openClientFile } from './client-file.js';
import type { ChangeOptions } from './install-client.js';
import { gatewaysIn, refuseOtherHome } from './other-home.js';
import { restore } from './restore.js';

/** What an uninstall did, or would do, to one file. */
export interface Uninstalled {
  file: string;
  /** `restored` is to the byte, `merged` keeps later edits, and `removed` is for a file that install made. */
  outcome: 'restored' | 'merged' | 'removed' | 'not-installed';
  /** The entries that are back. */
  returned: string[];
  warnings: string[];
  /** Only in a dry run, with secrets masked. */
  diff?: string;
}

/** Undoes the install in each of the client's files that has one. A backup goes once its file is written. */
export async function uninstallClient(
  client: Client,
  options: ChangeOptions,
): Promise<Uninstalled[]> {
  const backups = new Backups(options.home, client.name);
  const results: Uninstalled[] = [];
  const undoAll = async (): Promise<void> => {
    for (const path of client.userFiles(options.desktop)) {
      const backup = await backups.get(path);
      if (backup) results.push(await despiteRewrites(() => undo(backup, backups, options)));
    }
  };
  const files = await backups.files();
  if (files.length > 0) await (options.dryRun ? undoAll() : backups.withLock(undoAll));
  return results.length > 0 ? results : [await notInstalled(client, files, options.desktop)];
}

async function undo(
  backup: Backup,
  backups: Backups,
  { dryRun }: ChangeOptions,
): Promise<Uninstalled> {
  const file = await openClientFile(backup.file);
  const { bytes, text, isExact, clashes, isLossy } = restore(file, backup);
  await file.checkWritable();
  if (!dryRun) {
    if (isLossy) await backups.keep(backup);
    if (bytes) await file.write(bytes);
    else if (file.bytes) await file.write(file.text, () => rm(file.path));
    if (!bytes) await removeMadeFolders(backup);
    await backups.delete(backup.file);
  }
  const lost =
    clashes.length > 0
      ? `The file has a new ${clashes.map((name) => `"${name}"`).join(' and ')}, which stays.`
      : 'Some comments did not fit into the file as it is now.';
  const kept = `${lost} The file from before the install is kept as ${backups.keptPathOf(backup)}.`;
  return {
    file: file.path,
    outcome: bytes ? (isExact ? 'restored' : 'merged') : 'removed',
    returned: backup.taken.flatMap((keys) => keys.slice(-1)).filter((it) => !clashes.includes(it)),
    warnings: isLossy ? [kept] : [],
    ...(dryRun && { diff: file.diff(text) }),
  };
}

async function removeMadeFolders({ file, madeFolder }: Backup): Promise<void> {
  if (madeFolder === undefined) return;
  try {
    for (let folder = dirname(file); folder.startsWith(madeFolder); folder = dirname(folder))
      await rmdir(folder);
  } catch (error) {
    // The client has moved in, or the user has tidied up.
    if (!hasCode(error, 'ENOTEMPTY', 'EEXIST', 'ENOENT', 'ENOTDIR')) throw error;
  }
}

async function notInstalled(
  client: Client,
  elsewhere: readonly string[],
  desktop: Desktop,
): Promise<Uninstalled> {
  const target = userFileOf(client, desktop);
  const { text } = await openClientFile(target.path);
  refuseOtherHome(target, text, desktop);
  const warnings = [
    ...gatewaysIn(target, text).map(
      ([name]) =>
        `"${name}" in ${target.path} starts a gateway, but there is no backup of that file, so it was left alone. Remove it in an editor.`,
    ),
    ...elsewhere.map(
      (file) =>
        `The gateway is installed in ${file}. Run this command with the variables that point ${client.title} there.`,
    ),
  ];
  return { file: target.path, outcome: 'not-installed', returned: [], warnings };
}
