import { Duplex, PassThrough } from 'node:stream';
import { messageOf } from '@toolyard/core/errors';
import { untilAborted } from '@toolyard/core/timing';
import type { Session } from '../../cli/session.js';
import { attachIfPossible } from '../client/attach.js';
import { surroundings } from '../client/connection.js';
import { readRecord, recordPath } from '../record.js';
import { type Gateway, type Gateways, Relay } from './relay.js';

/** A daemon that keeps dying is then started again only for a request. */
const MOST_UNASKED = { moves: 3, withinMs: 60_000 };

interface Options {
  configs: readonly string[];
  search: boolean;
  code: boolean;
  /** Whether to start a daemon if none runs. */
  onDemand: boolean;
  /** Serves on these streams with a manager in this process, and calls `onReady` once that has opened. */
  serveAlone(
    streams: { input: PassThrough; output: PassThrough },
    onReady: () => void,
  ): Promise<void>;
}

/** Serves the client on stdio through the config's daemon. Gives false, with nothing read, if there is none to use. */
export async function serveThroughDaemon(session: Session, options: Options): Promise<boolean> {
  const { configs, search, code, onDemand } = options;
  const warn = (text: string) => session.output.warn(text);
  const purpose = { for: 'serve', search, code, ...surroundings() } as const;
  const path = recordPath(configs);
  let moves: number[] = [];

  async function attached(mayStart: boolean): Promise<Gateway | undefined> {
    const start = mayStart ? 'on-demand' : undefined;
    const connection = await attachIfPossible({ configs, purpose, start, warn });
    return connection && { connection, stream: connection.channel.release() };
  }

  function alone(): Promise<Gateway> {
    const [input, output] = [new PassThrough(), new PassThrough()];
    return new Promise((resolve, reject) => {
      let isReady = false;
      const onReady = (): void => {
        isReady = true;
        resolve({ stream: Duplex.from({ writable: input, readable: output }) });
      };
      options
        .serveAlone({ input, output }, onReady)
        .catch((error) => (isReady ? warn(messageOf(error)) : reject(error)))
        .finally(() => output.end());
    });
  }

  // A daemon that was stopped has removed its record. One that is there is a killed one's, or a new one's.
  const isRecorded = (): boolean => {
    try {
      return readRecord(path) !== undefined;
    } catch {
      return true; // The attempt to attach says what is wrong.
    }
  };
  const gateways: Gateways = {
    isAtHand() {
      moves = moves.filter((time) => time > performance.now() - MOST_UNASKED.withinMs);
      return moves.length < MOST_UNASKED.moves && isRecorded();
    },
    async next() {
      moves = [...moves.slice(-MOST_UNASKED.moves), performance.now()];
      return (await attached(onDemand || isRecorded())) ?? alone();
    },
  };

  const first = await untilAborted(session.signal, attached(onDemand));
  if (!first) return false;
  await new Relay(process.stdin, process.stdout, gateways, warn).run(first, session.signal);
  return true;
}
