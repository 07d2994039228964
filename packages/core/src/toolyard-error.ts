/** Why something failed. `UNAVAILABLE` was never sent; `OUTCOME_UNKNOWN` was, and may have run. */
export type ErrorCode =
  | 'CONFIG_INVALID'
  | 'NAME_CONFLICT'
  | 'BLOCKED'
  | 'START_FAILED'
  | 'AUTH_REQUIRED'
  | 'TOOL_NOT_FOUND'
  | 'NOT_FOUND'
  | 'FORBIDDEN'
  | 'INVALID_ARGUMENTS'
  | 'UNAVAILABLE'
  | 'OUTCOME_UNKNOWN'
  | 'TIMEOUT'
  | 'CANCELLED'
  | 'TOO_LARGE'
  | 'QUOTA_EXCEEDED'
  | 'PROTOCOL';

const BRAND = Symbol.for('toolyard.error');

/** Every failure but that of a tool which ran. `instanceof` works across installed copies. */
export class ToolyardError extends Error {
  override readonly name = 'ToolyardError';
  /** What went wrong. Unlike the message, it is stable. */
  readonly code: ErrorCode;
  /** The name of the extension concerned. The manager fills it in. */
  extension: string | undefined;
  /** Facts for programs, such as `suggestions`, `retryAfterMs` or a server's `rpcCode`. */
  details: Record<string, unknown> | undefined;
  /**
   * What a request with a `caller` is told in place of the message, which then goes to the host's
   * log. Give it when the message quotes what callers share, such as a process's output.
   */
  declare readonly callerMessage?: string;

  constructor(
    code: ErrorCode,
    message: string,
    options: {
      extension?: string;
      cause?: unknown;
      details?: Record<string, unknown>;
      callerMessage?: string;
    } = {},
  ) {
    super(message, 'cause' in options ? { cause: options.cause } : undefined);
    this.code = code;
    this.extension = options.extension;
    this.details = options.details;
    if (options.callerMessage) this.callerMessage = options.callerMessage;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): value is ToolyardError {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Keeps a `ToolyardError` as it is, and gives anything else this code and a leading phrase. */
export function asToolyardError(thrown: unknown, code: ErrorCode, lead: string): ToolyardError {
  if (thrown instanceof ToolyardError) return thrown;
  return new ToolyardError(code, `${lead}: ${messageOf(thrown)}`, { cause: thrown });
}
