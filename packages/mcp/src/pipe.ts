/** A JSON-RPC request, notification or response. */
export interface PipeMessage {
  jsonrpc: '2.0';
  id?: string | number;
  method?: string;
  params?: object;
  result?: object;
  error?: { code: number; message: string; data?: unknown };
}

/** What goes with a message. All but `callHeaders` is for a pipe that has a stream for each request. */
export interface PipeSendOptions {
  /** Given by a server: the request on whose stream the message belongs. */
  relatedRequestId?: string | number;
  /** The `Mcp-Param-*` headers of a tool call. */
  headers?: Readonly<Record<string, string>>;
  /** The `headers` of the call that the message makes, cancels or answers a question of. */
  callHeaders?: Readonly<Record<string, string>> | undefined;
  /** Aborts when the request is given up. */
  requestSignal?: AbortSignal;
  /** The controller of that signal. A pipe may abort it too, and so needs none of its own. */
  requestController?: AbortController;
  /** To be called when the request's stream has ended, with or without an answer. */
  onRequestStreamEnd?: () => void;
}

/** Carries JSON-RPC messages both ways. A `Transport` of either MCP SDK is one. */
export interface Pipe {
  /** Called once, after the `on…` members have been set. */
  start(): Promise<void>;
  /** Rejecting fails this message's request alone; a `ToolyardError` reaches its caller as it is. */
  send(message: PipeMessage, options?: PipeSendOptions): Promise<void>;
  /** Ends the connection. */
  close(): Promise<void>;
  /** `relatedRequestId` names the request on whose stream the message came, if that is known. */
  onmessage?(message: PipeMessage, extra?: { relatedRequestId?: string | number } | object): void;
  /** Takes what came in and is no message, for the wire view. */
  ontext?(text: string, extra?: { relatedRequestId?: string | number }): void;
  /** The connection is over. */
  onclose?(reason?: Error): void;
  /** Something went wrong that the connection survives. */
  onerror?(error: Error): void;
  /** Hears which revision was agreed. */
  setProtocolVersion?(version: string): void;
  /** True when each request has a stream of its own, as over HTTP. Default false. */
  readonly hasPerRequestStream?: boolean;
}
