import type { ErrorCode } from '../toolyard-error.js';
import type { Caller, LogEntry, Owner } from './call.js';
import type { JsonObject, ToolResult } from './tool.js';

/** `idle` is lazy or unused, and starts on use; `stopped` is disabled or removed. */
export type ExtensionState = 'starting' | 'ready' | 'restarting' | 'failed' | 'idle' | 'stopped';

/** Marks what concerns one instance of an extension with `per`, and is for its owner and the host only. */
interface Owned {
  /** Whose instance it is. Absent for what concerns an extension as a whole. */
  owner?: Owner;
}

/** How one extension is doing. */
export interface ExtensionStatus extends Owned {
  /** Its name as the config has it. */
  name: string;
  /** The `type` of its config. */
  type: string;
  /** Where it is in its lifecycle. */
  state: ExtensionState;
  /** What it is for. */
  description?: string;
  /** Why it is `failed` or `restarting`. For `AUTH_REQUIRED`, `details` may say what is missing or refused. */
  error?: {
    code: ErrorCode;
    message: string;
    details?: { missing?: string[]; refused?: string[]; login?: boolean };
  };
  /** Set if it has an instance for each caller, tenant or session. */
  per?: Owner['per'];
  /** With `per`, how many instances are running. Only the host's `status()` has it. */
  instances?: number;
  /** How many tools it offers, once that is known. */
  toolCount?: number;
  /** How long its last start took. */
  startupMs?: number;
  /** How often it has been started again after a crash or by `restartExtension`. */
  restarts: number;
}

/** A tool call that has ended, with secrets masked. */
export interface CallEvent {
  /** The request's id, which its `log` events have as `callId`. */
  id: string;
  /** The public name that was asked for. */
  tool: string;
  /** The extension to which it was last routed; absent when no tool has that name. */
  extension?: string;
  /** The public name of the tool to which middleware last redirected it, or that is behind a new name. */
  redirectedTo?: string;
  /** Absent for the host itself. */
  caller?: Caller;
  /** The name of the conversation, if the caller gave one. */
  session?: string;
  /** Epoch milliseconds. */
  startedAt: number;
  /** The whole call, with its waits and retries. */
  durationMs: number;
  /** `tool_error` is a result with `isError`; a code is a rejection. */
  outcome: 'ok' | 'tool_error' | ErrorCode;
  /** The message of the rejection. */
  message?: string;
  /** The call's arguments. */
  readonly args: JsonObject;
  /** Absent when the call was rejected. */
  readonly result: ToolResult | undefined;
}

/** A measurement that an extension, guard or middleware makes. */
export interface Metric {
  /** What is measured. Telemetry adapts it to Prometheus's conventions. */
  name: string;
  /** A counter's increase, a gauge's level, or one observation of a histogram. */
  value: number;
  /** Says how values are combined. */
  kind: 'counter' | 'gauge' | 'histogram';
  /** Tell the series of one name apart. Default none. */
  labels?: Record<string, string>;
}

/** One message to or from an extension, with secrets masked. */
export interface WireEvent extends Owned {
  extension: string;
  direction: 'sent' | 'received';
  /** The whole message, which is usually JSON-RPC. What a server writes may be any text. */
  text: string;
  /** The caller of the call that it is known to belong to. */
  caller?: Caller;
}

/** What `on` can listen to. No event carries a secret. */
export interface ManagerEvents {
  /** An extension's status has changed. */
  status: ExtensionStatus;
  /** The merged list, or what guards let through of it, has changed. */
  tools: { version: number } & Owned;
  /** A tool call has ended. */
  call: CallEvent;
  /** An extension has logged a line; `callId` is set if its call is known. */
  log: LogEntry & { extension: string; callId?: string } & Owned;
  /** An extension, guard or middleware has measured something. */
  metric: Metric & { extension?: string };
  /** Something is wrong, and the manager goes on. */
  warning: { message: string; extension?: string } & Owned;
  /** An extension's list of resources has changed or, with `uri`, a subscribed resource has. */
  resources: { extension: string; uri?: string } & Owned;
  /** An extension's list of prompts has changed. */
  prompts: { extension: string } & Owned;
  /** A message has passed between the manager and an extension. Only the host hears it. */
  wire: WireEvent;
}
