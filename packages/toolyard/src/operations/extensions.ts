import type { ExtensionStatus } from '@toolyard/core';
import { untilAborted } from '@toolyard/core/timing';
import { type Need, needOf } from '../cli/caller-needs.js';
import type { ExtensionLock } from '../locking/locked-entries.js';
import type { OperationContext } from './operation.js';

/** How an extension is doing for a command, and what it needs from the command's caller. */
export interface ExtensionReport {
  status: ExtensionStatus;
  need?: Need | undefined;
  lock?: ExtensionLock | undefined;
}

/**
 * Waits until every extension is up or down and has listed, and shows which are still starting.
 * Without `all`, only those in the asker's scope are waited for.
 */
export async function settle(context: OperationContext, all = true): Promise<void> {
  const { manager, asker, signal } = context;
  const starting = () => manager.status(asker).filter(({ state }) => state === 'starting');
  let onChange = (): void => undefined;
  const show = (): void => {
    const names = starting().map(({ name }) => name);
    context.activity(names.length > 0 ? `Starting ${names.join(', ')}` : undefined);
    onChange();
  };
  const stop = manager.on('status', show);
  // A first install is the one part of a start that may take minutes.
  const stopReports = manager.on('log', ({ logger, message }) => {
    if (logger === 'lock' && message.startsWith('Installing ')) context.activity(message);
  });
  try {
    show();
    // Listing is what starts a lazy extension that has no saved list, and an instance of a caller's.
    await manager.listTools(asker);
    if (all) await untilAborted(signal, manager.ready());
    while (starting().length > 0)
      await untilAborted(signal, new Promise<void>((resolve) => (onChange = resolve)));
  } finally {
    stop();
    stopReports();
  }
  context.activity(undefined);
  signal.throwIfAborted();
}

/** How each extension is doing for the command's caller, with the entries that were refused. */
export function reportExtensions({ manager, asker }: OperationContext): ExtensionReport[] {
  const own = manager.status(asker);
  // The person at the terminal is the operator, from whom no cause need be kept.
  return manager.status().map((shared) => {
    const status = (shared.per && own.find(({ name }) => name === shared.name)) || shared;
    const need = needOf(status, manager.config, asker.caller);
    return { status, need, lock: manager.lockOf(status.name) };
  });
}
