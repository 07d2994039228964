import type { ToolyardError } from '../toolyard-error.js';
import type {
  Content,
  JsonObject,
  JsonObjectLike,
  ListedTool,
  RequestMeta,
  ToolResult,
} from './tool.js';

/** On whose behalf something is done. Where it is absent, the host itself is asking. */
export interface Caller {
  /** Tells one caller from another, as quotas and rollouts must. */
  id: string;
  /** What access rules go by. Default none. */
  roles?: readonly string[];
  /** The organisation that it belongs to. Default none. */
  tenant?: string;
}

/** Whose instance of an extension with `per` this is. With no `id` and no `tenant`, the host's. */
export interface Owner {
  /** What the extension has an instance for each of. */
  readonly per: 'caller' | 'tenant' | 'session';
  /** The tenant of the caller, or the one whose callers share the instance. */
  readonly tenant?: string;
  /** The caller's id. Absent for an instance that a tenant shares. */
  readonly id?: string;
  /** The session, for `per: session`. Absent for the instance of requests that name none. */
  readonly session?: string;
}

/** How far a call has come. */
export interface Progress {
  /** The work done so far, in a unit of the tool's choosing. */
  progress: number;
  /** The whole work in that unit, if it is known. */
  total?: number;
  /** What is being done. */
  message?: string;
}

/** The severities of syslog, as MCP has them. */
export type LogLevel =
  'debug' | 'info' | 'notice' | 'warning' | 'error' | 'critical' | 'alert' | 'emergency';

/** One line of an extension's log. */
export interface LogEntry {
  /** How grave it is. */
  level: LogLevel;
  /** The text, for people. */
  message: string;
  /** Where in the extension it came from, such as `stderr`. */
  logger?: string;
  /** The structured form, when there is more than the message. */
  data?: unknown;
}

/** What a call reports before its result. */
export type CallNotification = ({ type: 'progress' } & Progress) | ({ type: 'log' } & LogEntry);

/** MCP's parameters for asking the user. Any may be missing, but none is null. */
export interface ElicitationRequest extends JsonObject {
  message?: string;
  /** `form`, the default, comes with `requestedSchema`, and `url` with `url`. */
  mode?: string;
  requestedSchema?: JsonObjectLike & {
    properties?: Record<string, JsonObjectLike>;
    required?: string[];
  };
  url?: string;
  /** Names a `url` elicitation in the notice that it is complete. */
  elicitationId?: string;
}

/** MCP's parameters for asking the model. Any may be missing, but none is null. */
export interface SamplingRequest extends JsonObject {
  messages?: { role: string; content: Content | Content[] }[];
  systemPrompt?: string;
  maxTokens?: number;
  temperature?: number;
  stopSequences?: string[];
}

/** Answers a request that an extension makes of the host, with MCP's parameters and result. */
export type Handler<Request = JsonObject> = (
  request: Request,
  origin: {
    extension: string;
    call?: CallContext;
    /** Whose instance asks, if the extension has `per`. It is known even when the call is not. */
    owner?: Owner;
  },
) => JsonObject | Promise<JsonObject>;

/** The abilities that a host offers. Extensions are told only of those that are given. */
export interface Handlers {
  /** Asks the user to fill in a form. */
  elicitation?: Handler<ElicitationRequest>;
  /** Asks the host's model for a message. */
  sampling?: Handler<SamplingRequest>;
  /** Gives the folders in which the extension is to work. Its request has only `_meta`. */
  roots?: Handler<{ _meta?: JsonObject } & JsonObject>;
  /** Hears that the user has finished at the URL of the elicitation with this id. */
  elicitationComplete?: (
    notice: { elicitationId?: string },
    origin: Parameters<Handler>[1],
  ) => unknown;
  /**
   * What extensions are told of the handlers, in MCP's shape, such as `{ elicitation: { url: {} } }`.
   * It is read from the manager's handlers at each start. Default: `{}` for each that is given.
   * Its `extensions`, such as that of MCP Apps, are declared as they are, and need no handler.
   */
  capabilities?: JsonObject;
  /** Calls `changed` whenever the roots have changed, until the function that it returns is called. */
  watchRoots?: (changed: () => void) => () => void;
}

/** What a host that passes on the request of an MCP client knows of that client. */
export interface Relay {
  /** Its capabilities, of which an extension of MCP 2026-07-28 is told in place of the host's. */
  capabilities: JsonObject;
  /**
   * Makes the request one round, with what the client sent back from the last. If such an extension
   * needs input, no handler is asked: the result is its `input_required` one, with empty content.
   */
  round?: { inputResponses?: JsonObject; requestState?: string };
  /** True when other clients may have the same caller and session. Default false. */
  shared?: boolean;
  /** Keeps the call from becoming a task, so a tool that needs one is refused. Default false. */
  refusesTasks?: boolean;
}

/** Options of anything that is sent to an extension. */
export interface RequestOptions {
  /** Aborting rejects with `CANCELLED` and tells the extension. */
  signal?: AbortSignal;
  /** Bounds the whole request in place of the extension's `timeout`. Progress renews it. */
  timeoutMs?: number;
  /** On whose behalf it is sent. Default: the host's. */
  caller?: Caller;
  /** Names the conversation, for extensions that keep state for each. */
  session?: string;
  /** Sent as the request's `_meta`. */
  meta?: RequestMeta;
  /**
   * HTTP headers for this request alone, in place of the entry's of the same names. Types without
   * HTTP ignore them. Middleware cannot redirect the call to another extension. Default none.
   */
  headers?: Readonly<Record<string, string>>;
  /** Answer this request's questions in place of the manager's handlers of the same names. */
  handlers?: Handlers;
  /** For a gateway. Calls that the tool makes in turn do not inherit it. */
  relay?: Relay;
  /** Hears the progress of this request alone. */
  onProgress?: (progress: Progress) => void;
  /** Hears the logs of this request alone. */
  onLog?: (entry: LogEntry) => void;
}

/** Options of a tool call. */
export interface CallOptions extends RequestOptions {
  /** Keeps only these members of `structuredContent`; `a.b` reaches into objects and arrays. */
  fields?: readonly string[];
  /** The result goes to a program that needs all of it, so no budget for a model cuts it. Default false. */
  whole?: boolean;
  /** A tool for which this gives false is not found, nor suggested. Middleware may redirect to it. */
  toolFilter?: (tool: ListedTool) => boolean;
  /** Gives the arguments to use, once the tool is known and before any guard sees them. */
  prepareArgs?: (args: JsonObject, tool: ListedTool) => JsonObject;
}

/** Options of reading a resource. */
export interface ReadOptions extends RequestOptions {
  /** The owner. Needed only when the URI does not tell. */
  extension?: string;
}

/** Whose view is asked for. */
export interface ListOptions {
  /** Whose view it is. Default: the host's. */
  caller?: Caller;
  /** The conversation, which decides the instance of an extension with `per: session`. */
  session?: string;
}

/** One call or read as the code that serves it sees it. Read its members; do not spread it. */
export interface CallContext {
  /** Unique to the request, and the same across its retries and redirects. */
  readonly id: string;
  /** Absent when the host itself is asking. */
  readonly caller: Caller | undefined;
  /** The name of the conversation, if the caller gave one. */
  readonly session: string | undefined;
  /** What is to be sent as the request's `_meta`. */
  readonly meta: RequestMeta | undefined;
  /** Set when the request is that of an MCP client of the host's. */
  readonly relay?: Relay | undefined;
  /** The HTTP headers that were given for this request alone. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** When it times out unless there is progress, in epoch milliseconds; `Infinity` if not set. */
  readonly deadline: number;
  /** Aborts, with a `ToolyardError` as its reason, on cancellation and on timeout. */
  readonly signal: AbortSignal;
  /** Like listening to `signal` but cheaper, and with nothing to remove afterwards. */
  onAbort(listener: (reason: ToolyardError) => void): void;
  /** Reports to this call's caller alone. Progress renews the timeout. */
  notify(notification: CallNotification): void;
  /** Says that the work goes on. It renews the extension's `timeout`, but not a caller's `timeoutMs`. */
  keepAlive?(): void;
  /** Calls another tool through the guards, with this call's caller, session, deadline and signal. */
  callTool(
    name: string,
    args?: JsonObjectLike,
    options?: Pick<CallOptions, 'fields' | 'onProgress' | 'onLog'>,
  ): Promise<ToolResult>;
}

/** A call under way. */
export interface DispatchedCall {
  /** Settles as `callTool` does. */
  result: Promise<ToolResult>;
  /** This call's notifications, in order. It ends when the call does, however that is. */
  notifications: AsyncIterable<CallNotification>;
}
