import type { LaunchContext, LaunchSpec, Process } from '@toolyard/core';

/** A command as the host launcher would run it. */
export interface HostCommand {
  /** The absolute path of the program. */
  file: string;
  args: readonly string[];
  /** An absolute path. */
  cwd: string;
  /** All of its variables, the safe base included. */
  env: Readonly<Record<string, string>>;
  /** The folder to which the spec's `files` were carried, if it has any. */
  filesFolder?: string;
}

/** A program that is started in place of a command, runs it as a descendant and ends with it. */
export interface Wrapper extends Omit<HostCommand, 'filesFolder'> {
  /** What it can read from its file descriptors 3, 4 and so on: bytes, or the file at a path. */
  inputs: readonly (Uint8Array | string)[];
  /** Gives the process that the caller of `start` gets. */
  started(process: Process): Process;
  /** Runs once, when all of its processes are gone or none could be started. */
  release(): Promise<void>;
}

/** Chooses the wrapper of a command, or throws to refuse it. */
export type Wrap = (
  command: HostCommand,
  spec: LaunchSpec,
  context: LaunchContext,
) => Promise<Wrapper>;
