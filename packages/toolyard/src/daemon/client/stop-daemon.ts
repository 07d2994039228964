import { rmSync } from 'node:fs';
import { ToolyardError } from '@toolyard/core/errors';
import { settlesWithin } from '@toolyard/core/timing';
import { hasCode } from '@toolyard/sdk/process';
import { type DaemonRecord, readRecord, removeAddress } from '../record.js';
import { Connection } from './connection.js';

/** The gateway's 25 s for calls in flight, and time for the extensions to shut down. */
const STOP_MS = 45_000;

/** A daemon that has been ended, and whether that took force. */
export interface Stopped {
  record: DaemonRecord;
  wasKilled: boolean;
}

/** Ends the daemon whose record is at this path. Gives `undefined` if none runs. */
export async function stopDaemon(path: string): Promise<Stopped | undefined> {
  const record = readRecord(path);
  try {
    const connection = await Connection.open(path);
    return connection && (await stopThrough(connection));
  } catch (error) {
    if (!record || !(error instanceof ToolyardError && error.code === 'TIMEOUT')) throw error;
    // Without the record its clients know that it was stopped, and start no other at once.
    rmSync(path, { force: true });
    return kill(record);
  }
}

/** Resolves when the daemon's process and those of its extensions have ended. */
export async function stopThrough(connection: Connection): Promise<Stopped> {
  const { record, channel } = connection;
  await connection.ask({ for: 'stop' });
  const hasEnded = await settlesWithin(STOP_MS, channel.next());
  connection.close();
  return hasEnded ? { record, wasKilled: false } : kill(record);
}

/** Its socket is still held, so the id is not another process's. The launcher's watchdog ends its servers. */
function kill(record: DaemonRecord): Stopped {
  try {
    process.kill(record.pid, 'SIGKILL');
  } catch (error) {
    if (!hasCode(error, 'ESRCH')) throw error;
  }
  removeAddress(record.address);
  return { record, wasKilled: true };
}
