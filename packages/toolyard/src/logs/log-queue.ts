import { dirname } from 'node:path';
import { messageOf } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import { appendLines } from './append-lines.js';
import { logName, sweepLogs } from './log-files.js';
import { LOG_VERSION, type LogRecord } from './log-record.js';

/** For each extension, in bytes. With the pause, it also bounds how fast a flood is written. */
const MOST_WAITING = 256 * 2 ** 10;
const PAUSE_MS = 100;
const SWEEP_EVERY = 2 * 2 ** 20;
/** How many of Toolyard's own lines outlast the extension's when the older half is dropped. */
const OWN_LINES_KEPT = 8;

export type LogEvent = Omit<LogRecord, 'version' | 'time' | 'pid'>;

interface Line {
  text: string;
  bytes: number;
  time: string;
  isOwn: boolean;
}

interface Waiting {
  lines: Line[];
  bytes: number;
  dropped: number;
  /** The time of the first line that was dropped. */
  droppedAt?: string;
}

/** Writes the logs of one config in the background. Nothing waits for the disk, and nothing fails with it. */
export class LogQueue {
  readonly #waiting = new Map<string | undefined, Waiting>();
  #writing: Promise<void> | undefined;
  #unswept = SWEEP_EVERY;
  #isClosing = false;
  #endPause = (): void => undefined;

  constructor(
    private readonly folder: string,
    private readonly onFailure: (message: string) => void,
  ) {}

  add(event: LogEvent, time: Date): void {
    const waiting = this.#waiting.get(event.extension) ?? { lines: [], bytes: 0, dropped: 0 };
    this.#waiting.set(event.extension, waiting);
    const line = lineOf(event, time.toISOString());
    waiting.lines.push(line);
    waiting.bytes += line.bytes;
    if (waiting.bytes > MOST_WAITING) dropOlderHalf(waiting);
    this.#writing ??= this.#writeAll();
  }

  /** Writes what is waiting, without further pauses. */
  async close(): Promise<void> {
    this.#isClosing = true;
    this.#endPause();
    await this.#writing;
  }

  async #writeAll(): Promise<void> {
    while (this.#waiting.size > 0) {
      const batches = [...this.#waiting];
      this.#waiting.clear();
      for (const [extension, waiting] of batches)
        await this.#write(extension, waiting).catch((error) => this.onFailure(messageOf(error)));
      if (this.#isClosing) continue;
      await settlesWithin(PAUSE_MS, new Promise<void>((resolve) => (this.#endPause = resolve)));
    }
    this.#writing = undefined;
  }

  async #write(extension: string | undefined, waiting: Waiting): Promise<void> {
    const { lines, bytes, dropped, droppedAt } = waiting;
    const message = `${dropped} lines were dropped, because they came faster than the log is written.`;
    if (droppedAt) lines.unshift(lineOf({ extension, kind: 'warning', message }, droppedAt));
    await appendLines(this.folder, logName(extension), lines.map(({ text }) => text).join(''));
    this.#unswept += bytes;
    if (this.#unswept < SWEEP_EVERY) return;
    this.#unswept = 0;
    await sweepLogs(dirname(this.folder));
  }
}

function lineOf(event: LogEvent, time: string): Line {
  const record: LogRecord = { version: LOG_VERSION, time, pid: process.pid, ...event };
  const text = `${JSON.stringify(record)}\n`;
  return { text, bytes: Buffer.byteLength(text), time, isOwn: event.kind !== 'log' };
}

/** The newest lines stay, since the last words of a server say most about its end. */
function dropOlderHalf(waiting: Waiting): void {
  const older = waiting.lines.splice(0, Math.floor(waiting.lines.length / 2));
  const kept = older.filter(({ isOwn }) => isOwn).slice(-OWN_LINES_KEPT);
  waiting.lines.unshift(...kept);
  waiting.bytes = waiting.lines.reduce((sum, { bytes }) => sum + bytes, 0);
  waiting.dropped += older.length - kept.length;
  waiting.droppedAt ??= older.find((line) => !kept.includes(line))?.time;
}
