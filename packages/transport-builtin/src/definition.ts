import type { LaunchSpec, Process, SandboxConfig } from '@toolyard/core';
import type { Pipe, PipeMessage } from '@toolyard/mcp';

/** An MCP server that a host carries with it. */
export interface BuiltinDefinition {
  /** A config entry chooses it by this name, in any letter case and with any spaces. */
  name: string;
  /** What it is for, in a sentence. */
  description: string;
  /** Offers the tools without the `key__` prefix. Default false. */
  unprefixed?: boolean;
  /**
   * True if it does all that a sandbox should confine through `launch`, or keeps to the context's
   * `sandbox` itself. Default false: an entry that asks for a sandbox is refused.
   */
  sandboxable?: boolean;
  /**
   * True offers it MCP 2026-07-28 first. Its `connect` must then hand the pipe to the 2.x SDK's
   * `serveStdio`, as the `transport`. Default false.
   */
  modern?: boolean;
  /** Makes a new server for each start and instance. `import()` its code here, so that unused ones cost nothing. */
  create(context: BuiltinContext): BuiltinServer | Promise<BuiltinServer>;
}

/** What a definition's factory gets. */
export interface BuiltinContext {
  /** The folder to work in, which need not be the process's. */
  readonly workingDirectory: string;
  /** The entry's resolved `envs` and `env_keys`; when served on stdio, the process's variables. */
  readonly env: Readonly<Record<string, string>>;
  /** Starts a process through the manager's guards and launcher. It is stopped with the server. */
  launch(spec: LaunchSpec): Promise<Process>;
  /** Set if what `launch` starts is confined. Its variables are replaced. The server itself is not confined. */
  readonly sandbox?: SandboxConfig;
  /** The files and folders that the host loads, which no tool should change. Ask at each write. */
  protectedPaths?(): Promise<readonly string[]>;
}

/** A `Server` or `McpServer` of `@modelcontextprotocol/sdk` or `@modelcontextprotocol/server`. */
export interface BuiltinServer {
  /** Starts answering on the pipe. */
  connect(pipe: ServerPipe): Promise<void>;
  /** Stops answering. */
  close(): Promise<void>;
}

/** A pipe that takes the send options of either SDK. */
export interface ServerPipe extends Pipe {
  send(message: PipeMessage, options?: object): Promise<void>;
}
