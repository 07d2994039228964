import type { CallNotification, CallOptions, DispatchedCall } from '../contract/index.js';
import { Condition } from '../waiting.js';

/** Bounds what an unread stream holds. Past it, the older half is dropped. */
const MOST_UNREAD = 100_000;

/** Makes a call, and holds its notifications until they are read. */
export function dispatch(
  options: CallOptions,
  call: (options: CallOptions) => DispatchedCall['result'],
): DispatchedCall {
  const unread: CallNotification[] = [];
  const changed = new Condition();
  let ended = false;
  const push = (notification: CallNotification): void => {
    if (!ended && unread.push(notification) > MOST_UNREAD) unread.splice(0, MOST_UNREAD / 2);
    changed.notify();
  };
  const end = (): void => {
    ended = true;
    changed.notify();
  };
  async function* read(): AsyncIterator<CallNotification> {
    try {
      while (unread.length > 0 || !ended) {
        await changed.until(() => unread.length > 0 || ended);
        yield* unread.splice(0);
      }
    } finally {
      end();
    }
  }
  const result = call({
    ...options,
    // An instance of a class may have them as getters.
    caller: options.caller,
    session: options.session,
    onProgress(progress) {
      push({ type: 'progress', ...progress });
      return options.onProgress?.(progress);
    },
    onLog(entry) {
      push({ type: 'log', ...entry });
      return options.onLog?.(entry);
    },
  });
  // This also keeps a rejection from counting as unhandled while the caller is still iterating.
  result.then(end, end);
  return { result, notifications: { [Symbol.asyncIterator]: read } };
}
