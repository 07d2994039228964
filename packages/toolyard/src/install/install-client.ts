import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MemberEditor, type TextFile } from '@toolyard/config/edit';
import { type ClientFile, userFileOf } from '../clients/client-files.js';
import type { Client, Desktop } from '../clients/clients.js';
import { type Backup, Backups, digestOf } from './backups.js';
import { cannotEdit, despiteRewrites, openClientFile } from './client-file.js';
import { refuseOtherHome } from './other-home.js';
import { type Gateway, type InstallPlan, planInstall } from './plan-install.js';

/** Where and how a client's file is changed. */
export interface ChangeOptions {
  desktop: Desktop;
  /** Toolyard's home. */
  home: string;
  dryRun?: boolean;
}

/** What an install did, or would do. */
export interface Installed {
  file: string;
  /** False if the client was set up like this already. */
  changed: boolean;
  /** The name of the gateway's entry. */
  entry: string;
  /** The entries that are in the backup and no longer in the file. */
  taken: string[];
  /** The entries that an earlier install had taken for another config, and that are back. */
  returned: string[];
  left: InstallPlan['left'];
  backup: string;
  warnings: string[];
  /** Only in a dry run, with secrets masked. */
  diff?: string;
}

/** Points a client at the gateway. The backup is on disk before the client's file changes. */
export function installClient(
  client: Client,
  gateway: Gateway,
  options: ChangeOptions,
): Promise<Installed> {
  const backups = new Backups(options.home, client.name);
  const attempt = () => install(userFileOf(client, options.desktop), backups, gateway, options);
  return options.dryRun ? attempt() : backups.withLock(() => despiteRewrites(attempt));
}

async function install(
  target: ClientFile,
  backups: Backups,
  gateway: Gateway,
  options: ChangeOptions,
): Promise<Installed> {
  const { path } = target;
  const { configs } = gateway.command;
  const earlier = await backups.get(path);
  const file = await openClientFile(path);
  if (file.bytes && configs.some((config) => realpathSync(config) === realpathSync(path))) {
    throw cannotEdit(
      path,
      `It is the config too, so the gateway would be left with no server but itself. Run "toolyard import ${target.client.name}", and install with the config that it writes.`,
    );
  }
  if (!earlier) refuseOtherHome(target, file.text, options.desktop);
  const plan = await planInstall(target, file, earlier, gateway, options.desktop);
  const changed = !earlier || !plan.isSame;
  const given = (earlier?.taken ?? []).filter(
    (keys) => !plan.taken.some((it) => isDeepStrictEqual(it, keys)),
  );
  const lossy = changed && plan.base.isLossy ? earlier : undefined;

  if (changed) await file.checkWritable();
  if (changed && !options.dryRun) {
    const backup = backupOf(file, plan, configs, earlier);
    await file.write(plan.text, async () => {
      if (lossy) await backups.keep(lossy);
      // Until the file is written, it also lacks the entries that are about to return.
      await backups.save({ ...backup, taken: [...backup.taken, ...given] });
    });
    if (given.length > 0) await backups.save(backup);
  }
  const name = plan.entry.at(-1) ?? '';
  const namesOf = (all: string[][]) => all.flatMap((keys) => keys.slice(-1));
  const replaced = `An earlier backup has entries or comments that this one lacks, so it is kept as`;
  return {
    file: path,
    changed,
    entry: name,
    taken: namesOf(plan.taken).filter((it) => it !== name),
    returned: namesOf(
      given.filter((keys) => new MemberEditor(path).get(file.text, keys) === undefined),
    ),
    left: plan.left,
    backup: backups.pathOf(path),
    warnings: [...plan.warnings, ...(lossy ? [`${replaced} ${backups.keptPathOf(lossy)}.`] : [])],
    ...(options.dryRun && { diff: changed ? file.diff(plan.text) : '' }),
  };
}

function backupOf(file: TextFile, plan: InstallPlan, configs: string[], earlier?: Backup): Backup {
  const { base, text, entry, taken } = plan;
  return {
    file: file.path,
    configs,
    entry,
    taken,
    original: base.bytes && Buffer.from(base.bytes).toString('base64'),
    madeFolder: earlier?.madeFolder ?? outermostMissing(dirname(file.path)),
    installed: text,
    digests: [file.bytes, file.encode(text)].flatMap((bytes) => (bytes ? digestOf(bytes) : [])),
  };
}

function outermostMissing(folder: string): string | undefined {
  if (existsSync(folder) || dirname(folder) === folder) return undefined;
  return outermostMissing(dirname(folder)) ?? folder;
}
