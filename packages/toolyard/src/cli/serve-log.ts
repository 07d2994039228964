import type { ExtensionManager, ExtensionStatus, LogLevel } from '@toolyard/core';
import { jsonLogs } from '@toolyard/telemetry';
import { awaitedFromCaller, describeOwner } from './caller.js';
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

  #tell(status: ExtensionStatus): void {
    const { name, state, error, owner } = status;
    if (this.#json || state !== 'failed' || !error) return;
    const whose = owner ? `${name} for ${describeOwner(owner)}` : name;
    const level = awaitedFromCaller(status) ? 'note' : 'error';
    this.output[level](`${whose} (${error.code}): ${error.message}`);
  }
}
