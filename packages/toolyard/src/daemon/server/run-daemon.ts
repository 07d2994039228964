import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { dirname } from 'node:path';
import { messageOf } from '@toolyard/core';
import { withFileLock, writeFileAtomic } from '@toolyard/sdk/node';
import { refusePipes } from '../../cli/refuse-pipes.js';
import { readingConfig, usageError } from '../../cli/usage-error.js';
import { installedBuild } from '../build.js';
import { Connection } from '../client/connection.js';
import { PROTOCOL, type Reply } from '../protocol.js';
import {
  type DaemonRecord,
  makePrivate,
  readRecord,
  recordPath,
  removeAddress,
} from '../record.js';
import type { Daemon } from './daemon.js';
import { admit, listen } from './listen.js';
import { untilStopped } from './until-stopped.js';

const IDLE_SECONDS = 600;
/** How long a client may take to read the last that it was sent. */
const LAST_READ_MS = 600_000;

/** A daemon that listens. */
export interface Running {
  /** Resolves when it has stopped, and its process is to end. */
  ended: Promise<void>;
  stop(why?: string): void;
}

/** Makes this process the config's daemon, or gives `undefined` if another is that already. */
export async function runDaemon(
  configs: string[],
  isLasting: boolean,
): Promise<Running | undefined> {
  refusePipes(configs);
  const path = recordPath(configs);
  const build = installedBuild();
  const idleSeconds = isLasting ? undefined : idleSetting();
  makePrivate(dirname(path));
  return withFileLock(path, async () => {
    const other = await Connection.open(path);
    if (other) return void other.close();
    const stale = readRecord(path);
    if (stale) removeAddress(stale.address);
    // Only the one that wins pays for loading all this.
    const { Daemon } = await import('./daemon.js');
    const daemon = await readingConfig(Daemon.open(configs));
    daemon.idleSeconds = idleSeconds;
    try {
      const { server, address } = await listen();
      const record: DaemonRecord = {
        version: 1,
        protocol: PROTOCOL,
        pid: process.pid,
        address,
        secret: randomBytes(32).toString('hex'),
        configs,
        build,
        startedAt: new Date().toISOString(),
      };
      server.on('error', (error) => daemon.warn(`A client was turned away: ${error.message}`));
      const stopping = new AbortController();
      const stop = (why = ''): void => stopping.abort(why);
      server.on('connection', (socket) => void serve(socket, record.secret, daemon, stop));
      await writeFileAtomic(path, `${JSON.stringify(record, null, 2)}\n`, { mode: 0o600 });
      return { stop, ended: untilStopped({ daemon, server, record, path, stopping }) };
    } catch (error) {
      await daemon.close();
      throw error;
    }
  });
}

async function serve(
  socket: Socket,
  secret: string,
  daemon: Daemon,
  stop: () => void,
): Promise<void> {
  const admitted = await admit(socket, secret);
  if (!admitted) return;
  const { channel, purpose } = admitted;
  if (purpose.for === 'stop') {
    // The connection is left open, so that its end tells the client that this process has ended.
    stop();
    return channel.send({} satisfies Reply);
  }
  await daemon
    .serve(channel, purpose)
    .catch((error) => daemon.warn(`A client could not be served: ${messageOf(error)}`));
  socket.setTimeout(LAST_READ_MS, () => socket.destroy()).end(() => socket.destroy());
}

function idleSetting(): number {
  const given = process.env.TOOLYARD_DAEMON_IDLE;
  if (!given) return IDLE_SECONDS;
  if (Number(given) >= 1 && Number.isFinite(Number(given))) return Number(given);
  throw usageError(
    `TOOLYARD_DAEMON_IDLE must be a number of seconds, 1 or more, and not "${given}".`,
  );
}
