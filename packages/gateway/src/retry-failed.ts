import type { ExtensionManager, ExtensionStatus } from '@toolyard/core';

const LONGEST_FACTOR = 60;

/**
 * Tries failed extensions again, ever more seldom. One that never listed its tools has none to be
 * called, so nothing else would. Returns the function that stops it.
 */
export function retryFailed(manager: ExtensionManager, firstDelayMs = 5000): () => void {
  const longestMs = firstDelayMs * LONGEST_FACTOR;
  const attempts = new Map<string, { delayMs: number; timer?: NodeJS.Timeout; readyAt?: number }>();

  function follow({ name, state, error }: ExtensionStatus): void {
    const last = attempts.get(name);
    clearTimeout(last?.timer);
    if (state === 'stopped') attempts.delete(name);
    if (state === 'ready' && last) last.readyAt ??= Date.now();
    // Only a change of the config mends these two.
    if (state !== 'failed' || error?.code === 'CONFIG_INVALID' || error?.code === 'NAME_CONFLICT')
      return;
    const wasSteady = last?.readyAt !== undefined && Date.now() - last.readyAt > longestMs;
    const delayMs = last && !wasSteady ? Math.min(2 * last.delayMs, longestMs) : firstDelayMs;
    // Another failure comes back here as a status.
    const timer = setTimeout(
      () => Promise.allSettled([manager.enableExtension(name)]),
      Math.min(delayMs, 2 ** 31 - 1),
    );
    attempts.set(name, { delayMs, timer: timer.unref() });
  }

  manager.status().forEach(follow);
  const stop = manager.on('status', follow);
  return () => {
    stop();
    for (const { timer } of attempts.values()) clearTimeout(timer);
  };
}
