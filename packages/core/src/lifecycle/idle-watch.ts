import { startTimer } from '../timing/timers.js';
import type { Connection } from './connection.js';

/** Calls `onIdle` once nothing has used the connection for its `idle_timeout`, if it has one. */
export function watchIdle(
  connection: Connection,
  signal: AbortSignal,
  isBusy: () => boolean,
  onIdle: () => void,
): void {
  const seconds = connection.entry.config.idle_timeout;
  if (seconds === undefined) return;
  const check = (): void => {
    if (connection.busy || isBusy()) connection.lastUsedAt = performance.now();
    const leftMs = connection.lastUsedAt + seconds * 1000 - performance.now();
    if (leftMs <= 0) onIdle();
    else cancel = startTimer(leftMs, check, { unref: true });
  };
  let cancel = startTimer(seconds * 1000, check, { unref: true });
  signal.addEventListener('abort', () => cancel());
}
