import { messageOf, ToolyardError } from '@toolyard/core/errors';
import { isUsageError } from '../../cli/usage-error.js';
import { compareBuilds, installedBuild } from '../build.js';
import { errorOf, PROTOCOL, type Purpose, type Reply } from '../protocol.js';
import { recordPath } from '../record.js';
import { Connection } from './connection.js';
// Not loaded on demand: an update removes the files of a relay that has been running since before it.
import { startDaemon } from './start-daemon.js';
import { stopThrough } from './stop-daemon.js';

/** Each try but the last has lost a race with a daemon's start or end. */
const TRIES = 5;

export interface AttachOptions {
  configs: readonly string[];
  purpose: Purpose;
  /** How to start a daemon if none runs, or in place of an older one. Default: none is started. */
  start?: 'lasting' | 'on-demand' | undefined;
  warn(text: string): void;
}

export interface Attached {
  connection: Connection;
  reply: Reply;
  /** Whether no daemon was running before. */
  isNew: boolean;
}

/** Reaches the config's daemon, or gives `undefined` if none runs. Rejects if it cannot be used. */
export async function attach(options: AttachOptions): Promise<Attached | undefined> {
  const { configs, purpose, start } = options;
  let isLasting = start === 'lasting';
  let isNew = false;
  for (let tries = 0; tries < TRIES; tries++) {
    const connection = await Connection.open(recordPath(configs));
    if (!connection) {
      if (!start) return undefined;
      await startDaemon(configs, isLasting);
      isNew = true;
      continue;
    }
    const age = compareBuilds(connection.record.build, installedBuild());
    if (age < 0 && start) {
      isLasting ||= await replace(connection, options);
      continue;
    }
    // A relay only passes MCP on. The requests and answers of operations differ between builds.
    const fits = purpose.for !== 'operation' && connection.record.protocol === PROTOCOL;
    if (age < 0 || (age > 0 && !fits)) throw otherBuild(connection, age);
    const reply = await connection.ask(purpose);
    if (!reply) continue;
    if (!reply.failure && !reply.refusal) {
      for (const warning of reply.warnings ?? []) options.warn(warning);
      return { connection, reply, isNew };
    }
    connection.close();
    throw reply.failure
      ? errorOf(reply.failure)
      : new ToolyardError('FORBIDDEN', `${reply.refusal}`);
  }
  const message =
    'The daemon ends as soon as it is reached. Run "toolyard logs" to look for the cause.';
  throw new ToolyardError('UNAVAILABLE', message);
}

/** The same for a client that can work alone, and is told why if it has to although there is a daemon. */
export async function attachIfPossible(options: AttachOptions): Promise<Connection | undefined> {
  try {
    return (await attach(options))?.connection;
  } catch (error) {
    if (isUsageError(error)) throw error;
    options.warn(`${messageOf(error)} Going on without the daemon, with extensions of its own.`);
    return undefined;
  }
}

/** Stops an older daemon, and says whether it was to run until stopped. */
async function replace(old: Connection, { configs, warn }: AttachOptions): Promise<boolean> {
  const asked = await Connection.open(recordPath(configs));
  const status = (await asked?.ask({ for: 'status' }))?.status;
  asked?.close();
  warn(`Replacing the daemon of an older Toolyard (${describeBuild(old)}).`);
  await stopThrough(old);
  return status !== undefined && status.idleSeconds === undefined;
}

function otherBuild(connection: Connection, age: number): ToolyardError {
  connection.close();
  const [which, fix] =
    age < 0
      ? ['an older', 'Replace it with "toolyard daemon start".']
      : ['a newer', 'Update this one, or end the daemon with "toolyard daemon stop".'];
  const message = `The daemon is that of ${which} Toolyard (${describeBuild(connection)}). ${fix}`;
  return new ToolyardError('UNAVAILABLE', message);
}

function describeBuild({ record: { build } }: Connection): string {
  return `${build.version}, ${build.path}`;
}
