import type { Backlog } from './backlog.js';
import { SpillFile } from './spill-file.js';

/** A stream shows that it is being read only as each write completes, so none is larger than this. */
export const SLICE_BYTES = 64 * 1024;
const MOST_JOINED_CHARS = 16 * 1024;

/** What waits for one reader, in order: outside the heap or on disk, and counted in the backlog. */
export class ByteQueue {
  /** A number stands for that many bytes of the file. */
  #parts: (Buffer | number)[] = [];
  /** How much of the first part, if it is in memory, has been taken. */
  #taken = 0;
  /** The latest small messages, which share one write. */
  #tail = '';
  #file: SpillFile | undefined;
  #inMemory = 0;

  constructor(private readonly backlog: Backlog) {}

  get size(): number {
    return this.#inMemory - this.#taken + (this.#file?.unread ?? 0);
  }

  get isOnDisk(): boolean {
    return this.#file !== undefined;
  }

  keep(text: string): void {
    this.#tail += text;
    this.#count(text.length);
    if (this.#tail.length > MOST_JOINED_CHARS) this.#sealTail();
  }

  /** Throws, and adds nothing, if the file cannot be written. */
  spill(text: string): void {
    this.#file ??= new SpillFile();
    const length = this.#file.append(text);
    this.backlog.diskBytes += length;
    this.#sealTail();
    const last = this.#parts.at(-1);
    if (typeof last === 'number') this.#parts[this.#parts.length - 1] = last + length;
    else this.#parts.push(length);
  }

  /** The next slice. Throws if the file cannot be read. */
  take(): Buffer | string {
    const [first] = this.#parts;
    if (first === undefined) return this.#takeTail();
    if (typeof first === 'number') return this.#takeFromFile(first);
    const slice = first.subarray(this.#taken, this.#taken + SLICE_BYTES);
    this.#taken += slice.length;
    if (this.#taken < first.length) return slice;
    this.#parts.shift();
    this.#taken = 0;
    this.#count(-first.length);
    // A view would keep the whole message alive in a stalled stream, where it is no longer counted.
    return first.length > SLICE_BYTES ? Buffer.from(slice) : slice;
  }

  clear(): void {
    this.#parts = [];
    this.#taken = 0;
    this.#tail = '';
    this.#count(-this.#inMemory);
    this.#closeFile();
  }

  #takeTail(): string {
    const tail = this.#tail;
    this.#tail = '';
    this.#count(-tail.length);
    return tail;
  }

  #takeFromFile(left: number): Buffer | string {
    const length = Math.min(left, SLICE_BYTES);
    const slice = this.#file?.take(length) ?? '';
    if (length < left) this.#parts[0] = left - length;
    else this.#parts.shift();
    if (this.#file?.unread === 0) this.#closeFile();
    return slice;
  }

  #sealTail(): void {
    if (this.#tail === '') return;
    const bytes = Buffer.from(this.#takeTail());
    this.#parts.push(bytes);
    this.#count(bytes.length);
  }

  #closeFile(): void {
    this.backlog.diskBytes -= this.#file?.size ?? 0;
    this.#file?.close();
    this.#file = undefined;
  }

  #count(bytes: number): void {
    this.#inMemory += bytes;
    this.backlog.memoryBytes += bytes;
  }
}
