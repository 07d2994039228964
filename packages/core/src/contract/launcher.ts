import type { LogEntry, Owner } from './call.js';
import type { ContainerConfig, SandboxConfig } from './config.js';

/** A process to start, wherever it will run. */
export interface LaunchSpec {
  /** The program: a name to look up, or a path. */
  cmd: string;
  /** Passed as they are; no shell reads them. */
  args: readonly string[];
  /** The extension's own variables. The launcher lays them over its safe base. */
  env: Readonly<Record<string, string>>;
  /** Absolute, or relative to the working directory (in a container, to the container's). */
  cwd?: string;
  /**
   * Files by relative path. The launcher carries them to a private folder where the process runs,
   * puts that folder's path for `${files}` in `cmd`, `args` and `cwd`, and removes it afterwards.
   */
  files?: Readonly<Record<string, string | Uint8Array>>;
  /**
   * The absolute paths of the folders and files that hold the program's code, where the command does
   * not show them. A sandbox lets the process read them, even inside Toolyard's home.
   */
  codePaths?: readonly string[];
  /** Folders of the host that a sandbox shows at other paths, over the code that is there. All are absolute. */
  codeMounts?: readonly { source: string; target: string; writable?: boolean }[];
  /** Sentences for the error if the process fails, such as what a guard has kept from it. */
  advice?: string;
  /** True when a tool call wrote the command, as for a shell tool, so that no config can change it. */
  fromCall?: boolean;
  /** The launcher ends a process that passes them. */
  limits?: { memoryMb?: number };
}

/** How a process ended. */
export interface ProcessExit {
  /** The exit code; null if a signal ended it, or if it is not known. */
  code: number | null;
  /** The name of the signal that ended it, if that is known. */
  signal: string | null;
  /** True when it was ended for passing its memory limit. */
  outOfMemory?: boolean;
  /** What the launcher makes of a failure, as sentences for the error. */
  advice?: string;
}

/** A running process. Output that comes before a listener is set is kept for it. */
export interface Process {
  /** Its id on the host, if it has one there. */
  readonly pid?: number;
  /** Writes to standard input. Does nothing once the process has ended. */
  write(text: string): void;
  /** If some of what was written still waits in the host, a promise that resolves once none does. */
  untilDrained?(): Promise<void> | undefined;
  /** Sets the listener for standard output. */
  onStdout(listener: (chunk: Uint8Array) => void): void;
  /** Sets the listener for standard error. */
  onStderr(listener: (chunk: Uint8Array) => void): void;
  /** Resolves after the last output has been delivered. Never rejects. */
  readonly exited: Promise<ProcessExit>;
  /** Ends input, then sends TERM, then KILL (`force`: at once). Resolves when nothing is left. */
  stop(options?: { force?: boolean }): Promise<void>;
}

/** The circumstances of a launch. */
export interface LaunchContext {
  /** The extension's name, for messages and labels. */
  extension: string;
  /** Given to guards. Whose instance it is, if the extension has `per`. */
  owner?: Owner | undefined;
  /** The manager's folder, from which relative paths start. */
  workingDirectory: string;
  /** Aborts when the start is given up. */
  signal: AbortSignal;
  /** Set when the process is to run in a container. */
  container?: ContainerConfig;
  /** Set when the process is to run in a sandbox. A launcher gets it with its variables replaced. */
  sandbox?: SandboxConfig;
  /** Reports on the launch, such as the progress of a pull. */
  log(entry: LogEntry): void;
  /** Given to guards. Stops the clock of `startup_timeout` for work with a bound of its own, such as an install. */
  untimed?<Value>(work: Promise<Value>): Promise<Value>;
}

/** Starts processes: on the host, in containers or in sandboxes. It knows no extension types. */
export interface Launcher {
  /** Resolves when the process is running. */
  start(spec: LaunchSpec, context: LaunchContext): Promise<Process>;
}
