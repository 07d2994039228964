import { existsSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { hasCode, withFileLock } from '@toolyard/sdk/node';
import { namesIn } from '../install/install-record.js';
import { CACHES } from '../install/saved-files.js';
import { isRunning } from '../install/usage.js';
import { CopyEntries, FOLDER, markOf } from './copy-entries.js';
import {
  CHANGED,
  COPIES,
  COPY_RECORD,
  type CopyRecord,
  FILES,
  readCopyRecord,
} from './copy-record.js';

const COPY_NAME = /^[\w-]*-[0-9a-f]{8}-[0-9a-f]{24}$/;
const LOCK_WAIT_MS = 2000;

/** Something in a copy that its server wrote. Without a record, all in it may be. */
export function savedFileInCopy(folder: string): string | undefined {
  const marks = new Map(Object.entries(readCopyRecord(folder)?.marks ?? {}));
  const files = join(folder, FILES);
  function firstIn(path: string): string | undefined {
    for (const entry of readdirSync(join(files, path), { withFileTypes: true })) {
      const inner = join(path, entry.name);
      if (CACHES.has(entry.name)) continue;
      const found = entry.isDirectory()
        ? firstIn(inner)
        : markOf(join(files, inner)) !== marks.get(inner) && join(files, inner);
      if (found) return found;
    }
    return undefined;
  }
  try {
    const changed = join(folder, CHANGED);
    const saved = existsSync(files) ? firstIn('') : undefined;
    return saved ?? (namesIn(changed).length > 0 ? changed : undefined);
  } catch (error) {
    // A server may close a folder of its own to others, or be changing it.
    if (hasCode(error, 'EACCES', 'ENOENT', 'ENOTDIR', 'ENAMETOOLONG')) return files;
    throw error;
  }
}

/**
 * Removes the marked entries and the caches of a copy, or says why some of it stays. A server that is
 * being stopped no longer counts as running, and may still save a file or swap a folder for a link.
 */
export function removeFiles(folder: string, marks: CopyRecord['marks']): string | undefined {
  const entries = new CopyEntries(folder);
  function remove(path: string, isCache: boolean): void {
    const place = entries.reach(path);
    const found = place && markOf(place);
    if (!place || !found) return;
    if (found !== FOLDER) {
      if (isCache || found === marks[relative(FILES, path)]) unlinkSync(place);
      return;
    }
    const inside = entries.reach(`${path}/.`);
    for (const name of inside ? readdirSync(inside) : [])
      remove(join(path, name), isCache || CACHES.has(name));
    const emptied = entries.reach(path);
    if (emptied) rmdirSync(emptied);
  }
  try {
    remove(FILES, false);
    return undefined;
  } catch (error) {
    if (hasCode(error, 'ENOTEMPTY', 'ENOTDIR', 'EISDIR', 'ENOENT')) return 'it is being changed';
    if (hasCode(error, 'EACCES', 'EPERM')) return 'its server has made a folder read-only';
    throw error;
  } finally {
    entries.close();
  }
}

/** Removes the copies that are not running and hold nothing of their servers'. A start makes them again. */
export async function pruneCopies(root: string, dryRun: boolean) {
  const outcomes: { folder: string; removed: boolean; reason: string }[] = [];
  for (const name of namesIn(join(root, COPIES)).filter((it) => COPY_NAME.test(it))) {
    const folder = join(root, COPIES, name);
    const [record, hidden] = [join(folder, COPY_RECORD), join(folder, `${COPY_RECORD}.pruning`)];
    const whyKept = async (): Promise<string | undefined> => {
      if (isRunning(root, name)) return 'it is running';
      const saved = savedFileInCopy(folder);
      if (saved) return `its sandboxed server has saved ${saved}`;
      if (dryRun) return undefined;
      const marks = readCopyRecord(folder)?.marks ?? {};
      if (existsSync(record)) await rename(record, hidden);
      const reason = isRunning(root, name) ? 'it is running' : removeFiles(folder, marks);
      if (reason === undefined) await rm(folder, { recursive: true, force: true });
      else if (existsSync(hidden)) await rename(hidden, record);
      return reason;
    };
    const signal = AbortSignal.timeout(LOCK_WAIT_MS);
    const kept = await (dryRun ? whyKept() : withFileLock(folder, whyKept, { signal })).catch(
      (error) => {
        if (error !== signal.reason) throw error;
        return 'it is being made';
      },
    );
    const reason = kept ?? "it is a sandboxed server's copy, in which nothing was saved";
    outcomes.push({ folder, removed: kept === undefined, reason });
  }
  return outcomes;
}
