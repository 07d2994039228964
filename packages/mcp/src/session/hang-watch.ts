import { startTimer } from '@toolyard/core/timing';

const TIMEOUTS_BEFORE_PROBE = 3;
const PROBE_WAIT_MS = 10_000;
const LOOK_AGAIN_MS = 1000;

/** What a `HangWatch` needs of its session. */
export interface WatchedSession {
  /** Sends a request that any server answers, if only with an error. */
  probe(): void;
  /** The ids of the calls in flight. */
  calls(): number[];
  giveUp(reason: Error): void;
}

/** Tells a server that has stopped answering from one whose calls are slow. */
export class HangWatch {
  #timeouts = 0;
  #cancelTimer: (() => void) | undefined;

  constructor(private readonly session: WatchedSession) {}

  /** For any answer, even a late one, and for the end of the session. */
  reset(): void {
    this.#timeouts = 0;
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
  }

  timedOut(): void {
    if (++this.#timeouts !== TIMEOUTS_BEFORE_PROBE) return;
    this.#judgeIn(PROBE_WAIT_MS, new Set(this.session.calls()));
    this.session.probe();
  }

  /** A server with one thread may be busy with an earlier call, whose caller still waits for it. */
  #judgeIn(ms: number, earlier: ReadonlySet<number>): void {
    const judge = (): void => {
      if (this.session.calls().some((id) => earlier.has(id))) this.#judgeIn(LOOK_AGAIN_MS, earlier);
      else this.session.giveUp(new Error(this.#verdict()));
    };
    this.#cancelTimer = startTimer(ms, judge, { unref: true });
  }

  #verdict(): string {
    return `The server has stopped answering: ${this.#timeouts} requests in a row timed out, and a ping got no answer in ${PROBE_WAIT_MS / 1000} s.`;
  }
}
