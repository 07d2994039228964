/** Options of `sandboxLauncher`. */
export interface SandboxLauncherOptions {
  /** Folders in which commands are looked for ahead of PATH. Default none. */
  searchPaths?: readonly string[];
  /** The absolute path of `bwrap`. Default: the system's, or else the first on the host's PATH. */
  bubblewrap?: string;
  /** Gives the host's config files. They and their locks stay read-only in a `write` path. Default none. */
  configFiles?: () => readonly string[];
  /** Gives the other files and folders that the host loads, which stay read-only too. Default none. */
  protectedPaths?: (workingDirectory: string) => Promise<readonly string[]>;
}
