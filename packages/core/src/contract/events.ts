import type { ErrorCode } from '../toolyard-error.js';
import type { Caller, LogEntry } from './call.js';
import type { JsonObject, ToolResult } from './tool.js';

/** `idle` is lazy or unused, and starts on use; `stopped` is disabled or removed. */
export type ExtensionState = 'starting' | 'ready' | 'restarting' | 'failed' | 'idle' | 'stopped';

/** How one extension is doing. */
export interface ExtensionStatus {
  name: string;
  type: string;
  state: ExtensionState;
  description?: string;
  /** Why it is `failed` or `restarting`. */
  error?: { code: ErrorCode; message: string };
  /** How many tools it offers, once that is known. */
  toolCount?: number;
  /** How long its last start took. */
  startupMs?: number;
  /** How often it has been started again after a crash or by `restartExtension`. */
  restarts: number;
}

/** A tool call that has ended, with secrets masked. */
export interface CallEvent {
  id: string;
  /** The public name that was asked for. */
  tool: string;
  /** The extension to which it was last routed; absent when no tool has that name. */
  extension?: string;
  /** The public name of the tool to which middleware last redirected it. */
  redirectedTo?: string;
  caller?: Caller;
  session?: string;
  /** Epoch milliseconds. */
  startedAt: number;
  durationMs: number;
  /** `tool_error` is a result with `isError`; a code is a rejection. */
  outcome: 'ok' | 'tool_error' | ErrorCode;
  /** The message of the rejection. */
  message?: string;
  readonly args: JsonObject;
  readonly result: ToolResult | undefined;
}

/** A measurement that an extension, guard or middleware makes. */
export interface Metric {
  name: string;
  /** A counter's increase, a gauge's level, or one observation of a histogram. */
  value: number;
  kind: 'counter' | 'gauge' | 'histogram';
  labels?: Record<string, string>;
}

/** What `on` can listen to. No event carries a secret. */
export interface ManagerEvents {
  status: ExtensionStatus;
  /** The merged list, or what guards let through of it, has changed. */
  tools: { version: number };
  call: CallEvent;
  log: LogEntry & { extension: string; callId?: string };
  metric: Metric & { extension?: string };
  warning: { message: string; extension?: string };
  /** An extension's list of resources has changed or, with `uri`, a subscribed resource has. */
  resources: { extension: string; uri?: string };
  /** An extension's list of prompts has changed. */
  prompts: { extension: string };
}
