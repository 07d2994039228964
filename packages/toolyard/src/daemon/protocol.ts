import { createHmac, timingSafeEqual } from 'node:crypto';
import type {
  Caller,
  ElicitationRequest,
  ExtensionStatus,
  JsonObject,
  ListedTool,
  Progress,
} from '@toolyard/core';
import { type ErrorCode, messageOf, ToolyardError } from '@toolyard/core/errors';
import { isUsageError, usageError } from '../cli/usage-error.js';
import type { WireLine } from '../operations/operation.js';

// A connection begins with a nonce from each side, which the other signs with the record's secret.
// The client's proof comes with a `Purpose`, and the daemon gives a `Reply`. That much, and the
// purposes `status`, `stop` and `changed`, must stay the same in every version.

/** Changes when a relay of one version could no longer attach to a daemon of another. */
export const PROTOCOL = 1;

/** Where a client was started, and with which variables. */
export interface Surroundings {
  directory: string;
  environment: Record<string, string | undefined>;
}

/** What a connection is for. */
export type Purpose =
  | { for: 'status' | 'stop' }
  /** Saved secrets, approvals or the login to an extension have changed. */
  | { for: 'changed'; login?: string | undefined; caller?: Caller | undefined }
  /** The daemon is no longer to end when idle. */
  | ({ for: 'keep' } & Surroundings)
  | ({ for: 'operation' } & Surroundings)
  | ({ for: 'serve'; search: boolean; code?: boolean } & Surroundings);

export interface Reply {
  /** Why the daemon must not work for this client, which can still work alone. */
  refusal?: string;
  /** What would fail in the same way without the daemon. */
  failure?: Failure;
  warnings?: string[];
  status?: DaemonStatus;
}

export interface DaemonStatus {
  /** Where its shared extensions work. */
  directory: string;
  /** After how long without a client it ends. Absent if it runs until it is stopped. */
  idleSeconds?: number | undefined;
  /** The folders of the MCP clients that are attached. */
  clients: { directory: string }[];
  extensions: ExtensionStatus[];
  /** Why the config as it is now could not be applied. */
  configError?: string | undefined;
}

/** The last that a relay gets from a daemon that sends it away. It has no newline, so it is no MCP message. */
export interface Farewell {
  /** How much of the connection's input was looked at. No request in the rest has run. */
  bytesTaken: number;
}

/** What a command sends once it has been let in. */
export interface Order {
  name: string;
  request: unknown;
  caller: Caller | undefined;
  verbose: boolean;
  /** Which questions it can answer. */
  approves: boolean;
  elicits: boolean;
}

export type Question =
  | { about: 'approval'; tool: ListedTool; args: JsonObject }
  | { about: 'elicitation'; request: ElicitationRequest; extension: string };

/** What the daemon sends during an operation, which `answer` or `failure` ends. */
export type Report =
  | { is: 'activity'; text?: string | undefined }
  | { is: 'note' | 'warn'; text: string }
  | { is: 'progress'; progress: Progress }
  | { is: 'wire'; line: WireLine }
  | { is: 'question'; id: number; question: Question }
  | { is: 'answer'; answer: unknown }
  | { is: 'failure'; failure: Failure };

export interface Response {
  id: number;
  answer?: unknown;
  failure?: Failure;
}

/** An error on its way to another process. */
export interface Failure {
  message: string;
  code?: ErrorCode;
  extension?: string | undefined;
  details?: Record<string, unknown> | undefined;
  isUsage?: boolean;
}

export function failureOf(error: unknown): Failure {
  if (!(error instanceof ToolyardError)) return { message: messageOf(error) };
  const { message, code, extension, details } = error;
  return { message, code, extension, details, isUsage: isUsageError(error) };
}

export function errorOf({ message, code, extension, details, isUsage }: Failure): Error {
  if (!code) return new Error(message);
  const error = isUsage ? usageError(message, code) : new ToolyardError(code, message);
  return Object.assign(error, { extension, details });
}

type Side = 'client' | 'daemon';

/** Shows that a side knows the secret. Anybody can open a named pipe, or take over a dead daemon's. */
export function proofOf(side: Side, secret: string, nonce: unknown): string {
  return createHmac('sha256', secret)
    .update(JSON.stringify([side, nonce]))
    .digest('hex');
}

export function isProof(given: unknown, side: Side, secret: string, nonce: string): boolean {
  const expected = Buffer.from(proofOf(side, secret, nonce));
  const actual = Buffer.from(typeof given === 'string' ? given : '');
  return actual.length === expected.length && timingSafeEqual(actual, expected);
}
