import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import type { Server } from 'node:net';
import { dirname } from 'node:path';
import { withFileLock } from '@toolyard/sdk/node';
import { type DaemonRecord, readRecord, removeAddress } from '../record.js';
import type { Daemon } from './daemon.js';

const LOOK_EVERY_MS = 250;

interface Listening {
  daemon: Daemon;
  server: Server;
  record: DaemonRecord;
  /** Where the record is. */
  path: string;
  /** Its reason is what to put in the log, or empty for an ordinary stop. */
  stopping: AbortController;
}

/** Waits until the daemon is told to stop or has no more reason to run, and then shuts it down. */
export async function untilStopped({
  daemon,
  server,
  record,
  path,
  stopping,
}: Listening): Promise<void> {
  const isRecorded = (): boolean => {
    try {
      return readRecord(path)?.secret === record.secret;
    } catch {
      return true; // It cannot be told now, as when the process is out of file descriptors.
    }
  };
  const places = [process.cwd(), ...(process.platform === 'win32' ? [] : [record.address])];
  const timer = setInterval(() => {
    // Nobody could reach it any more, or no extension could start in its folder.
    const missing = isRecorded() ? places.find((place) => !existsSync(place)) : path;
    // A line in the log would bring back a home that has been removed.
    if (missing) stopping.abort(existsSync(dirname(path)) ? `${missing} is gone` : '');
    else if (!daemon.look()) stopping.abort('');
  }, LOOK_EVERY_MS);
  const { signal } = stopping;
  if (!signal.aborted) await once(signal, 'abort');
  clearInterval(timer);
  if (signal.reason) daemon.warn(`The daemon ends, because ${signal.reason}.`);
  const wasRecorded = isRecorded();
  // While it listens no other can have written this. From here on its clients know that it was not killed.
  if (wasRecorded) rmSync(path, { force: true });
  server.close();
  removeAddress(record.address);
  const closing = daemon.close();
  // A successor's extensions wait until these have given up their ports and files.
  await (wasRecorded ? withFileLock(path, () => closing) : closing).finally(() => closing);
}
