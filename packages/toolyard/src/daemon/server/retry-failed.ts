import { type ExtensionManager, extensionKey, isJsonObject } from '@toolyard/core';
import { ownerOf } from '../../operations/focus.js';

/**
 * Starts the extensions that have failed again, as a client's own manager would have: the user may
 * have fixed the cause. Lists wait for them, so an operation's `request` gets only those it is about.
 */
export function retryFailed(manager: ExtensionManager, request?: unknown): void {
  const { extension, tool, name = tool } = isJsonObject(request) ? request : {};
  const named = typeof name === 'string' ? ownerOf(name, { manager }) : extension;
  const isNeeded = (one: string): boolean =>
    typeof named !== 'string' || extensionKey(named) === extensionKey(one);
  const failed = manager.status().filter((one) => one.state === 'failed' && isNeeded(one.name));
  // Another failure shows in the extension's status.
  void Promise.allSettled(failed.map((one) => manager.enableExtension(one.name)));
}
