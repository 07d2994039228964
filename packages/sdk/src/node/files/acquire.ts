import { dirname } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import { sleep } from '@toolyard/core/timing';
import { removeAnonymousDrafts } from './drafts.js';
import { breakIfAbandoned, release, take } from './lock-folder.js';
import { isSuspended } from './writer-name.js';

/** A holder that has just woken, as all do after the machine's sleep, needs a moment to show it. */
const GRACE_MS = 2_000;
const WAIT_FOR_SUSPENDED_MS = 30_000;

/** Waits for a lock, and takes it. */
export async function acquire(lock: string, holder: string, signal?: AbortSignal): Promise<void> {
  while (!(await take(lock, holder))) await untilFree(lock, signal);
}

async function untilFree(lock: string, signal?: AbortSignal): Promise<void> {
  let breakAt: number | undefined;
  let giveUpAt: number | undefined;
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    const state = await breakIfAbandoned(lock);
    if (state.is === 'free') return;
    if (state.is !== 'silent') breakAt = undefined;
    else if (isSuspended(state.holder)) {
      breakAt = undefined;
      giveUpAt ??= Date.now() + WAIT_FOR_SUSPENDED_MS;
      if (Date.now() > giveUpAt) throw heldBySuspended(lock, state.holder);
    } else if (breakAt === undefined) breakAt = performance.now() + GRACE_MS;
    else if (performance.now() > breakAt) {
      // It may be frozen in a way that cannot be seen from here. Without its draft it cannot commit.
      await removeAnonymousDrafts(dirname(lock));
      return release(lock, [state.holder]);
    }
    await sleep(1 + Math.random() * Math.min(4 * attempt, 50));
  }
}

function heldBySuspended(lock: string, holder: string): ToolyardError {
  return new ToolyardError(
    'UNAVAILABLE',
    `Process ${Number.parseInt(holder, 10)} is suspended while it holds ${lock}, so nothing was changed. Resume or end that process.`,
  );
}
