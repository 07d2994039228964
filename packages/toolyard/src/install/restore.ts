import { isDeepStrictEqual } from 'node:util';
import { MemberEditor, type TextFile } from '@toolyard/config/edit';
import { decodeText } from '@toolyard/sdk/text';
import { type Backup, digestOf } from './backups.js';
import { dataOf, membersAt } from './client-file.js';
import { serves, writtenGateway } from './gateway-entry.js';

/** A client's file without the gateway. */
export interface Restored {
  /** Absent if there should be no file. */
  bytes: Uint8Array | undefined;
  text: string;
  /** Whether it is the file from before the install, to the byte. */
  isExact: boolean;
  /** The names of the entries that were not put back, because the file has another of that name. */
  clashes: string[];
  /** Whether the original has something that this lacks through no doing of the user's. */
  isLossy: boolean;
}

/** Undoes an install in memory, and keeps every edit since. It also copes with one that was cut short. */
export function restore(file: TextFile, backup: Backup): Restored {
  const bytes = backup.original === undefined ? undefined : Buffer.from(backup.original, 'base64');
  const decoded = bytes && decodeText(bytes, { fallback: 'windows-1252' });
  const original = decoded?.text.replace(/\r\n?/g, '\n') ?? '';
  if (file.bytes && backup.digests.includes(digestOf(file.bytes)))
    return { bytes, text: original, isExact: true, clashes: [], isLossy: false };

  const found = findGateway(dataOf(file.path, file.text), backup);
  const editor = new MemberEditor(file.path);
  const wasTaken = backup.taken.some((keys) => isDeepStrictEqual(keys, found));
  // A gateway that was there before, and that install left alone, is the user's.
  const own = found && (wasTaken || !editor.get(original, found)) ? found : undefined;
  const listing = backup.entry.slice(0, -1);
  const [top = ''] = listing;
  const { part, whole } = editor.focus(file.text, top);
  const source = editor.get(original, listing) ? editor.focus(original, top).part : undefined;
  const { text: rebuilt, clashes } = putBack(editor, part, source ?? original, backup.taken, own);
  // Going by lines also brings back the entries' order, where the edits were elsewhere.
  const installed = editor.focus(backup.installed, top).part;
  const replayed = (source && editor.replay(part, installed, source, rebuilt)) || rebuilt;
  const isOwnListing = !source && isDeepStrictEqual(editor.get(replayed, listing), {});
  const text = isOwnListing ? editor.set(whole(replayed), listing, undefined) : whole(replayed);
  const isGone = (!bytes || !file.bytes) && /^[\s{}]*$/.test(text);
  const comments = source?.match(/(?<=^|\s)(?:\/\/|\/\*|#).*/gm) ?? [];
  const isLost = (comment: string) => !installed.includes(comment) && !replayed.includes(comment);
  return {
    bytes: isGone ? undefined : file.encode(text),
    text: isGone ? '' : text,
    isExact: false,
    clashes,
    isLossy: clashes.length > 0 || comments.some(isLost),
  };
}

/** The keys that lead to the gateway's entry, which the user may have renamed or replaced. */
export function findGateway(data: unknown, { entry, configs }: Backup): string[] | undefined {
  // An upgrade of opencode moves its servers one level down.
  const listings = [entry.slice(0, -1), [...entry.slice(0, -1), 'servers']];
  const members = listings.flatMap((keys) =>
    membersAt(data, keys).map(([key, fields]) => ({ keys: [...keys, key], fields })),
  );
  const named = members.find((it) => it.keys.at(-1) === entry.at(-1) && writtenGateway(it.fields));
  return (named ?? members.find(({ fields }) => serves(fields, configs)))?.keys;
}

function putBack(
  editor: MemberEditor,
  edited: string,
  original: string,
  taken: Backup['taken'],
  own: string[] | undefined,
): { text: string; clashes: string[] } {
  const isReplaced = taken.some((keys) => isDeepStrictEqual(keys, own));
  const clashes: string[] = [];
  let text = own && isReplaced ? editor.set(edited, own, undefined) : edited;
  for (const keys of taken) {
    const now = editor.get(text, keys);
    if (now === undefined) text = editor.copy(text, keys, original);
    else if (!isDeepStrictEqual(now, editor.get(original, keys))) clashes.push(keys.at(-1) ?? '');
  }
  // Last, so that the map of servers is never empty on the way.
  if (own && !isReplaced) text = editor.set(text, own, undefined);
  return { text, clashes };
}
