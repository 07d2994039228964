import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type LaunchSpec, messageOf } from '@toolyard/core';
import { hasCode, withFileLock, writeFileAtomic } from '@toolyard/sdk/node';
import { digest, type Install, namesIn } from '../install/install-record.js';
import type { LockedLaunch } from '../install/locked-launch.js';
import { copiedFolder, INSTALLED, ownPackages, planCopy } from './copy-plan.js';
import { COPIES, COPY_RECORD, COPY_VERSION, FILES, readCopyRecord } from './copy-record.js';
import { savedFileInCopy } from './prune-copies.js';
import { isIntact, syncCopy } from './sync-copy.js';

const MOST_NAMED = 5;

/**
 * Lets a sandboxed server write beside its code, by giving it a copy of its own packages in the place
 * of the install's. The copy belongs to the extension and its owner, and outlasts any one version.
 *
 * It is a plain folder because overlayfs leaves undefined what two mounts of one upper layer see, and
 * a server often runs twice: in two hosts, or while it is being replaced.
 */
export async function privateCopy(
  locked: LockedLaunch,
  install: Install,
  lock: string,
  warn: (message: string) => void,
): Promise<LaunchSpec['codeMounts']> {
  const { tree, context, installs } = locked;
  const { extension, owner, signal } = context;
  const whose = [owner?.tenant, owner?.id, owner?.session];
  const isOwned = whose.some((it) => it !== undefined);
  const kind = `-${digest([tree.ecosystem, ownPackages(tree), isOwned], 8)}-`;
  const label = extension.replace(/[^\w-]/g, '_').slice(0, 40);
  const name = label + kind + digest([lock, extension, whose], 24);
  const copies = join(installs.root, COPIES);
  const folder = join(copies, name);
  const source = copiedFolder(tree, install);

  async function sync(): Promise<void> {
    const before = readCopyRecord(folder);
    const isSameInstall = before?.source === source;
    const plan = planCopy(tree, install);
    const { marks, setAside, leftBehind } = await syncCopy(folder, source, plan, {
      marks: before?.marks ?? {},
      isSameInstall,
    });
    const tell = (paths: string[], text: string) => {
      const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : '';
      if (paths.length > 0)
        warn(`"${extension}" ${text} ${paths.slice(0, MOST_NAMED).join(', ')}${more}`);
    };
    tell(
      setAside,
      'starts with the locked files in place of some that it wrote. Its own are now in',
    );
    tell(leftBehind, 'may not find what it saved in a folder that this version does not have:');
    if (!before && !isOwned) {
      // As after the extension was renamed, or the project moved.
      const alike = namesIn(copies).filter((it) => it !== name && it.includes(kind));
      const finished = alike.map((it) => join(copies, it)).filter(readCopyRecord);
      const saved = finished.flatMap((it) => savedFileInCopy(it) ?? []);
      tell(
        [...plan.strays, ...saved],
        `keeps its data in ${join(folder, FILES)}. It does not get what its package saved without a sandbox, under another name or in another project:`,
      );
    }
    const record = { version: COPY_VERSION, extension, lock, source, marks };
    await writeFileAtomic(join(folder, COPY_RECORD), JSON.stringify(record));
  }

  // Pruning takes the record away before its last look at the marks, so one sees the other.
  installs.hold(name, context);
  try {
    const record = readCopyRecord(folder);
    if (record?.source !== source || !isIntact(folder, record)) {
      mkdirSync(copies, { recursive: true, mode: 0o700 });
      const syncing = withFileLock(folder, sync, { signal });
      await (context.untimed?.(syncing) ?? syncing);
    }
  } catch (error) {
    if (!hasCode(error, 'EROFS', 'EACCES', 'EPERM', 'ENOSPC', 'EDQUOT')) throw error;
    warn(
      `"${extension}" cannot write beside its code or read what it saved there, because ${folder} cannot be used: ${messageOf(error)}`,
    );
    return undefined;
  }
  return [
    { source: install.code, target: INSTALLED },
    { source: join(folder, FILES), target: source, writable: true },
  ];
}
