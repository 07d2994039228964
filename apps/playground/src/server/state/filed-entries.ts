import { isDeepStrictEqual } from 'node:util';
import type { Config } from '@toolyard/config';
import type { EntryChange } from '@toolyard/config/edit';
import type { ExtensionConfig } from '@toolyard/core';

/** What stands for one extension through all its edits and renames. */
export interface Fileable {
  /** Its name in the config file, if it is in it. */
  filedAs?: string;
}

/** A change that the file lacks, and the extension that it is of. */
export type Unsaved = EntryChange & { row?: Fileable };

/** An entry of the file: as it was read, and as it ran then, with the secrets that the file lacks. */
interface Filed {
  read?: ExtensionConfig;
  ran?: ExtensionConfig;
}

/** The entries that the config file had when it was last read or saved to. */
export class FiledEntries {
  readonly #byName = new Map<string, Filed>();

  /** Without an entry, the file has one of this name that cannot be read. */
  markRead(name: string, entry?: ExtensionConfig): void {
    this.#byName.set(name, { read: entry, ran: entry });
  }

  /** What the file would need to hold these entries. Removals come first. */
  changesFor(running: readonly { row: Fileable; entry?: ExtensionConfig }[]): Unsaved[] {
    const kept = new Set(running.map(({ row }) => row.filedAs));
    const removed = [...this.#byName].filter(([from]) => !kept.has(from));
    return [
      ...removed.map(([from, { read }]) => ({ from, was: read })),
      ...running.flatMap(({ row, entry }) => {
        const { read, ran } = this.#byName.get(row.filedAs ?? '') ?? {};
        const isSaved = !entry || isDeepStrictEqual(entry, ran);
        return isSaved ? [] : { from: row.filedAs, was: read, entry, row };
      }),
    ];
  }

  /** Notes that the file has these changes, and now reads as `saved`. */
  markSaved(changes: readonly Unsaved[], saved: Config): void {
    for (const { from } of changes) this.#byName.delete(from ?? '');
    for (const { row, entry: ran } of changes) {
      if (!row || !ran) continue;
      row.filedAs = ran.name;
      const read = saved.extensions.find(({ name }) => name === ran.name);
      this.#byName.set(ran.name, { ran, read });
    }
  }
}
