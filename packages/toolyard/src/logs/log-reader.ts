import { open } from 'node:fs/promises';
import { ifMissing } from '@toolyard/sdk/node';
import { logFiles } from './log-files.js';
import { type LogRecord, parseRecord } from './log-record.js';

/** More than a file grows to, unless something else has written to it. */
const MOST_READ = 4 * 2 ** 20;
const HEAD_BYTES = 64;

/** How far a file has been read. */
interface Place {
  /** Its first bytes, which hold a time. They tell it from a later file of the same name, as an inode may not. */
  identity: string;
  offset: number;
}

/** Reads the logs in a folder, which need not exist yet, and then what is added to them. */
export class LogReader {
  /** How many lines could not be understood. */
  skipped = 0;
  #places = new Map<string, Place>();

  constructor(
    private readonly folder: string,
    private readonly only?: string,
  ) {}

  /** The records that were added since the last call, oldest first, and at most the last `most`. */
  async read(most = Number.POSITIVE_INFINITY): Promise<LogRecord[]> {
    const places = new Map<string, Place>();
    let records: LogRecord[] = [];
    for (const { path } of await logFiles(this.folder, this.only)) {
      const added = await readFrom(path, this.#places.get(path));
      if (!added) continue;
      places.set(path, added.place);
      const parsed = added.lines.flatMap((line) => parseRecord(line) ?? []);
      this.skipped += added.lines.length - parsed.length;
      if (parsed.length === 0) continue;
      records = records.concat(parsed).sort(byTime);
      records.splice(0, records.length - most);
    }
    this.#places = places;
    return records;
  }
}

function byTime(one: LogRecord, other: LogRecord): number {
  return Number(one.time > other.time) - Number(one.time < other.time);
}

/** Whole lines only: the last may still be on its way. */
async function readFrom(
  path: string,
  known: Place | undefined,
): Promise<{ lines: string[]; place: Place } | undefined> {
  const file = await open(path).catch(ifMissing);
  if (!file) return undefined;
  try {
    const { size } = await file.stat();
    const head = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
    const identity = head.buffer.toString('latin1', 0, head.bytesRead);
    const isSame = known && known.offset <= size && identity.startsWith(known.identity);
    const start = Math.max(isSame ? known.offset : 0, size - MOST_READ);
    const { buffer, bytesRead } = await file.read(
      Buffer.alloc(size - start),
      0,
      size - start,
      start,
    );
    const end = buffer.subarray(0, bytesRead).lastIndexOf('\n') + 1;
    const lines = buffer.toString('utf8', 0, end).split('\n').filter(Boolean);
    return { lines, place: { identity, offset: start + end } };
  } finally {
    await file.close();
  }
}
