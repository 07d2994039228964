import { fileURLToPath } from 'node:url';
import type { ExtensionConfig, Toolyard, ToolyardOptions } from 'toolyard';
import { TIMEOUT_SECONDS } from '../servers/work.js';

/** One extension under test. It offers the tools `read` and `write`. */
export interface Subject {
  readonly name: string;
  /** Its part of the calls, relative to the other subjects. */
  readonly weight: number;
  /** The fewest faults that it meets, however short the run. */
  readonly leastFaults?: number;
  /** What `createToolyard` needs for it. */
  readonly options?: ToolyardOptions;
  /** Adds it, or replaces it. A `broken` revision cannot start. */
  install(toolyard: Toolyard, revision: number, broken?: boolean): Promise<unknown>;
  remove(toolyard: Toolyard): Promise<unknown>;
  /** Ends what the subject runs outside the manager. */
  dispose?(): Promise<void> | void;
}

/** A subject that is one entry of a config. */
export function entrySubject(
  config: ExtensionConfig,
  rest: Omit<Subject, 'name' | 'install' | 'remove'>,
): Subject {
  const { name } = config;
  return {
    ...rest,
    name,
    install: (toolyard, revision, broken) =>
      toolyard.addExtension({
        ...config,
        timeout: TIMEOUT_SECONDS,
        envs: { REVISION: `${revision}` },
        ...(broken && {
          type: 'stdio',
          cmd: 'sh',
          args: ['-c', 'exit 3'],
          lazy: false,
          container: false,
        }),
      }),
    remove: (toolyard) => toolyard.removeExtension(name),
  };
}

/** The path of a server that is built beside this program. */
export function builtFile(name: string): string {
  return fileURLToPath(new URL(`./${name}.js`, import.meta.url));
}
