/** What a sandbox with a network namespace of its own needs in order to reach some hosts. */
export interface NetworkAccess {
  /** Files, folders and sockets of the host, each shown read-only at `target`. They are mounted last. */
  mounts: readonly { source: string; target: string }[];
  /** Laid over the server's variables. The prefix gets them too. */
  env: Readonly<Record<string, string>>;
  /**
   * Runs inside the sandbox, with the server's program and arguments appended. Its first word is an
   * absolute path among the system's programs. TERM is sent to it and to all that it starts.
   */
  prefix: readonly string[];
  /** Sentences for the error of a process that has failed, such as the hosts that it was refused. */
  advice?(): string | undefined;
  /** Runs once, when the sandbox is gone or could not be started. */
  close(): Promise<void>;
}
