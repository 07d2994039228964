import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import { dirname } from 'node:path';
import { ToolyardError } from '@toolyard/core/errors';
import { settlesWithin } from '@toolyard/core/timing';
import { hasCode } from '@toolyard/sdk/process';
import { Channel } from '../channel.js';
import { isProof, type Purpose, proofOf, type Reply, type Surroundings } from '../protocol.js';
import { checkPrivate, type DaemonRecord, readRecord } from '../record.js';

/** Counted in steps, so that the time for which this process was suspended is not held against the daemon. */
const PATIENCE = { steps: 10, stepMs: 1000 };
const CHECK_EVERY_MS = 5000;
/** More than the daemon itself waits for a changed config to be applied. */
const REPLY_MS = 60_000;

/** A connection to a daemon that has shown that it knows its record's secret. */
export class Connection {
  /** Set if the connection was ended because the daemon had stopped answering. */
  isHung = false;

  private constructor(
    readonly record: DaemonRecord,
    readonly channel: Channel,
    private readonly proof: string,
  ) {}

  /** Gives `undefined` if no daemon runs for the record at this path, and rejects if it hangs. */
  static async open(path: string): Promise<Connection | undefined> {
    const record = readRecord(path);
    if (!record) return undefined;
    checkPrivate(dirname(path));
    checkPrivate(dirname(record.address));
    return Connection.#greet(record);
  }

  static async #greet(record: DaemonRecord): Promise<Connection | undefined> {
    const socket = connect(record.address);
    let isBacklogFull = false;
    socket.on('error', (error) => (isBacklogFull = hasCode(error, 'EAGAIN')));
    const channel = new Channel(socket);
    const nonce = randomUUID();
    channel.send({ nonce });
    const greeting = channel.next<{ proof?: unknown; nonce?: unknown }>();
    let steps = 0;
    while (steps < PATIENCE.steps && !(await settlesWithin(PATIENCE.stepMs, greeting))) steps++;
    const given = steps < PATIENCE.steps ? await greeting : undefined;
    if (given && isProof(given.proof, 'daemon', record.secret, nonce))
      return new Connection(record, channel, proofOf('client', record.secret, given.nonce));
    socket.destroy();
    if (steps === PATIENCE.steps || isBacklogFull) throw hung(record);
    return undefined;
  }

  /** Says what the connection is for. Gives `undefined` if the daemon has ended meanwhile. */
  async ask(purpose: Purpose): Promise<Reply | undefined> {
    this.channel.send({ proof: this.proof, purpose });
    const reply = this.channel.next<Reply>();
    const stopWatching = this.watch(() => true);
    if (!(await settlesWithin(REPLY_MS, reply))) this.#giveUp();
    stopWatching();
    if (this.isHung) throw hung(this.record);
    return reply;
  }

  /** Ends the connection if the daemon hangs while `isWaiting`. A slow call is no sign of that, so it is greeted anew. */
  watch(isWaiting: () => boolean): () => void {
    let isChecking = false;
    const timer = setInterval(async () => {
      if (isChecking || !isWaiting()) return;
      isChecking = true;
      await Connection.#greet(this.record).then(
        (other) => other?.close(),
        () => this.#giveUp(),
      );
      isChecking = false;
    }, CHECK_EVERY_MS).unref();
    this.channel.socket.once('close', () => clearInterval(timer));
    return () => clearInterval(timer);
  }

  close(): void {
    this.channel.socket.destroy();
  }

  #giveUp(): void {
    this.isHung = true;
    this.close();
  }
}

/** The error for a request that was sent and will not be answered. */
export function lostRequest(isHung: boolean): ToolyardError {
  return new ToolyardError(
    'OUTCOME_UNKNOWN',
    `Toolyard's daemon ${isHung ? 'stopped answering' : 'ended'} during this request, which may or may not have taken effect. It was not sent again. Check its effect before you repeat it.`,
  );
}

export function surroundings(): Surroundings {
  return { directory: process.cwd(), environment: { ...process.env } };
}

function hung({ pid }: DaemonRecord): ToolyardError {
  const message = `The daemon (process ${pid}) does not answer. End it with "toolyard daemon stop".`;
  return new ToolyardError('TIMEOUT', message);
}
