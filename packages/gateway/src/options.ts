import type { Caller, ExtensionManager, Handlers, Store } from '@toolyard/core';
import type { OidcOptions } from './oidc/oidc-options.js';
import type { ClientCapability } from './questions/capabilities.js';

/** Options of both ways to serve. */
export interface ServeOptions {
  /**
   * Lists and calls tools in the manager's place, as search mode does. Without `startTask`, clients
   * are offered no tasks. Default: the manager.
   */
  tools?: Pick<ExtensionManager, 'listTools' | 'callTool'> &
    Partial<Pick<ExtensionManager, 'startTask'>>;
  /**
   * Whether a plain call may become a task that the gateway waits for. If not, a tool that runs only
   * as a task is refused by its server. Default true.
   */
  waitForTasks?: boolean;
  /** Who a client is where nobody is authenticated. Default `{ id: 'local' }`. */
  caller?: Caller;
  /**
   * The most that an extension with `per: session` is told its client can answer, and may ask outside
   * a call. Default: all that the client declares but `roots`, which a server may use as its folders.
   */
  sessionCapabilities?: readonly ClientCapability[];
  /** How long requests in flight may go on once the gateway is closing. Default 25,000. */
  drainTimeoutMs?: number;
  /** The name and version that clients are told. Default: `toolyard`, and this package's. */
  serverInfo?: { name: string; version: string };
  /**
   * Is called once, with the function by which the host replaces the settings while the gateway runs.
   * That throws `CONFIG_INVALID` for unsafe ones, and changes nothing until its result is called.
   */
  onReloadable?: (prepare: (settings: GatewaySettings) => () => void) => void;
  /**
   * Hears of a failure of the gateway's own, such as a verifier that threw, and of what clients lost by
   * not reading. A repair of a message comes as an error named `ToolyardWarning`. Default: a process warning.
   */
  onError?: (error: unknown) => void;
}

/** The options that can change while a gateway runs. The address at which it listens cannot. */
export type GatewaySettings = Pick<
  ServeHttpOptions,
  | 'caller'
  | 'sessionCapabilities'
  | 'waitForTasks'
  | 'verify'
  | 'oidc'
  | 'publicUrl'
  | 'allowedHosts'
  | 'allowedOrigins'
  | 'limits'
  | 'drainDelayMs'
  | 'drainTimeoutMs'
>;

/** Whether a client has to say who it is. */
export function authenticates({ verify, oidc }: GatewaySettings): boolean {
  return verify !== undefined || oidc !== undefined;
}

/** The only client of a manager, to be given to `serveStdio`. */
export interface StdioClient {
  /** For the manager. They declare what the client declared, and put every question to it. */
  readonly handlers: Handlers;
}

/** Options of `serveStdio`. */
export interface ServeStdioOptions extends ServeOptions {
  /** Its client gets a `session` of its own. Default: the process's standard input, and no session. */
  input?: NodeJS.ReadableStream;
  /** What `waitForStdioClient` gave, if the manager has its `handlers`. Default: none. */
  client?: StdioClient;
  /**
   * Says that the client on `input` is a program of the user's own, which works in this folder. Its
   * extensions with `per: session` work there too, and get its roots, or that folder if it has none.
   * It is also told why an extension could not start. Default: the client may be anybody.
   */
  clientDirectory?: string;
  /** Default: the process's standard output. */
  output?: NodeJS.WritableStream;
  /** Aborting drains and then ends it. */
  signal?: AbortSignal;
  /** Of these, `unreadBytes` and `stallTimeoutMs` apply on stdio. */
  limits?: ServeHttpLimits;
}

/** Says whose a request is, from its bearer token if it has one. `undefined` refuses it with 401. */
export type GatewayVerifier = (request: {
  token: string | undefined;
  headers: Readonly<Record<string, string | string[] | undefined>>;
}) => Caller | undefined | Promise<Caller | undefined>;

/** What HTTP clients may use up. */
export interface ServeHttpLimits {
  /** The largest request body. Default 4 MiB. */
  bodyBytes?: number;
  /** The most sessions, subscription streams and calls waiting for input. Idle sessions make room. Default 1,000. */
  sessions?: number;
  /** The most of those for one caller. Default: with a verifier, nine tenths of what others leave free. */
  sessionsPerCaller?: number;
  /** How long a session lasts with no request and no open stream. Default 1,800,000. */
  sessionIdleMs?: number;
  /** Requests of one caller in each window. Default 1,000 with a verifier, and else no limit. */
  rate?: number;
  /** The window of `rate`. Default 1,000. */
  windowMs?: number;
  /** The most that waits for clients to read it, all together, also on stdio. Past 32 MiB it is on disk. Default 1 GiB. */
  unreadBytes?: number;
  /** How long a client may read nothing of what waits for it. Default 60,000, and on stdio 600,000. */
  stallTimeoutMs?: number;
}

/** Options of `serveHttp`. */
export interface ServeHttpOptions extends ServeOptions {
  /** Default 0, which takes a free one. */
  port?: number;
  /** The address to bind. Default 127.0.0.1. Any but loopback needs `verify` or `oidc`. */
  host?: string;
  /** Authenticates every request to `/mcp` and `/metrics`, and open streams again. Default: none. */
  verify?: GatewayVerifier;
  /** Lets in to `/mcp` those whom `verify` does not, if they have an access token of this provider. Default: none. */
  oidc?: OidcOptions;
  /** Where browsers and clients reach the gateway. Default: from `oidc.audience`, or its address on loopback. */
  publicUrl?: string;
  /** Names for `Host` beside loopback's, or `*`. Default: none on loopback, and any elsewhere. */
  allowedHosts?: readonly string[];
  /** The origins of web pages that may use the gateway, beside loopback's. Default none. */
  allowedOrigins?: readonly string[];
  /** What clients may use up. */
  limits?: ServeHttpLimits;
  /** Shared by replicas, so that any of them can take a step of a login, or the answer for which a call waits. */
  store?: Store;
  /** How long a closing gateway goes on serving while `/readyz` answers 503. Default 0. */
  drainDelayMs?: number;
}
