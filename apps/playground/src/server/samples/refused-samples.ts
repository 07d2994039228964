import { type ExtensionManager, messageOf } from '@toolyard/core';

/**
 * Switches a sample off, and keeps the reason, if its first start fails: the machine then lacks
 * something, such as bubblewrap or npm. Once the user enables it, it fails as any other does.
 */
export class RefusedSamples {
  readonly #reasons = new Map<string, string>();

  constructor(manager: ExtensionManager, names: readonly string[]) {
    const untried = new Set(names);
    manager.on('status', ({ name, state, error }) => {
      if (state !== 'stopped') this.#reasons.delete(name);
      if (!['ready', 'failed'].includes(state) || !untried.delete(name) || !error) return;
      this.#reasons.set(name, error.message);
      manager.disableExtension(name).catch((cause) => {
        console.error(`The sample "${name}" could not be switched off: ${messageOf(cause)}`);
      });
    });
  }

  reasonOf(name: string): string | undefined {
    return this.#reasons.get(name);
  }
}
