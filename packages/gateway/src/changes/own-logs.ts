import type { LogEntry, ManagerEvents } from '@toolyard/core';

/** These are the extensions' raw output and the wire's own notes, not MCP log messages. */
const RAW_LOGGER = /^mcp$|(^|:)std(err|out)$/;
const MOST_WAITING = 1000;

/** Whether an extension meant this entry for its client. */
export function isMcpLog({ logger }: LogEntry): boolean {
  return !RAW_LOGGER.test(logger ?? '');
}

/** Passes on, in order, what a caller's own instances log outside a call. */
export class OwnLogs {
  readonly #waiting: ManagerEvents['log'][] = [];

  /** `known` gives the names of the extensions that the caller may know of by now. */
  constructor(
    private readonly known: () => Promise<string[]>,
    private readonly send: (entry: LogEntry) => void,
  ) {}

  add(entry: ManagerEvents['log']): void {
    if (!isMcpLog(entry) || this.#waiting.length >= MOST_WAITING) return;
    if (this.#waiting.push(entry) === 1) void this.#flush();
  }

  async #flush(): Promise<void> {
    const known = await this.known();
    for (const entry of this.#waiting.splice(0))
      if (known.includes(entry.extension)) this.send(entry);
  }
}
