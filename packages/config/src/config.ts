import type { ExtensionConfig, InvalidEntry } from '@toolyard/core';

/** The sections that are always read. A host that has further ones names them in `sections`. */
export const SECTIONS = [
  'transports',
  'guards',
  'policy',
  'shaping',
  'plugins',
  'container',
  'sandbox',
  'lock',
  'gateway',
  'search',
  'code_mode',
  'model',
  'store',
  'telemetry',
] as const;

/** Something wrong with a config that did not keep the rest from being read. */
export interface Problem {
  /** An `error` keeps an extension from running; a `warning` does not. */
  severity: 'error' | 'warning';
  /** Says where it is, what is wrong and how to fix it. */
  message: string;
  /** The config file, if it was read from one. */
  file?: string;
  /** Counted from 1. */
  line?: number;
  /** The name of the extension concerned. */
  extension?: string;
}

/** A config of any dialect, in Toolyard's terms. */
export interface Config {
  /** The sound entries in file order, with their variables still unresolved. */
  extensions: ExtensionConfig[];
  /** The enabled entries that cannot run. Each is also among `problems`. */
  invalid: InvalidEntry[];
  /** What is wrong, in entries and elsewhere. */
  problems: Problem[];
  /** The other sections as they were written, for the packages that own them to check. */
  sections: { [Name in (typeof SECTIONS)[number]]?: unknown };
  /** Further folders in which to look for commands. */
  searchPaths: string[];
  /** The files that entries read, such as an `envFile`, whether or not they exist. Absent if none. */
  includes?: string[];
}

/** Where a config comes from. */
export interface ConfigOptions {
  /** The file's path, for messages and as the base of `${workspaceFolder}`. */
  file?: string;
  /**
   * What `${workspaceFolder}` means, and where a relative `envFile` is. Default: the file's folder
   * (its parent for one such as `.vscode`), or the working directory if there is no such project.
   */
  workspaceFolder?: string;
  /**
   * The folder whose project is read from the `projects` of `~/.claude.json`. Default:
   * `workspaceFolder`, or else the working directory of the process.
   */
  workingDirectory?: string;
  /** What `${userHome}` and `~` mean. Default: the user's home folder. */
  homeFolder?: string;
  /** Further top-level keys to keep in `sections`, for a host that has sections of its own. */
  sections?: readonly string[];
  /** The types for which the host has transports of its own. With `sse`, such an entry is passed on as it is. */
  types?: readonly string[];
  /**
   * The names of the builtin and platform extensions that the host adds to Toolyard's. If this is
   * given, Goose's own extensions that are not in it are left out, with a warning.
   */
  builtins?: readonly string[];
}
