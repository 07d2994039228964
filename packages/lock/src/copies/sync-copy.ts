import { constants } from 'node:fs';
import * as fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasCode } from '@toolyard/sdk/node';
import { CACHES } from '../install/saved-files.js';
import { CopyEntries, FOLDER, hasMark, linkMark, markOf } from './copy-entries.js';
import type { CopyPlan } from './copy-plan.js';
import { CHANGED, type CopyRecord, FILES } from './copy-record.js';

/**
 * Whether all that Toolyard has put into a copy is still as it was. Plain paths will do: nothing is
 * opened or changed, and each folder is looked at before what is in it.
 */
export function isIntact(folder: string, { marks }: CopyRecord): boolean {
  const files = join(folder, FILES);
  return Object.entries(marks).every(([path, mark]) => hasMark(`${files}/${path}`, mark));
}

/** What bringing a copy in line with its install has done. */
export interface Synced {
  marks: CopyRecord['marks'];
  /** Where the server's own versions of installed files are now. */
  setAside: string[];
  /** Folders with files of the server's that the install no longer has. */
  leftBehind: string[];
}

/**
 * Gives a copy the files of the install in `source`, in place of changed ones and those of the
 * install that it had `before`. What the server has added stays, and nothing that it wrote is deleted.
 */
export async function syncCopy(
  folder: string,
  source: string,
  plan: CopyPlan,
  before: { marks: CopyRecord['marks']; isSameInstall: boolean },
): Promise<Synced> {
  const files = join(folder, FILES);
  const draft = join(folder, 'draft');
  const time = new Date().toISOString().replaceAll(':', '-');
  let aside = '';
  const old = new Map(Object.entries(before.marks));
  const marks = new Map<string, string>();
  const [setAside, leftBehind]: [string[], string[]] = [[], []];
  const entries = new CopyEntries(files);

  async function moveAside(place: string, path: string): Promise<void> {
    // What was moved may be a link to the user's files, so nothing is ever put below it.
    if (!aside || setAside.some((moved) => `${aside}/${path}`.startsWith(`${moved}/`))) {
      await fs.mkdir(join(folder, CHANGED), { recursive: true });
      aside = await fs.mkdtemp(join(folder, CHANGED, `${time}-`));
    }
    const target = join(aside, path);
    await fs.mkdir(dirname(target), { recursive: true });
    await fs.rename(place, target);
    setAside.push(target);
  }

  async function put(path: string, wanted: string | undefined, place: string): Promise<void> {
    const found = markOf(place);
    const isOurs = found !== FOLDER && found === old.get(path);
    const original = join(source, path);
    if (found !== undefined) {
      const isFile = wanted === undefined;
      if (!isFile ? found === wanted : isOurs && before.isSameInstall) return;
      const isSpare = isOurs || path.split('/').some((name) => CACHES.has(name));
      if (found === FOLDER || !(isSpare || (isFile && (await isSameFile(place, original))))) {
        await moveAside(place, path);
      } else if (wanted === FOLDER) {
        await fs.unlink(place);
      }
    }
    if (wanted === FOLDER) return fs.mkdir(place);
    await fs.rm(draft, { force: true });
    if (wanted) {
      await fs.symlink(wanted.slice(linkMark('').length), draft);
    } else {
      await fs.copyFile(original, draft, constants.COPYFILE_FICLONE);
      // Python's compiled files hold only for sources of the same age.
      const { atimeMs, mtimeMs } = await fs.stat(original);
      await fs.utimes(draft, atimeMs / 1000, mtimeMs / 1000);
    }
    await fs.rename(draft, place);
  }

  await fs.mkdir(files, { recursive: true, mode: 0o700 });
  try {
    for (const [path, mark] of [...old].reverse()) {
      const staysFolder = plan.entries.get(path) === FOLDER;
      if (mark === FOLDER ? staysFolder : plan.entries.has(path)) continue;
      const place = entries.reach(path);
      if (place === undefined || markOf(place) !== mark) continue;
      await (mark === FOLDER ? fs.rmdir(place) : fs.unlink(place)).catch((error) => {
        if (!hasCode(error, 'ENOTEMPTY')) throw error;
        if (!plan.entries.has(path)) leftBehind.push(join(files, path));
      });
    }
    for (const [path, wanted] of plan.entries) {
      const place = entries.reach(path);
      if (place === undefined) throw new Error(`${join(files, dirname(path))} is being changed`);
      await put(path, wanted, place);
      marks.set(path, wanted ?? markOf(place) ?? '');
    }
  } finally {
    entries.close();
  }
  return { marks: Object.fromEntries(marks), setAside, leftBehind };
}

/** Servers set the mode of their own programs, which changes no byte. */
async function isSameFile(place: string, original: string): Promise<boolean> {
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const handle = await fs.open(place, flags).catch((error) => {
    if (!hasCode(error, 'ELOOP', 'EACCES', 'ENXIO')) throw error;
  });
  if (!handle) return false;
  try {
    const [stats, bytes] = await Promise.all([handle.stat(), fs.readFile(original)]);
    if (!stats.isFile() || stats.size !== bytes.length) return false;
    return bytes.equals((await handle.read(Buffer.alloc(bytes.length))).buffer);
  } finally {
    await handle.close();
  }
}
