import type { LaunchSpec, LogEntry, Process } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';

/** The processes of a server that is served on stdio, where no manager starts and stops them. */
export class OwnProcesses {
  readonly #closing = new AbortController();
  readonly #started = new Set<Promise<Process>>();
  readonly #launcher = lazyImport(async () => (await import('@toolyard/sdk/node')).hostLauncher());

  constructor(
    private readonly extension: string,
    private readonly workingDirectory: string,
    private readonly writeLog: (line: string) => void,
  ) {}

  launch(spec: LaunchSpec): Promise<Process> {
    const { extension, workingDirectory } = this;
    const log = ({ level, message }: LogEntry): void => {
      if (level !== 'debug') this.writeLog(`${message}\n`);
    };
    const context = { extension, workingDirectory, signal: this.#closing.signal, log };
    const starting = this.#launcher().then((launcher) => launcher.start(spec, context));
    const forget = () => this.#started.delete(starting);
    this.#started.add(starting);
    // The caller of `launch` gets a failure to start.
    starting.then((child) => child.exited.then(() => child.stop())).then(forget, forget);
    return starting;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([...this.#started].map(async (starting) => (await starting).stop()));
  }
}
