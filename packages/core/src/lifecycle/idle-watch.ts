import { keepAlive, startTimer, type Timer } from '../waiting.js';
import type { Connection } from './connection.js';

/** Calls `idle` once the connection has gone unused for its `idle_timeout`, if it has one. */
export function watchIdle(connection: Connection, held: () => boolean, idle: () => void): void {
  const seconds = connection.plan.config.idle_timeout;
  if (seconds === undefined) return;
  let timer: Timer | undefined;
  const check = (): void => {
    if (connection.busy || held()) connection.lastUsedAt = performance.now();
    const leftMs = connection.lastUsedAt + seconds * 1000 - performance.now();
    if (leftMs <= 0) {
      idle();
      return;
    }
    timer = startTimer(leftMs, check);
    keepAlive(timer, false);
  };
  connection.signal.addEventListener('abort', () => clearTimeout(timer));
  connection.lastUsedAt = performance.now();
  check();
}
