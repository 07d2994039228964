import type { Handlers, ListOptions, RequestOptions } from '@toolyard/core';
import type { Ask } from '@toolyard/guard-access';
import type { ConfiguredManager } from '../configured-manager.js';

/**
 * A command's work on a manager, which may be in another process than the command. So the request
 * and the answer are JSON, and it reaches the user only through its context: never through
 * `process`, whose streams, folder and variables may be the daemon's.
 */
export type Operation<Request, Answer> = (
  request: Request,
  context: OperationContext,
) => Promise<Answer>;

/** What an operation runs with. */
export interface OperationContext {
  manager: ConfiguredManager;
  /** True when the manager outlives the command. */
  inDaemon?: boolean;
  /** The command's caller and session, for lists and statuses. */
  asker: ListOptions;
  /** The same for calls and reads, with the command's signal, progress, logs and handlers. */
  options: RequestOptions;
  /** Aborts when the command is interrupted or has gone. */
  signal: AbortSignal;
  /** Aborts when the daemon begins to stop, and waits for its work. Only endless work need heed it. */
  stopping?: AbortSignal;
  /** Shows what is going on, such as which extensions are starting, until the next output. */
  activity(text: string | undefined): void;
  /** Writes a line to the command's standard error. */
  note(text: string): void;
  warn(text: string): void;
  /** Shows a message of the wire, unless the command is too far behind. */
  wire?: ((line: WireLine) => void) | undefined;
}

/** One message as `toolyard wire` shows it. */
export interface WireLine {
  /** Counts from 1, so a gap shows a loss. */
  number: number;
  time: string;
  extension: string;
  direction: 'sent' | 'received';
  /** Whose call or instance it belongs to, unless that is the host's or not known. */
  caller?: { id?: string | undefined; tenant?: string | undefined };
  text: string;
  /** How many characters were cut off. */
  omitted?: number;
}

/** How a command answers what it is asked during an operation. */
export interface Answerers {
  /** Fills in a server's form. Default: servers are refused. */
  elicitation?: Handlers['elicitation'];
  /** Answers for a model, on a manager that is made for the command. Default: servers are refused. */
  sampling?: Handlers['sampling'];
  /** Approves a call that `guards.access` marks `ask`. Default: a question on the terminal, if there is one. */
  ask?: Ask;
  /** Takes the messages that the operation `wire` shows. */
  wire?(line: WireLine): void;
}
