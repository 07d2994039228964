import { type ExtensionManager, extensionKey } from '@toolyard/core';

/**
 * Starts the extensions that have failed again, as a client's own manager would have: the user may
 * have fixed the cause. With `tool`, only the one that has that tool. Lists and calls wait for them.
 */
export function retryFailed(manager: ExtensionManager, tool?: string): void {
  const failed = manager
    .status()
    .filter(
      ({ name, state }) => state === 'failed' && (tool?.startsWith(extensionKey(name)) ?? true),
    );
  // Another failure shows in the extension's status.
  void Promise.allSettled(failed.map(({ name }) => manager.enableExtension(name)));
}
