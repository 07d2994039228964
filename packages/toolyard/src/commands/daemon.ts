import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '@toolyard/core/errors';
import { untilAborted } from '@toolyard/core/timing';
import { printable } from '../cli/output.js';
import type { Session } from '../cli/session.js';
import { table } from '../cli/table.js';
import { usageError } from '../cli/usage-error.js';
import { attach } from '../daemon/client/attach.js';
import { Connection, surroundings } from '../daemon/client/connection.js';
import { stopDaemon } from '../daemon/client/stop-daemon.js';
import type { DaemonStatus } from '../daemon/protocol.js';
import { type DaemonRecord, readRecord, recordPath, recordPaths } from '../daemon/record.js';

const NONE = 'No daemon runs for this config.';

export async function daemon(
  session: Session,
  action: 'start' | 'stop' | 'status',
  { all = false },
): Promise<void> {
  if (action === 'start' && all)
    throw usageError('--all goes with stop and status. A daemon is started for one config.');
  if (action === 'start') return untilAborted(session.signal, start(session));
  // The config of a daemon may have been deleted, so with none in sight all are shown.
  const isAll = all || (action === 'status' && session.config.find() === undefined);
  const paths = isAll ? recordPaths() : [pathFor(session)];
  await untilAborted(
    session.signal,
    action === 'stop' ? stop(session, paths, isAll) : status(session, paths, isAll),
  );
}

/** A config that has been deleted has no real path, so its daemon is then found by the path that it was given. */
function pathFor({ config }: Session): string {
  if (config.find() === undefined && recordPaths().length > 0)
    throw usageError(
      "There is no config here. Name the daemon's with --config FILE, or stop every daemon with --all.",
    );
  const files = config.requireFiles().map((file) => resolve(file));
  const isNamed = (path: string) => isDeepStrictEqual(readRecord(path)?.configs, files);
  return (!files.every(existsSync) && recordPaths().find(isNamed)) || recordPath(files);
}

async function start({ config, output }: Session): Promise<void> {
  output.activity('Starting the daemon');
  const attached = await attach({
    configs: config.requireFiles(),
    purpose: { for: 'keep', ...surroundings() },
    start: 'lasting',
    warn: (text) => output.warn(text),
  });
  if (!attached) return;
  const { connection, reply, isNew } = attached;
  connection.close();
  const { pid, configs } = connection.record;
  output.result({ started: isNew, ...shown(connection.record, reply.status) }, () =>
    printable(
      `${isNew ? 'Started the daemon' : 'The daemon is already running'} for ${configs.join(', ')} (process ${pid}). It runs until "toolyard daemon stop".`,
    ),
  );
}

async function stop(session: Session, paths: string[], isAll: boolean): Promise<void> {
  const { output } = session;
  output.activity('Waiting for calls in flight, and for the extensions to shut down');
  const stopped = (await Promise.all(paths.map(stopDaemon))).filter((one) => one !== undefined);
  const daemons = stopped.map(({ record: { pid, configs }, wasKilled }) => ({
    pid,
    configs,
    killed: wasKilled,
  }));
  output.result({ stopped: daemons.length > 0, daemons }, () => {
    const lines = daemons.map(
      ({ pid, configs, killed }) =>
        `${killed ? 'Killed' : 'Stopped'} the daemon for ${configs.join(', ')} (process ${pid})${killed ? ', which did not answer' : ''}.`,
    );
    return printable(lines.join('\n')) || (isAll ? 'No daemon runs.' : NONE);
  });
  if (!isAll && daemons.length === 0) noteOthers(session, paths);
}

async function status(session: Session, paths: string[], isAll: boolean): Promise<void> {
  const daemons = (await Promise.all(paths.map(statusAt))).filter((one) => one !== undefined);
  const running = daemons.length > 0;
  session.output.result(
    isAll ? { running, daemons } : { running, ...daemons[0] },
    () => daemons.map(render).join('\n\n') || (isAll ? 'No daemon runs.' : NONE),
  );
  if (!running || daemons.some(({ error }) => error)) session.exitCode = 1;
  if (!isAll && !running) noteOthers(session, paths);
}

async function statusAt(path: string): Promise<Shown | undefined> {
  const record = readRecord(path);
  if (!record) return undefined;
  try {
    const connection = await Connection.open(path);
    const reply = await connection?.ask({ for: 'status' });
    connection?.close();
    return connection && reply && shown(connection.record, reply.status);
  } catch (error) {
    return { ...shown(record, undefined), error: messageOf(error) };
  }
}

function noteOthers({ output }: Session, own: string[]): void {
  const hasOthers = recordPaths().some(
    (path) => !own.includes(path) && existsSync(readRecord(path)?.address ?? ''),
  );
  if (hasOthers) output.note('See those of other configs with "toolyard daemon status --all".');
}

type Shown = ReturnType<typeof shown> & { error?: string };

/** Without the record's secret. */
function shown(
  { pid, configs, address, build, startedAt }: DaemonRecord,
  status: DaemonStatus | undefined,
) {
  return {
    pid,
    configs,
    socket: address,
    version: build.version,
    build: build.digest,
    startedAt,
    ...status,
  };
}

function render(daemon: Shown): string {
  const {
    pid,
    configs,
    version,
    startedAt,
    idleSeconds,
    clients = [],
    extensions = [],
    error,
  } = daemon;
  const head = `The daemon for ${configs.join(', ')}`;
  if (error) return printable(`${head} cannot be used. ${error}`);
  const facts = [
    `${head} is running.`,
    `Process: ${pid}, Toolyard ${version}, since ${startedAt}`,
    `Folder:  ${daemon.directory}`,
    `Ends:    ${idleSeconds === undefined ? 'when it is stopped' : `after ${idleSeconds} s without a client`}`,
    `Clients: ${clients.length}${clients.map(({ directory }) => `\n  in ${directory}`).join('')}`,
    ...(daemon.configError ? [`The config was not applied: ${daemon.configError}`] : []),
  ];
  const rows = extensions.map(({ name, state, per, instances, error }) => [
    name,
    state,
    error?.message ?? (per ? `per ${per}, ${instances ?? 0} running` : ''),
  ]);
  const listed = rows.length > 0 ? `\n\n${table(['EXTENSION', 'STATE', 'NOTE'], rows)}` : '';
  return printable(facts.join('\n')) + listed;
}
