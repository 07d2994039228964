import type { ExtensionManager, ExtensionStatus, LogLevel } from '@toolyard/core';
import { jsonLogs } from '@toolyard/telemetry';
import type { Output } from './output.js';

/** What `serve` writes to stderr: with a level, every event as JSON; without, only faults, in words. */
export class ServeLog {
  #json: { close(): void } | undefined;

  constructor(
    private readonly output: Output,
    private readonly defaultLevel: LogLevel | undefined,
  ) {}

  start(manager: ExtensionManager, level: LogLevel | undefined): void {
    for (const status of manager.status()) this.#tell(status);
    manager.on('status', (status) => this.#tell(status));
    this.setLevel(manager, level);
  }

  setLevel(manager: ExtensionManager, level = this.defaultLevel): void {
    this.#json?.close();
    this.#json = level && jsonLogs(manager, { level });
  }

  warn(message: string): void {
    if (!this.#json) this.output.warn(message);
  }

  #tell({ name, state, error }: ExtensionStatus): void {
    if (!this.#json && state === 'failed' && error)
      this.output.error(`${name} (${error.code}): ${error.message}`);
  }
}
