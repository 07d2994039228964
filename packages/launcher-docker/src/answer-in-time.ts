import { startTimer } from '@toolyard/core/timing';
import type Docker from 'dockerode';

/** Creating a container from a large image can take an engine most of a minute. */
const ANSWER_MS = 120_000;

/**
 * Gives every request to the engine a deadline, which for a stream ends when it opens. dockerode's
 * own `timeout` would also cut off a container that is merely silent.
 */
export function answerInTime({ modem }: Docker): void {
  const dial = modem.dial.bind(modem);
  modem.dial = (request, callback) => {
    const late = new AbortController();
    const signals = [late.signal, request.abortSignal ?? []].flat();
    const giveUp = () => {
      callback?.(new Error(`the engine gave no answer in ${ANSWER_MS / 1000} s`), null);
      late.abort();
    };
    const answered = startTimer(ANSWER_MS, giveUp, { unref: true });
    dial({ ...request, abortSignal: AbortSignal.any(signals) }, (error, answer) => {
      answered();
      if (!late.signal.aborted) callback?.(error, answer);
    });
  };
}
