import type { ExtensionManager } from '@toolyard/core';
import type { LegacySession } from '../legacy/legacy-session.js';
import type { StdioClient } from '../options.js';
import type { ClientCapability } from '../questions/capabilities.js';
import { ClientHandlers } from '../questions/client-handlers.js';
import { type ReadAhead, readAhead } from './read-ahead.js';

/** Options of `waitForStdioClient`. */
export interface StdioClientOptions {
  /** Default: the process's standard input. */
  input?: NodeJS.ReadableStream;
  /**
   * The most that extensions are told of. Default: all that the client declares. Only if `roots` is
   * listed here are they given outside a call, since a server may use them in place of its own folders.
   */
  capabilities?: readonly ClientCapability[] | undefined;
}

/**
 * Waits for the first request on stdio, for a second at most, so that extensions can be told at their
 * start what this client can answer. Call it before the manager is made.
 */
export async function waitForStdioClient(options: StdioClientOptions = {}): Promise<StdioClient> {
  const { input = process.stdin, capabilities } = options;
  const client = new SoleClient(input, capabilities);
  client.ahead = await readAhead(input, (message) => client.hear(message));
  return client;
}

/** What `waitForStdioClient` gives, with the members that only `serveStdio` uses. */
export class SoleClient extends ClientHandlers implements StdioClient {
  ahead: ReadAhead | undefined;

  constructor(
    readonly input: NodeJS.ReadableStream,
    listed: readonly ClientCapability[] | undefined,
  ) {
    super(listed);
  }

  servedBy(manager: ExtensionManager, session: LegacySession): void {
    this.serve({
      ask: (question) => session.ask(question),
      reportVisit: (notice) => session.reportVisit(notice),
      redeclared: () => restartAll(manager),
    });
  }
}

/** A server is told of capabilities only at its start, and an idle one's saved list was made for others. */
function restartAll(manager: ExtensionManager): void {
  const running = manager.status().filter(({ state }) => state !== 'stopped' && state !== 'failed');
  // A failure shows in the extension's status.
  void Promise.allSettled(running.map(({ name }) => manager.restartExtension(name)));
}
